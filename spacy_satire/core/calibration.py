"""Margin -> probability, by Platt scaling, with the share of positives kept apart so that users can change it."""

from typing import NamedTuple

import numpy as np

# Satire is the rarer class in any feed, however a training set was balanced. This keeps a text with no
# evidence, which gets the prior, below the default threshold.
MAX_PRIOR = 0.4
# Tokens. Between these, the calibration goes over from that of a headline to that of an article.
_SHORT, _LONG = 10, 250
_FRAGMENT = 8  # tokens. Held-out texts are seldom shorter, so the curves say nothing of a menu item or a caption.


class Calibration(NamedTuple):
    """`slope * margin + offset` is the log-odds where half of all cases are positive.

    A few words give a margin that is less to be trusted, and nearer 0, so short texts may have a pair of their own.
    """

    slope: float = 2.0
    offset: float = 0.0
    prior: float = MAX_PRIOR
    short_slope: float | None = None
    short_offset: float | None = None
    fades_below: int = 1  # tokens, under which the evidence counts in proportion to the length

    def log_odds(self, margins: np.ndarray, lengths: np.ndarray | None = None) -> np.ndarray:
        """At even odds."""
        log_odds = self.slope * margins + self.offset
        if lengths is not None and self.short_slope is not None and self.short_offset is not None:
            log_odds += _shortness(lengths) * (self.short_slope * margins + self.short_offset - log_odds)
        if lengths is not None:
            log_odds *= np.minimum(lengths / self.fades_below, 1)
        return log_odds

    def probabilities(self, margins: np.ndarray, lengths: np.ndarray | None = None) -> np.ndarray:
        """At the prior. A margin of exactly 0 comes from a text with no evidence, which gets the prior itself."""
        return np.where(margins != 0, sigmoid(self.log_odds(margins, lengths) + _logit(self.prior)), self.prior)


def fit_calibration(margins: np.ndarray, is_positive: np.ndarray, lengths: np.ndarray | None = None) -> Calibration:
    """Fit to cases that the model was not trained on. Their share of positives becomes the prior.

    With `lengths`, give excerpts of the texts too, or being short will itself count as evidence.
    """
    n_positive = int(is_positive.sum())
    if not 0 < n_positive < len(margins):
        raise ValueError(
            f"Calibration needs both labels, but {n_positive} of {len(margins)} cases are positive. "
            "Put some of each in the development data."
        )
    share = n_positive / len(margins)
    blends = [np.ones(len(margins))] if lengths is None else [1 - _shortness(lengths), _shortness(lengths)]
    inputs = np.stack([column for blend in blends for column in (blend * margins, blend)], axis=1)
    has_evidence = margins != 0
    curves = _fit_logistic(inputs[has_evidence], is_positive[has_evidence])
    at_even_odds = [(slope, intercept - _logit(share)) for slope, intercept in curves]
    slope, offset = at_even_odds[0]
    calibration = Calibration(slope, offset, min(share, MAX_PRIOR))
    if lengths is None:
        return calibration
    short_slope, short_offset = at_even_odds[1]
    return calibration._replace(short_slope=short_slope, short_offset=short_offset, fades_below=_FRAGMENT)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


def _fit_logistic(inputs: np.ndarray, is_positive: np.ndarray) -> list[list[float]]:
    """A slope and an intercept for each pair of columns. A negative slope would turn the scores upside down."""
    from scipy.optimize import minimize  # here, because only training needs it

    # Softened targets keep the slope finite when the margins separate the classes.
    n_positive, n_negative = is_positive.sum(), (~is_positive).sum()
    targets = np.where(is_positive, (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2))

    n_curves = inputs.shape[1] // 2

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = inputs @ weights
        # The curves are drawn together, so that one with few cases of its own follows the other.
        apart = weights - np.tile(weights.reshape(n_curves, 2).mean(axis=0), n_curves)
        error = (np.logaddexp(0, logits) - targets * logits).sum() + apart @ apart
        return float(error), inputs.T @ (sigmoid(logits) - targets) + 2 * apart

    bounds = [(0, None), (None, None)] * n_curves
    return minimize(loss, np.array([1.0, 0.0] * n_curves), jac=True, bounds=bounds).x.reshape(-1, 2).tolist()


def _shortness(lengths: np.ndarray) -> np.ndarray:
    return np.log(_LONG / np.clip(lengths, _SHORT, _LONG)) / np.log(_LONG / _SHORT)


def _logit(probability: float) -> float:
    return float(np.log(probability / (1 - probability)))
