"""Margin -> probability, by Platt scaling, with the share of satire kept apart so that users can change it."""

from typing import NamedTuple

import numpy as np

from spacy_presup.base.platt import fit_platt, sigmoid

from .potentials import Floats

# Satire is the rarer class in any feed, however a training set was balanced. This keeps a text with no
# evidence, which gets the prior, below the default threshold.
MAX_PRIOR = 0.4


class Calibration(NamedTuple):
    """`slope * margin + offset` is the log-odds of satire where half of all texts are satire."""

    slope: float = 2.0
    offset: float = 0.0
    prior: float = MAX_PRIOR

    def probabilities(self, margins: Floats) -> Floats:
        """A margin of exactly 0 comes from a text with no pattern, which gets the prior."""
        return np.where(margins != 0, sigmoid(self.slope * margins + self.offset + _logit(self.prior)), self.prior)


def fit_calibration(margins: Floats, is_satire: np.ndarray) -> Calibration:
    """Fit to texts that the model was not trained on. Their share of satire becomes the prior."""
    n_satire, share = int(is_satire.sum()), float(is_satire.mean()) if len(margins) else 0.0
    if not 0 < share < 1:
        raise ValueError(
            f"Calibration needs both kinds of text, but {n_satire} of {len(margins)} are satire. "
            "Put some of each in the development data."
        )
    slope, intercept = fit_platt(margins[margins != 0], is_satire[margins != 0])
    return Calibration(slope, intercept - _logit(share), min(share, MAX_PRIOR))


def _logit(p: float) -> float:
    return float(np.log(p / (1 - p)))
