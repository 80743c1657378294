"""Measures of satire scores, at the default threshold."""

import numpy as np

from spacy_satire.core import measures

THRESHOLD = 0.5


def at_prior(scores: np.ndarray, old: float, new: float) -> np.ndarray:
    """The probabilities that another prior would have given."""
    satire, real = scores * new / old, (1 - scores) * (1 - new) / (1 - old)
    return satire / (satire + real)


def precision_recall_f1(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> list[float]:
    return measures.precision_recall_f1(is_satire, scores >= THRESHOLD, share)


def f1(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> float:
    return precision_recall_f1(is_satire, scores, share)[2]


def f1_interval(is_satire: np.ndarray, scores: np.ndarray, share: float | None = None) -> str:
    return "{:.3f}–{:.3f}".format(*measures.bootstrap(lambda i: f1(is_satire[i], scores[i], share), is_satire))
