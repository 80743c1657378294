"""Registers the reader of the bundled screen's texts. `spacy train` is given this file with --code."""

from collections.abc import Iterator
from pathlib import Path

import spacy

from scripts.data.names import hide_names
from scripts.data.texts import read_texts
from spacy_satire.comsense.training.screen import ScreenText


@spacy.registry.readers("spacy_satire.scripts.ScreenTexts.v1")
def read_screen_texts(folder: str, targets: dict[str, float]) -> list[ScreenText]:
    """`targets` says how far from the boundary a genre's margins, or a satire outlet's, should be, if not 1."""
    return list(_screen_texts(Path(folder), targets))


def _screen_texts(folder: Path, targets: dict[str, float]) -> Iterator[ScreenText]:
    """Every other text loses its names. Headlines also count alone, since their own corpus has only two outlets."""
    for i, text in enumerate(read_texts(folder, "train", "extra")):
        words = hide_names(text.text) if i % 2 else text.text
        yield ScreenText(words, text.is_satire, text.outlet, targets.get(text.group, 1.0))
        headline, body = text.headline_and_body()
        if headline and body:
            yield ScreenText(headline, text.is_satire, text.outlet, targets.get("headline", 1.0))
