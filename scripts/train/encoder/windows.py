"""Draws the windows of text that the encoder trains on.

A window's length and place, and its headline's capitals, are drawn without regard to its label, so none is a cue.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scripts.data.cleaning import first_sentence_of
from scripts.data.names import hide_names
from scripts.data.texts import LabelledText
from scripts.data.written import WRITTEN
from spacy_satire.comsense.features.encoder import MAX_PIECES, REACH, WINDOW, split_pieces
from spacy_satire.core.cleaned import clean

from .settings import Settings

START, END = 0, 2  # the ids of RoBERTa's <s> and </s>, which pruning leaves in place
ROW = WINDOW + 2
WITH_HEADLINE = 0.6  # the share of openings that keep theirs
# Much of the first two's satire reads as plain hoax or opinion, and the third is many short texts of one kind.
DISCOUNTS = {"empirenews": 0.3, "dailysquib": 0.3, "web opening": 0.4}
# Weights by how like satire a sincere genre is
LIKENESS = {"partisan": 2.5, "hoax": 1.5, "fiction": 0.6, "health": 0.6, "press release": 0.6, "reference": 0.4}


class Batch(NamedTuple):
    """Windows packed into rows, so that short ones cost no padding."""

    ids: NDArray[np.int64]
    positions: NDArray[np.int64]  # within the window
    windows: NDArray[np.int64]  # the number of the window that each id belongs to, or -1
    labels: NDArray[np.float32]  # one for each window


class Sampler:
    def __init__(
        self, texts: Sequence[LabelledText], chances: np.ndarray, tokenizer: Tokenizer, settings: Settings
    ) -> None:
        self.texts = texts
        self.bounds = list(accumulate(chances))
        self.tokenizer = tokenizer
        self.settings = settings

    def batch(self, step: int) -> Batch:
        """It depends on nothing but the step, so a run that resumes is the run that it would have been."""
        rng = random.Random(f"{self.settings.seed} {step}")
        windows: list[list[int]] = []
        labels = []
        while sum(len(window) + 2 for window in windows) < self.settings.pieces_per_step - self.settings.row / 2:
            (text,) = rng.choices(self.texts, cum_weights=self.bounds)
            if window := self._window(text, rng):
                windows.append(window)
                labels.append(text.is_satire)
        return Batch(*pack(windows, self.settings.row), np.array(labels, dtype=np.float32))

    def _window(self, text: LabelledText, rng: random.Random) -> list[int]:
        if rng.random() < self.settings.nameless:
            text = replace(text, text=hide_names(text.text))
        headline, body = text.headline_and_body()
        headline = rng.choice([headline, headline.capitalize(), _title_case(headline)])
        if not body:
            return self._ids(headline)[:WINDOW]
        if rng.random() < self.settings.first_lines:
            return self._ids(headline or first_sentence_of(body))[:WINDOW]
        length = rng.choice(self.settings.lengths)
        if rng.random() < self.settings.openings:
            return self._ids(f"{headline}\n\n{body}" if rng.random() < WITH_HEADLINE else body)[:length]
        ids = self._ids(body)[:MAX_PIECES]
        start = rng.randint(0, max(0, len(ids) - length))
        return ids[start : start + length]

    def _ids(self, text: str) -> list[int]:
        return split_pieces(self.tokenizer, clean(text, REACH).text).ids


def pack(
    windows: Sequence[list[int]], width: int = ROW
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The first three fields of a Batch. The longest windows go first, each into the first row that has room."""
    rows: list[list[tuple[int, int, int]]] = []
    for number, window in sorted(enumerate(windows), key=lambda pair: -len(pair[1])):
        cells = [(piece, position, number) for position, piece in enumerate([START, *window, END])]
        row = next((row for row in rows if len(row) + len(cells) <= width), None)
        if row is None:
            rows.append(cells)
        else:
            row += cells
    ids, positions, numbers = np.array([row + [(END, 0, -1)] * (width - len(row)) for row in rows]).transpose(2, 0, 1)
    return ids, positions, numbers


def chances_of(texts: Sequence[LabelledText], errors: np.ndarray, settings: Settings) -> NDArray[np.float64]:
    """How often to draw each text. `errors` is the probability that the screen gives to the wrong label.

    The labels are drawn equally. Satire's outlets, and the sincere genres, go by the square root of their size.
    """
    groups = [(text.outlet == WRITTEN, text.group) for text in texts]
    sizes = Counter(groups)
    weights = DISCOUNTS | LIKENESS
    chances = np.array([weights.get(text.group, 1) / sizes[g] ** 0.5 for text, g in zip(texts, groups, strict=True)])
    is_satire = np.array([text.is_satire for text in texts])
    is_headline = np.array([text.genre == "headline" for text in texts])
    is_written = np.array([text.outlet == WRITTEN for text in texts])
    kinds = [
        (is_headline, settings.headlines),
        (is_written, settings.written),
        (~is_headline & ~is_written, 1 - settings.headlines - settings.written),
    ]
    for of_label, hard_share in (is_satire, 0), (~is_satire, settings.hard_negatives):
        for of_kind, share in kinds:
            chosen = of_label & of_kind
            plain, hard = chances[chosen], chances[chosen] * errors[chosen] ** 0.5
            chances[chosen] = share * ((1 - hard_share) * plain / plain.sum() + hard_share * hard / hard.sum())
    return chances / chances.sum()


def _title_case(headline: str) -> str:
    """str.title would give "Man'S" and "Nasa"."""
    return " ".join(word[:1].upper() + word[1:] for word in headline.split())
