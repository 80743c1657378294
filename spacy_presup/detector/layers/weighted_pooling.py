"""Weighted pooling (Cianflone, Feng, Kabbara and Cheung, 2018): attention over attention, with no parameters.

    M[i,j] = h[i]·h[j]    Mr = softmax over each row    Mc = softmax over each column
    β[j] = mean over i of Mr[i,j]    α = Mc β    c = Σ α[t] h[t]

M is symmetric, so Mc is Mr transposed and one softmax serves for both.
"""

from collections.abc import Callable

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

_GROUP_SIZE = 32  # sequences of like length are padded together
_LEAST_LOGIT = -30.0  # below it exp gives subnormal floats, which are slow and change nothing


def weighted_pooling() -> Model[Ragged, np.ndarray]:
    """Each sequence -> one vector. An empty sequence gives zeros."""
    return Model("weighted_pooling", forward)


def forward(model: Model, X: Ragged, is_train: bool) -> tuple[np.ndarray, Callable[[np.ndarray], Ragged]]:
    states, lengths = np.asarray(X.dataXd), np.asarray(X.lengths)
    starts = np.cumsum(lengths) - lengths
    by_length = np.argsort(lengths, kind="stable")[np.count_nonzero(lengths == 0) :]
    pooled = np.zeros((len(lengths), states.shape[1]), dtype=states.dtype)
    groups = []
    for first in range(0, len(by_length), _GROUP_SIZE):
        group = by_length[first : first + _GROUP_SIZE]
        steps = np.arange(lengths[group[-1]])
        mask = steps < lengths[group, None]
        rows = (starts[group, None] + steps) * mask
        pooled[group], backprop_group = _pool(states[rows], mask)
        if is_train:
            groups.append((group, rows[mask], mask, backprop_group))

    def backprop(d_pooled: np.ndarray) -> Ragged:
        d_states = np.zeros_like(states)
        for group, rows, mask, backprop_group in groups:
            d_states[rows] = backprop_group(d_pooled[group])[mask]
        return Ragged(d_states, X.lengths)

    return pooled, backprop


def _pool(H: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """H is (sequence, step, width). Vectors over the steps are rows: (sequence, 1, step)."""
    real = mask[:, None, :]
    M = np.where(real, H @ H.mT, -np.inf)
    Mr = np.exp(np.maximum(M - M.max(axis=2, keepdims=True), _LEAST_LOGIT)) * real
    Mr /= Mr.sum(axis=2, keepdims=True)
    mean = (real / real.sum(axis=2, keepdims=True)).astype(H.dtype)  # so padding rows count for nothing
    beta = mean @ Mr
    alpha = beta @ Mr

    def backprop(d_pooled: np.ndarray) -> np.ndarray:
        d_c = d_pooled[:, None, :]
        d_alpha = d_c @ H.mT
        d_beta = d_alpha @ Mr.mT
        d_Mr = beta.mT * d_alpha + mean.mT * d_beta
        d_M = Mr * (d_Mr - (Mr * d_Mr).sum(axis=2, keepdims=True))
        return alpha.mT * d_c + (d_M + d_M.mT) @ H

    return (alpha @ H)[:, 0], backprop
