import numpy as np
import pytest
from thinc.types import Ragged

from spacy_presup.detector.layers.weighted_pooling import weighted_pooling

LENGTHS = [3, 0, 1, 7, *range(1, 40)]  # more sequences than one padded group holds


def reference(H):
    """The paper's equations, for one sequence."""
    M = np.exp(H @ H.T)
    Mr, Mc = M / M.sum(axis=1, keepdims=True), M / M.sum(axis=0, keepdims=True)
    return (Mc @ Mr.mean(axis=0)) @ H


def batch(seed, scale=0.6):
    return Ragged(np.random.default_rng(seed).normal(scale=scale, size=(sum(LENGTHS), 5)), np.array(LENGTHS, "i"))


@pytest.mark.parametrize("seed", range(3))
def test_it_matches_the_equations_whatever_the_padding(seed):
    X = batch(seed)
    expected = [reference(H) if len(H) else np.zeros(5) for H in np.split(X.dataXd, np.cumsum(LENGTHS)[:-1])]
    assert weighted_pooling().predict(X) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("seed", range(3))
def test_the_backward_pass_matches_finite_differences(seed):
    X, layer, rng = batch(seed), weighted_pooling(), np.random.default_rng(seed + 10)
    pooled, backprop = layer.begin_update(X)
    d_pooled = rng.normal(size=pooled.shape)
    gradient = backprop(d_pooled).dataXd
    for row, column in zip(rng.integers(len(gradient), size=25), rng.integers(5, size=25), strict=True):
        step = np.zeros_like(gradient)
        step[row, column] = 1e-6
        up, down = (layer.predict(Ragged(X.dataXd + sign * step, X.lengths)) for sign in (1, -1))
        assert ((up - down) * d_pooled).sum() / 2e-6 == pytest.approx(gradient[row, column], abs=1e-6)


def test_large_states_do_not_overflow():
    assert np.isfinite(weighted_pooling().predict(batch(0, scale=300))).all()
