"""Parse the passages whose antecedents are labelled, and store each part as a DocBin, as convert_graph.py does."""

from pathlib import Path

import typer
from spacy.tokens import DocBin
from tqdm import tqdm

from .antecedents import antecedent_labels, read_examples
from .passages import Passage, read_passages
from .shards import load_host


def main(assets: Path, output: Path) -> None:
    nlp = load_host(lemmas=False)
    passages = [passage for passage in read_passages(assets) if passage.id in antecedent_labels()]
    passages += [Passage(example.id, "written", example.text) for example in read_examples()]
    parts = {part: DocBin(store_user_data=True) for part in ("train", "dev", "test", "written")}
    for passage, doc in zip(
        tqdm(passages), nlp.pipe((passage.text for passage in passages), batch_size=8), strict=True
    ):
        doc.user_data["id"] = passage.id
        parts[passage.part].add(doc)
    output.mkdir(parents=True, exist_ok=True)
    for part, docs in parts.items():
        docs.to_disk(output / f"passages-{part}.spacy")


if __name__ == "__main__":
    typer.run(main)
