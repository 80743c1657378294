"""What the screen reads: the words of a text's cleaned opening, and each pair of neighbours, as hashes."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spacy_satire.core.cleaned import clean
from spacy_satire.core.keys import Keys, key_of, mix

REACH = 4000  # characters, or about 700 words

_WORD = re.compile(r"\w+(?:'\w+)?|[\"!?.]")


def read_words(text: str) -> Keys:
    return _keys_of(_WORD.findall(clean(text, REACH).text))


def locate_words(text: str) -> tuple[Keys, NDArray[np.int64], NDArray[np.int64]]:
    """What `read_words` gives, with each word's start and end in the text."""
    cleaned = clean(text, REACH)
    matches = list(_WORD.finditer(cleaned.text))
    starts, ends = np.array([match.span() for match in matches], dtype=np.int64).reshape(-1, 2).T
    return _keys_of([match[0] for match in matches]), *cleaned.locate(starts, ends)


def words_and_pairs(words: Keys) -> Keys:
    return np.concatenate([words, mix("pair", words[:-1], words[1:])])


def features_of(words: Keys) -> Keys:
    """Sorted. A feature counts once, however often it occurs."""
    keys = np.sort(words_and_pairs(words))  # np.unique hashes, which is slower on so few
    is_first = np.ones(len(keys), dtype=bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys[is_first]


def feature_value(count: int) -> float:
    """What each feature is worth in a text that has so many, so that all texts' vectors are one unit long."""
    return max(count, 1) ** -0.5


def _keys_of(words: list[str]) -> Keys:
    return np.fromiter(map(_word_key, words), dtype=np.uint32, count=len(words))


@lru_cache(maxsize=2**16)
def _word_key(word: str) -> int:
    return key_of(word.lower())
