"""The paper's samples: the words before a governor, a marker, and the rest of its sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_satire.core.parse import Parse

from .candidates import DEFAULT_ADVERBS
from .tokens import read_tokens

MARKER = "@@@@"
WORDS_BEFORE = 50
MAX_LENGTH = 60  # as in the authors' code


class Window(NamedTuple):
    words: list[str]
    tags: list[str]


def read_windows(parse: Parse, governors: np.ndarray, adverbs: Sequence[str] = DEFAULT_ADVERBS) -> list[Window]:
    tokens = read_tokens([parse], adverbs)
    words, tags = ([tokens.strings[key] for key in column.tolist()] for column in (tokens.orth, tokens.tag))
    places = tokens.places(governors)
    ends = np.searchsorted(tokens.sentence, tokens.sentence[places], side="right")
    windows = []
    for place, end in zip(places.tolist(), ends.tolist(), strict=True):
        before, after = slice(max(0, place - WORDS_BEFORE), place), slice(place, min(end, place + MAX_LENGTH))
        windows.append(Window(*([*column[before], MARKER, *column[after]][:MAX_LENGTH] for column in (words, tags))))
    return windows
