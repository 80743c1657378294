import numpy as np
import pytest

from spacy_satire.screen.cutoff import HIGHEST, LOSS, choose_cutoffs


@pytest.mark.parametrize("count", [12, 50, 300, 2000])
def test_the_cutoff_loses_little_of_new_texts_however_few_it_was_chosen_on(count):
    rng = np.random.default_rng(0)
    new, words = rng.normal(0, 2, 100_000), np.full(count, 500)
    lost = np.mean([(new < choose_cutoffs(rng.normal(0, 2, count), words)["long"]).mean() for _ in range(200)])
    assert LOSS / 2 < lost < 1.5 * LOSS


def test_a_doubtful_text_is_never_cleared_and_a_handful_sets_no_cutoff():
    assert choose_cutoffs(np.linspace(5, 6, 105), np.repeat([500, 20], [100, 5])) == {"long": HIGHEST}
