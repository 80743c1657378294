"""Measures of scores against labels. Where one takes a `share`, the positives are weighted to be that share."""

from collections.abc import Callable

import numpy as np

BINS = 10

_DRAWS = 1000
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations

Interval = tuple[float, float]


def weights_at(is_positive: np.ndarray, share: float | None) -> np.ndarray:
    """They sum to 1. None leaves the share as it is."""
    if share is None:
        return np.full(len(is_positive), 1 / max(len(is_positive), 1))
    return np.where(is_positive, share / is_positive.sum(), (1 - share) / (~is_positive).sum())


def precision_recall_f1(is_positive: np.ndarray, flagged: np.ndarray, share: float | None = None) -> list[float]:
    weights = weights_at(is_positive, share)
    hits, found, wanted = (float(weights[rows].sum()) for rows in (is_positive & flagged, flagged, is_positive))
    return [hits / found, hits / wanted, 2 * hits / (found + wanted)] if hits else [0.0, 0.0, 0.0]


def auc(is_positive: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive scores above a negative, a tie counting half. It needs some of each."""
    negatives, positives = np.sort(scores[~is_positive]), scores[is_positive]
    beaten = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return float(beaten.mean() / 2 / len(negatives))


def reliability(is_positive: np.ndarray, scores: np.ndarray, share: float | None = None) -> np.ndarray:
    """For each bin that holds a case: its weight, its mean score and its share of positives."""
    weights, bins = weights_at(is_positive, share), np.minimum(scores * BINS, BINS - 1).astype(int)
    sums = np.stack([np.bincount(bins, weights * values) for values in (1, scores, is_positive)])
    mass, score, positive = sums[:, sums[0] > 0]
    return np.stack([mass, score / mass, positive / mass])


def calibration_error(is_positive: np.ndarray, scores: np.ndarray, share: float | None = None) -> float:
    mass, score, positive = reliability(is_positive, scores, share)
    return float(mass @ np.abs(score - positive))


def precision_curve(is_positive: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Rows of threshold, precision and recall, for each distinct score from the highest."""
    order = np.argsort(-scores)
    ranked, hits = scores[order], np.cumsum(is_positive[order])
    ends = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    return np.column_stack([ranked[ends], hits[ends] / (ends + 1), hits[ends] / hits[-1]])


def bootstrap(measure: Callable[[np.ndarray], float], is_positive: np.ndarray) -> Interval:
    """95%, over the cases of each label. `measure` is given the places of the cases that were drawn."""
    rng, groups = np.random.default_rng(0), [np.flatnonzero(is_positive == label) for label in (True, False)]
    draws = (np.concatenate([rng.choice(group, len(group)) for group in groups]) for _ in range(_DRAWS))
    low, high = np.percentile(list(map(measure, draws)), [2.5, 97.5])
    return float(low), float(high)


def wilson(hits: int, count: int) -> Interval:
    """95%, for a proportion. Unlike the bootstrap's, it has a width where there is no error."""
    middle = (hits + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * (hits * (count - hits) / count + _Z**2 / 4) ** 0.5 / (count + _Z**2)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)
