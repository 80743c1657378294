"""Fits the classifier's calibrations to held-out texts."""

from collections.abc import Callable, Sequence

import numpy as np

from spacy_satire.comsense.features.instance import Instance, lengths_of
from spacy_satire.core.calibration import Calibration, fit_calibration

from .excerpts import openings

MIN_QUOTES = 20  # of each label, for quotes to get a calibration of their own

Margins = Callable[[Sequence[Instance]], np.ndarray]


def calibrate_articles(margins: Margins, instances: Sequence[Instance], is_satire: np.ndarray) -> Calibration:
    return _fit(margins, [[instance, *openings(instance)] for instance in instances], is_satire)


def calibrate_quotes(margins: Margins, instances: Sequence[Instance], is_satire: np.ndarray) -> Calibration | None:
    quotes = [instance.attributed_quotes or () for instance in instances]
    if np.bincount(is_satire, weights=list(map(len, quotes)), minlength=2).min() < MIN_QUOTES:
        return None
    return _fit(margins, quotes, is_satire)


def _fit(margins: Margins, parts_by_text: Sequence[Sequence[Instance]], is_satire: np.ndarray) -> Calibration:
    """Every part takes the label of its text."""
    parts = [part for of_text in parts_by_text for part in of_text]
    return fit_calibration(margins(parts), np.repeat(is_satire, list(map(len, parts_by_text))), lengths_of(parts))
