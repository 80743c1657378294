import numpy as np
import pytest

from spacy_presup.detector.candidates import DEFAULT_ADVERBS, find_candidates
from spacy_presup.detector.contexts.measures import Measures
from spacy_presup.detector.contexts.read import read_contexts
from spacy_satire.core.parse import Parse
from spacy_satire.core.vectors import read_vectors


def test_each_measure_is_what_its_name_says(host):
    parse = Parse(host("The mayor signed the letter. The river flooded the town. The mayor signed the budget."))
    contexts = read_contexts([parse], [find_candidates(parse)], DEFAULT_ADVERBS, *read_vectors())
    first, _, last = (Measures(*row) for row in contexts.measures)
    assert not any(first)
    assert (last.verb_like_recent, last.subject_like_recent) == pytest.approx((1, 1))
    assert last.object_like_recent < last.clause_like_recent < 1
    assert max(last.verb_like_previous, last.subject_like_previous, last.object_like_previous) < 0.6
    assert last.sentence_like_second_previous > last.sentence_like_previous > last.sentence_like_third_previous == 0
    assert (last.left_seen_in_previous, last.right_seen_in_previous) == (0, 0)
    assert (last.left_seen_in_last_four, last.right_seen_at_all) == pytest.approx((1 / 2, 1 / 3))
    assert last.log_sentence_number == pytest.approx(np.log(3) / 4)
