"""Margin -> probability, by Platt scaling, with the share of satire kept apart so that users can change it."""

from typing import NamedTuple

import numpy as np

from spacy_satire.comsense.inference.potentials import Floats

from .platt import fit_logistic, sigmoid

# Satire is the rarer class in any feed, however a training set was balanced. This keeps a text with no
# evidence, which gets the prior, below the default threshold.
MAX_PRIOR = 0.4
# Tokens. Between these, the calibration goes over from that of a headline to that of an article.
_SHORT, _LONG = 10, 250


class Calibration(NamedTuple):
    """`slope * margin + offset` is the log-odds of satire where half of all texts are satire.

    A few words give a margin that is less to be trusted, and nearer 0, so short texts have a pair of their own.
    """

    slope: float = 2.0
    offset: float = 0.0
    prior: float = MAX_PRIOR
    short_slope: float | None = None
    short_offset: float | None = None

    def probabilities(self, margins: Floats, lengths: np.ndarray) -> Floats:
        """A margin of exactly 0 comes from a text with no pattern, which gets the prior."""
        log_odds = self.slope * margins + self.offset
        if self.short_slope is not None and self.short_offset is not None:
            log_odds += _shortness(lengths) * (self.short_slope * margins + self.short_offset - log_odds)
        return np.where(margins != 0, sigmoid(log_odds + _logit(self.prior)), self.prior)


def fit_calibration(margins: Floats, lengths: np.ndarray, is_satire: np.ndarray) -> Calibration:
    """Fit to texts that the model was not trained on. Their share of satire becomes the prior.

    Give excerpts of the texts too, or being short will itself count as evidence.
    """
    n_satire, share = int(is_satire.sum()), float(is_satire.mean()) if len(margins) else 0.0
    if not 0 < share < 1:
        raise ValueError(
            f"Calibration needs both kinds of text, but {n_satire} of {len(margins)} are satire. "
            "Put some of each in the development data."
        )
    short = _shortness(lengths)
    inputs = np.stack([(1 - short) * margins, 1 - short, short * margins, short], axis=1)
    slope, intercept, short_slope, short_intercept = fit_logistic(inputs[margins != 0], is_satire[margins != 0])
    odds = _logit(share)
    return Calibration(slope, intercept - odds, min(share, MAX_PRIOR), short_slope, short_intercept - odds)


def _shortness(lengths: np.ndarray) -> np.ndarray:
    return np.log(_LONG / np.clip(lengths, _SHORT, _LONG)) / np.log(_LONG / _SHORT)


def _logit(p: float) -> float:
    return float(np.log(p / (1 - p)))
