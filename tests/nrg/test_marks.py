from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_satire.nrg.quotes.marks import find_quotations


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
def test_quotations(text, expected):
    assert [text[s.start : s.end] for s in find_quotations(text)] == expected


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text("\"'`“”‘’«» \n\r.,:sA1", max_size=40))
def test_quotations_are_in_range_trimmed_and_disjoint(text):
    quotations = find_quotations(text)
    for quotation in quotations:
        assert 0 <= quotation.start < quotation.end <= len(text)
        assert text[quotation.start : quotation.end] == text[quotation.start : quotation.end].strip()
    assert all(a.end <= b.start for a, b in pairwise(quotations))
