from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_satire.nrg.quotes.marks import find_stretches


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"We laid a 12" main," he said.', ['We laid a 12" main,']),
        ('"It rose by 12" he said. "Then it fell."', ["It rose by 12", "Then it fell."]),
        ('"One.\r\n\r\n"Two."', ["One.", "Two."]),
        ('"One.\n"Two."', ["One.", "Two."]),
        ('"One.\nTwo," she said.', ["One.\nTwo,"]),
        ('"One. "Two."', ["One.", "Two."]),
        ("“One.\n\nTwo.”", ["One.", "Two."]),
        ("“He said “no” to us.”", ["He said “no” to us."]),
        ("”Turned the wrong way,“ he said.", ["Turned the wrong way,"]),
        ('"We will, "he said.', ["We will,"]),
        ('He said:"No."', ["No."]),
        ("''Old style,'' he said.", ["Old style,"]),
        ("'He said \"no\" to us,' she said.", ['He said "no" to us,']),
        ("It is a 'crisis' for the players' union.", ["crisis"]),
        ("Rock 'n' roll got 'em in the '60s.", []),
        ('"" and "..."', []),
    ],
)
def test_stretches(text, expected):
    assert [text[s.start : s.end] for s in find_stretches(text)] == expected


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text("\"'`“”‘’«» \n\r.,:sA1", max_size=40))
def test_stretches_are_in_range_trimmed_and_disjoint(text):
    stretches = find_stretches(text)
    for stretch in stretches:
        assert 0 <= stretch.start < stretch.end <= len(text)
        assert text[stretch.start : stretch.end] == text[stretch.start : stretch.end].strip()
    assert all(a.end <= b.start for a, b in pairwise(stretches))
