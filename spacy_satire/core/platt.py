"""Platt scaling: a logistic curve from scores to probabilities."""

import numpy as np


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


def fit_platt(scores: np.ndarray, is_positive: np.ndarray) -> tuple[float, float]:
    """The slope and the intercept. The slope is never negative, which would turn the scores upside down."""
    slope, intercept = fit_logistic(np.stack([scores, np.ones_like(scores)], axis=1), is_positive)
    return slope, intercept


def fit_logistic(inputs: np.ndarray, is_positive: np.ndarray) -> list[float]:
    """A weight for each column. The columns come in pairs: a score, whose weight is never negative, and its offset."""
    from scipy.optimize import minimize  # here, because only training needs it

    # Softened targets keep the slope finite when the scores separate the classes.
    n_positive, n_negative = is_positive.sum(), (~is_positive).sum()
    targets = np.where(is_positive, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = inputs @ weights
        return float((np.logaddexp(0, logits) - targets * logits).sum()), inputs.T @ (sigmoid(logits) - targets)

    pairs = inputs.shape[1] // 2
    return minimize(loss, np.array([1.0, 0.0] * pairs), jac=True, bounds=[(0, None), (None, None)] * pairs).x.tolist()
