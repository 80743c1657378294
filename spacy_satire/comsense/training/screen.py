"""Trains the classifier's screen."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.training import Example

from spacy_satire.core.offsets import text_of
from spacy_satire.screen.model import Screen
from spacy_satire.screen.training import fit

from .labels import gold_label


class ScreenText(NamedTuple):
    text: str
    is_satire: bool
    outlet: str | None
    target: float = 1.0  # how far it should be on its side of the boundary


def train_screen(examples: Iterable[Example], texts: Iterable[ScreenText] | None, start: Screen | None) -> Screen:
    """On `texts` if there are any, else on the labelled examples."""
    if texts is None:
        docs = (example.reference for example in examples)
        texts = [ScreenText(text_of(doc), bool(gold_label(doc)), doc.user_data.get("outlet")) for doc in docs]
    strings, labels, outlets, targets = zip(*texts, strict=True)
    return fit(strings, labels, outlets, start=start, targets=targets)
