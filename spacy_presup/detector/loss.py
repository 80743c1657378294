"""The two heads: whether a trigger is licensed, and which adverb fits."""

from collections.abc import Sequence

import numpy as np

from spacy_satire.core.calibration import sigmoid

NEGATIVE = -1  # in place of an adverb's number
_ADVERB_WEIGHT = 0.5


def count_outputs(adverbs: Sequence[str]) -> int:
    return 1 + len(adverbs)


def probabilities(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of a trigger; and of each adverb, given a trigger. A model with one head has no columns of adverbs."""
    adverbs = np.exp(logits[:, 1:] - logits[:, 1:].max(axis=1, keepdims=True, initial=-np.inf))
    return sigmoid(logits[:, 0]), adverbs / adverbs.sum(axis=1, keepdims=True)


def cross_entropy(logits: np.ndarray, labels: np.ndarray, negative_weight: float) -> tuple[float, np.ndarray]:
    """The mean loss and its gradient. `negative_weight` evens the odds, and only positives teach the second head."""
    trigger, adverbs = probabilities(logits)
    positives = np.flatnonzero(labels != NEGATIVE)
    is_positive = labels != NEGATIVE
    weights = np.where(is_positive, 1.0, negative_weight)
    loss = weights @ np.logaddexp(0, np.where(is_positive, -logits[:, 0], logits[:, 0]))
    gradient = np.zeros_like(logits)
    gradient[:, 0] = weights * (trigger - is_positive)
    if adverbs.size:
        loss -= _ADVERB_WEIGHT * np.log(adverbs[positives, labels[positives]] + 1e-12).sum()
        gradient[positives, 1:] = _ADVERB_WEIGHT * (adverbs[positives] - np.eye(adverbs.shape[1])[labels[positives]])
    return float(loss / len(labels)), gradient / len(labels)
