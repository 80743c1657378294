"""Fits the screen: a linear SVM on features scaled by their count ratios (Wang and Manning, 2012)."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from spacy_satire.core.keys import Keys, find

from .features import feature_value, features_of, read_words
from .model import Screen

MAX_CANDIDATES = 600_000  # features that are fitted: the most frequent
MAX_FEATURES = 300_000  # features that are kept, at six bytes each: the weightiest
SMALL_OUTLET = 100  # texts. Those of a larger outlet count for less, by the square root of its size.
EXCERPT_WORDS = (30, 150)
SMOOTHING = 0.5  # added to each count
RATIO_POWER = 0.75
RARE = 5  # a feature with this count has half the scale of a common one
OVERSHOOT = 0.1  # what it costs to be past the target, as a share of what it costs to fall short
ITERATIONS = 30


def fit(
    texts: Sequence[str],
    labels: Sequence[bool],
    outlets: Sequence[Hashable] | None = None,
    *,
    start: Screen | None = None,
    targets: Sequence[float] | None = None,
) -> Screen:
    """`labels` are True for satire. The two labels count equally, however many texts each has.

    With `start`, its weights are changed only as far as these texts call for. `targets` says how far each text should
    be on its side of the boundary, 1 by default: more pushes a kind of text further below any cut-off.
    """
    is_satire = np.array(labels, dtype=bool)
    if is_satire.all() or not is_satire.any():
        raise ValueError("The screen needs both satire and sincere text to train on.")
    rows, text_of_row = _rows(texts)
    keys = _frequent_features(rows[: len(texts)])
    matrix = _to_matrix(rows, keys)
    is_satire = is_satire[text_of_row]
    row_weights = _row_weights(is_satire, [None if outlets is None else outlets[i] for i in text_of_row])
    signs = np.where(is_satire, 1, -1)
    goals = signs * (np.ones(len(texts)) if targets is None else np.array(targets))[text_of_row]
    if start is not None:
        goals -= [start.margin_of(row) for row in rows]
    scales = _scales(matrix, is_satire, row_weights)
    matrix.data *= scales[matrix.indices]
    weights = _solve(matrix, signs, goals, row_weights) * scales
    if start is not None:
        changes = Screen(keys, weights.astype(np.float16))
        keys = np.union1d(start.keys, keys)
        weights = start.weights_of(keys) + changes.weights_of(keys)
    kept = np.sort(np.argsort(-np.abs(weights), kind="stable")[:MAX_FEATURES])
    return Screen(keys[kept], weights[kept].astype(np.float16))


def _rows(texts: Sequence[str]) -> tuple[list[Keys], NDArray[np.int64]]:
    """The features of each text, then those of an excerpt of each long one, so that length is no cue."""
    rng = np.random.default_rng(0)
    wholes, excerpts, sources = [], [], []
    for i, text in enumerate(texts):
        words = read_words(text)
        wholes.append(features_of(words))
        length = rng.integers(*EXCERPT_WORDS)
        if len(words) > length:
            first = 0 if rng.random() < 0.5 else rng.integers(len(words) - length)
            excerpts.append(features_of(words[first : first + length]))
            sources.append(i)
    return wholes + excerpts, np.array([*range(len(texts)), *sources])


def _frequent_features(rows: list[Keys]) -> Keys:
    keys, counts = np.unique(np.concatenate(rows), return_counts=True)
    return keys if len(keys) <= MAX_CANDIDATES else keys[counts > np.sort(counts)[-MAX_CANDIDATES - 1]]


def _to_matrix(rows: list[Keys], keys: Keys) -> csr_array:
    columns = [places[places >= 0].astype(np.int32) for places in (find(keys, row) for row in rows)]
    lengths = list(map(len, columns))
    values = np.repeat(np.array([feature_value(len(row)) for row in rows], dtype=np.float32), lengths)
    bounds = np.cumsum([0, *lengths], dtype=np.int32)
    return csr_array((values, np.concatenate(columns), bounds), shape=(len(rows), len(keys)))


def _row_weights(is_satire: NDArray[np.bool_], outlets: list[Hashable]) -> NDArray[np.float64]:
    """Their mean is 1."""
    groups = list(zip(is_satire.tolist(), outlets, strict=True))
    sizes = Counter(groups)
    weights = np.array([max(sizes[group], SMALL_OUTLET) ** -0.5 for group in groups])
    for of_label in is_satire, ~is_satire:
        weights[of_label] *= len(weights) / 2 / weights[of_label].sum()
    return weights


def _scales(matrix: csr_array, is_satire: NDArray[np.bool_], row_weights: np.ndarray) -> NDArray[np.float32]:
    """Large for a feature that is common under one label and rare under the other."""
    present = matrix.sign().T
    counts = np.array([present @ (row_weights * of_label) for of_label in (is_satire, ~is_satire)])
    totals = np.maximum(counts.sum(axis=1, keepdims=True), 1)
    satire, sincere = counts * totals.mean() / totals + SMOOTHING
    trust = (satire + sincere) / (satire + sincere + RARE)
    return (np.abs(np.log(satire / sincere)) ** RATIO_POWER * trust).astype(np.float32)


def _solve(matrix: csr_array, signs: np.ndarray, goals: np.ndarray, row_weights: np.ndarray) -> NDArray[np.float64]:
    """Minimises the squared hinge loss plus half the squared weights. The intercept is fitted, then left out."""
    # In units of each variable's curvature, L-BFGS needs a few dozen steps and not hundreds.
    units = np.append(1 + 0.3 * (matrix.power(2).T @ row_weights), 0.3 * row_weights.sum()) ** -0.5

    def loss_and_gradient(variables: np.ndarray) -> tuple[float, np.ndarray]:
        weights, intercept = (variables * units)[:-1], variables[-1] * units[-1]
        errors = matrix @ weights.astype(np.float32) + intercept - goals
        costs = row_weights * np.where(errors * signs > 0, OVERSHOOT, 1) * errors
        gradient = np.append(2 * (matrix.T @ costs.astype(np.float32)) + weights, 2 * costs.sum())
        return costs @ errors + weights @ weights / 2, gradient * units

    options = {"maxiter": ITERATIONS, "maxcor": 5}
    result = minimize(loss_and_gradient, np.zeros(len(units)), jac=True, method="L-BFGS-B", options=options)
    return (result.x * units)[:-1]
