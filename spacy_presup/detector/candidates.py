"""Which tokens could govern a trigger."""

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_presup.finder.adverbs import ADVERB_HASHES
from spacy_satire.core.keys import is_one_of

SAMPLES_KEY = "trigger_samples"  # the span group to train on: governors, labelled with an adverb or "none"
CANDIDATES_KEY = "trigger_candidates"  # if a Doc has this span group, only its tokens are scored


def ids(labels: str) -> NDArray[np.uint64]:
    return np.array([get_string_id(label) for label in labels.split()], dtype=np.uint64)


_VERBS = ids("VB VBD VBG VBN VBP VBZ MD")
_SERVING = ids("aux auxpass amod compound prep case punct")
_ADJECTIVES = ids("JJ JJR JJS")
_PREDICATIVE = ids("acomp oprd ccomp advcl conj ROOT")


def is_candidate(tags: np.ndarray, deps: np.ndarray) -> np.ndarray:
    """The main verbs, and the adjectives that are predicated of something."""
    is_verb = is_one_of(tags, _VERBS) & ~is_one_of(deps, _SERVING)
    return is_verb | (is_one_of(tags, _ADJECTIVES) & is_one_of(deps, _PREDICATIVE))


def find_candidates(doc: Doc) -> NDArray[np.int64]:
    tags, deps, words, is_space = doc.to_array(["TAG", "DEP", "LOWER", "IS_SPACE"]).reshape(-1, 4).T
    return np.flatnonzero(is_candidate(tags, deps) & (is_space == 0) & ~is_one_of(words, ADVERB_HASHES))


def find_sentences(doc: Doc) -> NDArray[np.int64]:
    """The number of each token's sentence."""
    starts = doc.to_array("SENT_START") == 1
    starts[:1] = False
    return np.cumsum(starts)
