"""Store each part of a dataset as JSON lines, and parse it once into a DocBin."""

from collections.abc import Iterator
from pathlib import Path

import typer
from spacy.tokens import Doc

from .datasets import DATASETS
from .shards import annotate_all, load_host
from .sources import CorpusText
from .texts import write_texts

VERSION = "parsed and labelled, with genres"
NEVER_PARSED = "extra"


def main(dataset: str, source: Path, output: Path) -> None:
    """Write OUTPUT/PART.jsonl and OUTPUT/PART.spacy for each part of DATASET, which is news, sd09 or smoke."""
    parts = DATASETS[dataset](source)
    output.mkdir(parents=True, exist_ok=True)
    for part, articles in sorted(parts.items()):
        articles = sorted(articles, key=lambda article: article.corpus)
        write_texts(output / f"{part}.jsonl", articles)
        if part != NEVER_PARSED:
            annotate_all(articles, annotate, VERSION, f"{dataset} {part}").to_disk(output / f"{part}.spacy")
        print(f"{part}: {len(articles)} articles, {sum(a.is_satire for a in articles)} of them satire")


def annotate(articles: list[CorpusText]) -> Iterator[Doc]:
    docs = load_host(lemmas=False).pipe((article.text for article in articles), batch_size=16)
    for article, doc in zip(articles, docs, strict=True):
        doc.cats = {"SATIRE": float(article.is_satire), "REAL": float(not article.is_satire)}
        doc.user_data = {"id": article.id, "outlet": article.outlet, "genre": article.genre}
        yield doc


if __name__ == "__main__":
    typer.run(main)
