"""Parse the passages whose antecedents are labelled, and store each part as a DocBin, as convert_graph.py does."""

from pathlib import Path

import spacy
import typer
from spacy.tokens import DocBin
from tqdm import tqdm

from spacy_satire.core.host import HOST

from .antecedents import antecedent_labels
from .passages import read_passages


def main(assets: Path, output: Path) -> None:
    nlp = spacy.load(HOST, exclude=["lemmatizer"])
    passages = [passage for passage in read_passages(assets) if passage.id in antecedent_labels()]
    parts = {part: DocBin(store_user_data=True) for part in ("train", "dev", "test")}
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
