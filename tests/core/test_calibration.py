import numpy as np
import pytest

from spacy_satire.core.calibration import fit_calibration


def test_calibration_recovers_known_odds():
    rng = np.random.default_rng(0)
    is_satire = rng.random(40_000) < 0.1
    lengths = rng.choice([5, 500], len(is_satire))
    # At even shares, the log-odds is 3 * margin + 1.5 for the long texts, and margin - 0.5 for the short.
    margins = rng.normal(np.where(is_satire, 1.0, np.where(lengths > 5, -2.0, 0.0)))
    assert fit_calibration(margins, is_satire, lengths)[:5] == pytest.approx((3, 1.5, 0.1, 1, -0.5), rel=0.05, abs=0.06)


def test_a_balanced_set_still_gives_a_prior_below_the_threshold():
    assert fit_calibration(np.array([-1.0, 1.0]), np.array([False, True])).prior < 0.5


def test_without_lengths_one_curve_gives_the_even_odds():
    rng = np.random.default_rng(0)
    is_positive = rng.random(40_000) < 0.25
    calibration = fit_calibration(rng.normal(np.where(is_positive, 1.0, -2.0)), is_positive)
    assert calibration.log_odds(np.array([-1.0, 1.0])) == pytest.approx([-1.5, 4.5], rel=0.05)
    assert calibration.short_slope is None


def test_a_fragment_stays_near_the_prior():
    rng = np.random.default_rng(0)
    is_satire = rng.random(2000) < 0.2
    calibration = fit_calibration(rng.normal(2.0 * is_satire), is_satire, rng.choice([10, 500], 2000))
    two_words, headline = calibration.log_odds(np.array([3.0, 3.0]), np.array([2, 10]))
    assert two_words == pytest.approx(headline / 4)


@pytest.mark.parametrize(("seen", "unseen"), [((8, 45), 500), ((150, 900), 10)])
@pytest.mark.parametrize("seed", range(5))
def test_a_length_that_the_held_out_texts_lack_is_still_scored_by_its_margin(seen, unseen, seed):
    rng = np.random.default_rng(seed)
    is_satire = np.arange(20) % 2 == 0
    calibration = fit_calibration(rng.normal(4.0 * is_satire - 2), is_satire, rng.integers(*seen, 20))
    sincere, satire = calibration.probabilities(np.array([-2.0, 2.0]), np.full(2, unseen))
    assert sincere < 0.25 and satire > 0.6
