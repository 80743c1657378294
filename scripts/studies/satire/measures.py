"""Measures of satire scores."""

import numpy as np
from sklearn.metrics import roc_auc_score

THRESHOLD = 0.5
BINS = 10


def weights_at(is_satire: np.ndarray, share: float | None) -> np.ndarray:
    """Weights that sum to 1, with `share` of it on the satire. None leaves the share as it is."""
    if share is None:
        return np.full(len(is_satire), 1 / len(is_satire))
    return np.where(is_satire, share / is_satire.sum(), (1 - share) / (~is_satire).sum())


def at_prior(scores: np.ndarray, old: float, new: float) -> np.ndarray:
    """The probabilities that another prior would have given."""
    satire, real = scores * new / old, (1 - scores) * (1 - new) / (1 - old)
    return satire / (satire + real)


def precision_recall_f1(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> list[float]:
    weights, flagged = weights_at(is_satire, share), scores >= THRESHOLD
    hits, found, wanted = (weights[rows].sum() for rows in (is_satire & flagged, flagged, is_satire))
    return [hits / found if found else 0.0, hits / wanted, 2 * hits / (found + wanted)]


def f1(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> float:
    return precision_recall_f1(is_satire, scores, share)[2]


def f1_interval(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> str:
    """95%, by the bootstrap over the articles of each label."""
    rng, groups = np.random.default_rng(0), [np.flatnonzero(is_satire == label) for label in (True, False)]
    draws = (np.concatenate([rng.choice(group, len(group)) for group in groups]) for _ in range(1000))
    return "{:.3f}–{:.3f}".format(*np.percentile([f1(is_satire[i], scores[i], share) for i in draws], [2.5, 97.5]))


def auc(is_satire: np.ndarray, scores: np.ndarray) -> float:
    return float(roc_auc_score(is_satire, scores))


def reliability(is_satire: np.ndarray, scores: np.ndarray, share: float | None) -> np.ndarray:
    """For each bin that holds a text: its weight, its mean score and its share of satire."""
    weights, bins = weights_at(is_satire, share), np.minimum(scores * BINS, BINS - 1).astype(int)
    mass, score, satire = (np.bincount(bins, weights * values)[np.unique(bins)] for values in (1, scores, is_satire))
    return np.stack([mass, score / mass, satire / mass])


def calibration_error(is_satire: np.ndarray, scores: np.ndarray, share: float | None) -> float:
    mass, score, satire = reliability(is_satire, scores, share)
    return float(mass @ np.abs(score - satire))
