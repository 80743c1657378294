"""Registers the reader of the bundled screen's texts. `spacy train` is given this file with --code."""

from pathlib import Path

import spacy

from scripts.data.texts import read_texts
from spacy_satire.comsense.training.screen import ScreenText


@spacy.registry.readers("spacy_satire.scripts.ScreenTexts.v1")
def read_screen_texts(folder: str, targets: dict[str, float]) -> list[ScreenText]:
    """`targets` says how far from the boundary a genre's margins, or a satire outlet's, should be, if not 1."""
    texts = read_texts(Path(folder), "train", "extra")
    return [ScreenText(text.text, text.is_satire, text.outlet, targets.get(text.group, 1.0)) for text in texts]
