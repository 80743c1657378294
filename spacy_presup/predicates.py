"""The words that could govern a trigger. Stored weights depend on this choice."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from spacy_satire.core.keys import is_one_of
from spacy_satire.core.parse import Columns


@cache
def ids(*strings: str) -> NDArray[np.uint64]:
    """spaCy's ids of these words or labels, to look for among a parse's columns."""
    return np.array([get_string_id(string) for string in strings], dtype=np.uint64)


_VERBS = ids("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD")
_FUNCTIONAL = ids("aux", "auxpass", "amod", "compound", "prep", "case", "punct")
_ADJECTIVES = ids("JJ", "JJR", "JJS")
_PREDICATIVE = ids("acomp", "oprd", "ccomp", "advcl", "conj", "ROOT")


def is_predicate(tags: np.ndarray, deps: np.ndarray) -> np.ndarray:
    """The main verbs, and the adjectives that are predicated of something."""
    is_verb = is_one_of(tags, _VERBS) & ~is_one_of(deps, _FUNCTIONAL)
    return is_verb | (is_one_of(tags, _ADJECTIVES) & is_one_of(deps, _PREDICATIVE))


def find_predicates(columns: Columns, adverbs: tuple[str, ...]) -> NDArray[np.int64]:
    """None of `adverbs` is one, though the host may take "still" for an adjective."""
    is_excluded = (columns.is_space != 0) | is_one_of(columns.lower, ids(*adverbs))
    return np.flatnonzero(is_predicate(columns.tag, columns.dep) & ~is_excluded)
