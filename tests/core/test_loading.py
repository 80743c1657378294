import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_satire.core.loading import load_trimmed

PARTS = [*"=.()\"'$%-a5 …", "." * 14, "'s", "km/h", "°C.", "U.S.", "US$", "мбар", ":)", "wordwordword"]


@pytest.fixture(scope="module")
def trimmed():
    return load_trimmed("en_core_web_sm", lemmas=False)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=20).map("".join))
def test_a_trimmed_host_splits_as_the_whole_one_does(host, trimmed, text):
    assert [token.text for token in trimmed.make_doc(text)] == [token.text for token in host.make_doc(text)]
