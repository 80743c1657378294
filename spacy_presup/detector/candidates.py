"""Which tokens the detector scores, and which it trains on."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from spacy.tokens import Doc

from spacy_presup.predicates import find_predicates
from spacy_satire.core.parse import Columns, Parse

# The paper's. A model has these unless its config names others, whatever classes of trigger the finder knows.
DEFAULT_ADVERBS = ("again", "also", "still", "too", "yet")

SAMPLES_KEY = "trigger_samples"  # the span group to train on: governors, labelled with an adverb or "none"
CANDIDATES_KEY = "trigger_candidates"  # if a Doc has this span group, only its tokens are scored


def check_adverbs(adverbs: Sequence[str] | None) -> list[str]:
    """A model's setting, as JSON holds it."""
    if adverbs is None:
        return list(DEFAULT_ADVERBS)
    are_words = not isinstance(adverbs, str) and all(word.isalpha() and word.islower() for word in adverbs)
    if not (are_words and 0 < len(adverbs) == len(set(adverbs))):
        raise ValueError(f"A model's adverbs are a list of different words in lower case, but got {adverbs!r}.")
    return list(adverbs)


def find_candidates(parse: Parse, adverbs: tuple[str, ...] = DEFAULT_ADVERBS) -> np.ndarray:
    return find_predicates(parse.columns, adverbs)


def wanted_candidates(docs: Sequence[Doc], parses: Sequence[Parse], adverbs: tuple[str, ...]) -> list[np.ndarray]:
    """For each Doc. Those of all are found at once, since a call costs more than a headline's tokens do."""
    found = find_predicates(Columns.join(parse.columns for parse in parses), adverbs)
    firsts = list(accumulate(map(len, parses), initial=0))
    edges = np.searchsorted(found, firsts).tolist()
    return [_wanted(doc, parses[i], found[edges[i] : edges[i + 1]] - firsts[i]) for i, doc in enumerate(docs)]


def _wanted(doc: Doc, parse: Parse, found: np.ndarray) -> np.ndarray:
    """A span stands for its first token, which is several tokens of the parse if it was merged."""
    if CANDIDATES_KEY not in doc.spans:
        return found
    firsts = (span[:1] for span in doc.spans[CANDIDATES_KEY] if len(span))
    wanted = [i for first in firsts for i in range(*parse.offsets.tokens(first.start_char, first.end_char))]
    return found[np.isin(found, wanted)]
