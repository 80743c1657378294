"""Score presupposition_finder, through the attribute that users read."""

from pathlib import Path
from typing import Any

import spacy
import typer

from scripts.data.convert_graph import read_part
from scripts.report import report
from spacy_satire.core.host import HOST

from . import antecedents, nope, statements


def main(assets: Path, corpus: Path, output: Path, part: str = "test", weights: Path | None = None) -> None:
    """--weights is a folder that scripts/train/finder.py wrote, in place of the bundled weights."""
    nlp = spacy.load(HOST)
    finder: Any = nlp.add_pipe("presupposition_finder")
    if weights is not None:
        finder.from_disk(weights / "presupposition_finder")
    docs = list(map(finder, read_part(corpus, "passages", part)))
    tables = {"NOPE": nope.measure(nlp, assets, part), "statements": statements.measure(docs)}
    finder.threshold = 0.0
    docs = list(map(finder, docs))
    tables["statements, with threshold 0"] = statements.measure(docs)
    report(output, tables | {"antecedents": antecedents.measure(docs)})


if __name__ == "__main__":
    typer.run(main)
