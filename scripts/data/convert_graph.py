"""Parse the labelled corpora once, and store each part as a DocBin with its labels in `user_data["gold"]`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from .gold import READERS, Labelled


def main(assets: Path, output: Path, host: str = "en_core_web_sm", parts: str = "train,dev,test") -> None:
    nlp = spacy.load(host)
    output.mkdir(parents=True, exist_ok=True)
    for corpus, reader in READERS.items():
        items = list(reader(assets))
        for part in parts.split(","):
            of_part = [item for item in items if item.part == part]
            docs = tqdm(parse(nlp, of_part), total=len(of_part), desc=f"{corpus} {part}", unit="text")
            DocBin(docs=docs, store_user_data=True).to_disk(output / f"{corpus}-{part}.spacy")


def parse(nlp: Language, items: Iterable[Labelled]) -> Iterator[Doc]:
    for doc, item in nlp.pipe(((item.text, item) for item in items), as_tuples=True, batch_size=16):
        doc.user_data = {"id": item.id, "gold": item.gold}
        yield doc


def read_part(corpus: Path, name: str, part: str) -> list[Doc]:
    return list(DocBin().from_disk(corpus / f"{name}-{part}.spacy").get_docs(spacy.blank("en").vocab))


if __name__ == "__main__":
    typer.run(main)
