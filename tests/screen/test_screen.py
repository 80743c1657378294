import io
import subprocess
import sys

import numpy as np
import pytest

from spacy_satire.core.keys import key_of, mix
from spacy_satire.screen import training
from spacy_satire.screen.model import Screen
from spacy_satire.screen.training import fit


@pytest.fixture(scope="module")
def table(labelled_rows):
    return [row["text"] for row in labelled_rows], np.array([row["label"] == "SATIRE" for row in labelled_rows])


@pytest.fixture(scope="module")
def screen(table):
    return fit(*table)


@pytest.fixture
def known_weights():
    area, man = (np.array([key_of(word)]) for word in ("area", "man"))
    weights = {key_of("man"): 1.0, key_of("said"): -0.5, mix("pair", area, man)[0]: 2.0}
    return Screen.from_arrays({"keys": sorted(weights), "weights": [weights[key] for key in sorted(weights)]})


def test_a_margin_is_the_sum_of_distinct_features_over_the_root_of_their_number(known_weights):
    # area, man, said; area man, man said, said man
    margins = known_weights.margins(["Area man said man", "Rain fell", ""])
    assert margins.tolist() == pytest.approx([2.5 / 6**0.5, 0, 0])


def test_a_weight_is_shared_among_the_words_that_earned_it(known_weights):
    text = "DAYTON, OH—Area man,  said man"
    starts, ends, values = known_weights.contributions(text)
    assert [text[start:end] for start, end in zip(starts, ends, strict=True)] == ["Area", "man", "said", "man"]
    assert (values * 6**0.5).tolist() == pytest.approx([1, 1.5, -0.5, 0.5])


def test_contributions_sum_to_the_margin(screen, samples):
    for text in [*samples.values(), "", "man", "İstanbul 🙂 \ud800 said", samples["goat"] * 2000]:
        assert screen.contributions(text).values.sum() == pytest.approx(screen.margins([text])[0], abs=1e-9)


def test_a_small_table_teaches_it_to_rank_texts_that_it_has_not_seen(table):
    texts, labels = table
    held_out = np.arange(len(texts)) % 3 == 0
    margins = fit([t for t, held in zip(texts, held_out, strict=True) if not held], labels[~held_out]).margins(texts)
    assert (margins[held_out & labels][:, None] > margins[held_out & ~labels]).mean() > 0.8


def test_going_on_learns_the_new_texts_and_keeps_the_rest(screen, table):
    texts, _ = table
    tuned = fit(["zorp blick"] * 10 + ["flum quax"] * 10, [True] * 10 + [False] * 10, start=screen)
    satire, sincere = tuned.margins(["zorp blick", "flum quax"])
    assert satire > 0.5 > -0.5 > sincere
    assert tuned.margins(texts).tolist() == screen.margins(texts).tolist()


def test_a_large_outlet_does_not_outvote_a_small_one_by_its_size():
    texts = ["goose"] * 100 + ["council"] * 2500 + ["budget"] * 1000
    labels = [True] * 2600 + [False] * 1000
    plain, balanced = (fit(texts, labels, outlets).margins(["goose"])[0] for outlets in (None, texts))
    assert balanced > plain


def test_a_target_pushes_a_text_further():
    texts, labels = ["goose"] * 200 + ["council"] * 100 + ["recipe"] * 100, [True] * 200 + [False] * 200
    goose, council, recipe = fit(texts, labels, targets=[1] * 300 + [2] * 100).margins(["goose", "council", "recipe"])
    assert (goose - council, council - recipe) == pytest.approx((2, 1), abs=0.05)


def test_its_size_is_bounded(table, monkeypatch):
    monkeypatch.setattr(training, "MAX_CANDIDATES", 400)
    monkeypatch.setattr(training, "MAX_FEATURES", 50)
    assert len(fit(*table).keys) == 50


def test_one_label_is_refused_and_texts_with_no_words_are_not():
    with pytest.raises(ValueError, match="both satire and sincere"):
        fit(["a", "b"], [True, True])
    assert fit(["", ","], [True, False]).margins(["a"]).tolist() == [0]


def test_it_is_stored_as_plain_arrays(screen, table):
    file = io.BytesIO()
    np.savez(file, **screen.to_arrays())
    file.seek(0)
    loaded = Screen.from_arrays(np.load(file, allow_pickle=False))
    assert loaded.margins(table[0]).tolist() == screen.margins(table[0]).tolist()


def test_scoring_imports_nothing_heavy():
    code = """if True:
        import sys
        import spacy_satire.screen.model
        assert not {"spacy", "scipy"} & set(sys.modules)
        import spacy_satire.screen.training
        assert not {"spacy", "sklearn"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], check=True)
