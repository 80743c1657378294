"""Parses and their candidates -> the arrays that the default model reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Self

import numpy as np

from spacy_presup.detector.tokens import read_tokens
from spacy_satire.core.keys import Keys, find
from spacy_satire.core.parse import Parse

from .features import candidate_features, token_features
from .measures import measure
from .text import Text

MAX_PIECE = 64  # tokens; a longer sentence is cut, so that pooling's quadratic cost is bounded


@dataclass(frozen=True)
class Contexts:
    """The first three fields have a row for each token, and the rest for each candidate. -1 is no token."""

    words: Keys
    vector_rows: np.ndarray
    token_features: Keys
    pieces: np.ndarray  # the start and end of its sentence, or of its part of a long one
    slots: np.ndarray  # tokens of that piece: itself, its head, subject, object, auxiliary, the one before, the first
    previous_slots: np.ndarray  # the Outline of the sentence before
    features: Keys
    measures: np.ndarray

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, rows: slice) -> Self:
        names = "pieces", "slots", "previous_slots", "features", "measures"
        return replace(self, **{name: getattr(self, name)[rows] for name in names})


def read_contexts(
    parses: Sequence[Parse],
    governors: Sequence[np.ndarray],
    adverbs: Sequence[str],
    vector_keys: Keys,
    vectors: np.ndarray,
) -> Contexts:
    """Several texts are read as one, for speed, and no candidate sees into another."""
    text = Text(read_tokens(parses, adverbs))
    firsts = accumulate(map(len, parses), initial=0)
    here = text.tokens.places(np.concatenate([found + first for found, first in zip(governors, firsts, strict=False)]))
    vector_rows = find(vector_keys, text.word)
    start, end = _pieces(text, here)
    previous = text.previous_sentence(here)
    return Contexts(
        words=text.word,
        vector_rows=vector_rows.astype(np.int32),
        token_features=token_features(text),
        pieces=np.stack([start, end], axis=1),
        slots=_slots(text, here, start, end),
        previous_slots=np.stack(previous, axis=1),
        features=candidate_features(text, here, previous),
        measures=np.stack(measure(text, here, previous, vectors, vector_rows), axis=1).astype(np.float32),
    )


def _pieces(text: Text, here: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    sentence = text.tokens.sentence[here]
    start = text.first[sentence] + (here - text.first[sentence]) // MAX_PIECE * MAX_PIECE
    return start, np.minimum(start + MAX_PIECE, text.last[sentence] + 1)


def _slots(text: Text, here: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    roles = text.tokens.head, text.subject, text.object, text.auxiliary
    slots = np.stack([here, *(role[here] for role in roles), here - 1, start], axis=1)
    slots[(slots < start[:, None]) | (slots >= end[:, None])] = -1
    return slots
