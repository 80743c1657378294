"""Texts as the trigger models see them: arrays, without white space and without the model's adverbs.

The adverbs are passed over because the models are trained on text from which they were deleted.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_presup.predicates import ids
from spacy_satire.core.inflection import rough_stem
from spacy_satire.core.keys import Keys, is_one_of, key_of
from spacy_satire.core.parse import Columns, Parse

_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")


class Tokens(NamedTuple):
    strings: dict[int, str]  # by spaCy's id
    in_parse: np.ndarray  # counted on through the parses
    text: np.ndarray  # which parse
    orth: np.ndarray
    tag: np.ndarray
    dep: np.ndarray
    head: np.ndarray  # among these tokens
    sentence: np.ndarray  # numbered from 0 with no gaps, as is the next
    paragraph: np.ndarray

    def places(self, indices: np.ndarray) -> np.ndarray:
        return np.minimum(np.searchsorted(self.in_parse, indices), len(self.in_parse) - 1)

    def spellings(self) -> tuple[Keys, Keys]:
        """What `spell` gives, for every token."""
        distinct, inverse = np.unique(self.orth, return_inverse=True)
        keys = np.array([spell(self.strings[key]) for key in distinct.tolist()], dtype=np.uint32).reshape(-1, 2)
        return keys[inverse, 0], keys[inverse, 1]


def read_tokens(parses: Sequence[Parse], adverbs: Sequence[str]) -> Tokens:
    """The texts end to end."""
    columns = Columns.join(parse.columns for parse in parses)
    strings = {key: string for parse in parses for key, string in parse.strings.items()}
    text = np.repeat(np.arange(len(parses)), [len(parse) for parse in parses])
    breaks = np.zeros(len(text), dtype=bool)
    for i in np.flatnonzero(columns.is_space).tolist():
        breaks[i] = strings[int(columns.orth[i])].count("\n") > 1
    kept = np.flatnonzero((columns.is_space == 0) & ~is_one_of(columns.lower, ids(*adverbs)))
    place = np.full(len(text), -1)
    place[kept] = np.arange(len(kept))
    heads = place[kept + columns.head[kept].astype(np.int64)]
    heads = np.where(heads < 0, place[kept], heads)
    sentence, paragraph = (
        np.unique((np.cumsum(starts) + text)[kept], return_inverse=True)[1]
        for starts in (columns.sent_start == 1, breaks)
    )
    orth, tag, dep = columns.orth[kept], columns.tag[kept], columns.dep[kept]
    return Tokens(strings, kept, text[kept], orth, tag, dep, heads, sentence, paragraph)


@lru_cache(maxsize=2**16)
def spell(word: str) -> tuple[int, int]:
    """The keys of a word, whatever its case and its style of marks, and of its rough stem."""
    word = word.lower().translate(_PLAIN_MARKS)
    return key_of(word), key_of(rough_stem(word))
