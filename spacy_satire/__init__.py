"""spaCy components that map who did and said what in news, and tell satire from sincere writing.

spaCy finds the components through entry points, so they need no import.
"""

from collections.abc import Iterable, Iterator
from os import PathLike
from typing import TYPE_CHECKING

from .core.host import HOST

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from .report.document import Page


def render(doc: "Doc") -> "Page":  # noqa: UP037 - inspect.signature would look the names up
    """Whatever our components found in a Doc, as a whole HTML page. It is a str, and Jupyter displays it."""
    from .report.article import render_doc  # here, because spaCy imports this package whenever it creates a pipeline

    return render_doc(doc)


def score(texts: Iterable[str], *, prior: float | None = None, model: str | PathLike[str] = HOST) -> Iterator[float]:
    """Each text's probability of being satire, lazily and in order. Only the texts that the screen passes are parsed.

    The scores are the component's. It runs on one core, and keeps its pipeline loaded between calls.

    - `texts`: strings of at most 1,000,000 characters each.
    - `prior`: the share of satire in your texts.
    - `model`: a pipeline's name or folder, as for the commands' `--model`.
    """
    from .scoring import judge_texts

    return (judgement.score for judgement in judge_texts(texts, prior, model))
