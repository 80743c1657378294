import json
import tarfile
from itertools import islice

import numpy as np
import pytest
import spacy

from spacy_satire.core.keys import find, key_of
from spacy_satire.core.vectors import read_vectors


def rows_of(words):
    return find(read_vectors()[0], np.array([key_of(word.lower()) for word in words], dtype=np.uint32))


def coverage(texts):
    """The share of all tokens, numbers and punctuation too, that have a vector."""
    tokens = [token.text for doc in spacy.blank("en").pipe(texts) for token in doc if not token.is_space]
    return (rows_of(tokens) >= 0).mean()


def test_the_table_holds_the_commonest_words():
    assert (rows_of(["the", "not", "is", "president", "man", "year"]) >= 0).all()


def test_the_table_covers_the_sample_articles(samples):
    assert coverage(samples.values()) >= 0.9


def test_the_table_covers_running_news(root):
    path = root.parent / "shared" / "corpora" / "allsides.tar.xz"
    if not path.exists():
        pytest.skip("needs the real corpora")
    with tarfile.open(path, "r|xz") as archive:
        files = (member for member in archive if member.name.endswith(".json"))
        texts = [json.load(archive.extractfile(file))["content_original"] for file in islice(files, 200)]
    assert len(texts) == 200
    assert coverage(texts) >= 0.9


@pytest.mark.parametrize(
    ("word", "like", "unlike"),
    [("president", "governor", "sandwich"), ("man", "woman", "budget"), ("year", "month", "senator")],
)
def test_a_words_vector_is_its_own(word, like, unlike):
    vector, near, far = read_vectors()[1][rows_of([word, like, unlike])] / 127
    assert np.linalg.norm(vector) == pytest.approx(1, abs=0.02)
    assert vector @ near > vector @ far + 0.3
