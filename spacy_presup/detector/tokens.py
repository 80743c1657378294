"""Docs as the trigger models see them: arrays, without white space and without the five adverbs.

The adverbs are passed over because the models are trained on text from which they were deleted.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from spacy_presup.finder.adverbs import ADVERB_HASHES
from spacy_satire.core.keys import Keys, is_one_of, key_of

_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")


class Tokens(NamedTuple):
    in_doc: np.ndarray  # counted on through the Docs
    text: np.ndarray  # which Doc
    orth: np.ndarray
    tag: np.ndarray
    dep: np.ndarray
    head: np.ndarray  # among these tokens
    sentence: np.ndarray  # numbered from 0 with no gaps, as is the next
    paragraph: np.ndarray

    def places(self, indices: np.ndarray) -> np.ndarray:
        return np.minimum(np.searchsorted(self.in_doc, indices), len(self.in_doc) - 1)


def read_tokens(docs: Sequence[Doc]) -> Tokens:
    """The Docs, which share a vocabulary, end to end."""
    attributes: list[int | str] = ["ORTH", "LOWER", "TAG", "DEP", "HEAD", "IS_SPACE", "SENT_START"]
    orth, lower, tag, dep, head, is_space, sent_start = np.concatenate([d.to_array(attributes) for d in docs]).T
    text = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
    breaks = np.zeros(len(orth), dtype=bool)
    for i in np.flatnonzero(is_space).tolist():
        breaks[i] = docs[0].vocab.strings[orth[i]].count("\n") > 1
    index = np.flatnonzero((is_space == 0) & ~is_one_of(lower, ADVERB_HASHES))
    place = np.full(len(orth), -1)
    place[index] = np.arange(len(index))
    heads = place[index + head[index].astype(np.int64)]
    heads = np.where(heads < 0, place[index], heads)
    numbers = (np.unique((np.cumsum(own) + text)[index], return_inverse=True)[1] for own in (sent_start == 1, breaks))
    return Tokens(index, text[index], orth[index], tag[index], dep[index], heads, *numbers)


@lru_cache(maxsize=2**16)
def spell(word: str) -> tuple[int, int]:
    """The keys of a word, whatever its case and its style of marks, and of its rough stem."""
    word = word.lower().translate(_PLAIN_MARKS)
    return key_of(word), key_of(stem(word))


def stem(word: str) -> str:
    for ending in "ing", "ed", "es", "s", "e":
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)[:6]
    return word[:6]


def spell_all(doc: Doc, orth: np.ndarray) -> tuple[Keys, Keys]:
    distinct, inverse = np.unique(orth, return_inverse=True)
    keys = np.array([spell(doc.vocab.strings[key]) for key in distinct.tolist()], dtype=np.uint32).reshape(-1, 2)
    return keys[inverse, 0], keys[inverse, 1]
