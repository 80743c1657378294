"""An evaluation as a page: its tables, and plots of what the scores mean."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from spacy_satire.core import measures

from .document import Page, fill, make_page
from .tables import tables_of

_POINTS = 400  # of a curve


class Plot(NamedTuple):
    """Both axes run from 0 to 1."""

    title: str
    x_name: str
    y_name: str
    lines: dict[str, np.ndarray]  # rows of x and y, by the class that colours them


def render_evaluation(figures: Mapping[str, Any], is_satire: np.ndarray, scores: np.ndarray) -> Page:
    first, *others = tables_of(figures)
    plots = _plots(is_satire, scores) if 0 < is_satire.sum() < len(is_satire) else []
    return make_page("Satire evaluation", fill("evaluation.html", first=first, others=others, plots=plots))


def _plots(is_satire: np.ndarray, scores: np.ndarray) -> list[Plot]:
    curve = measures.precision_curve(is_satire, scores)
    curve = curve[np.unique(np.linspace(0, len(curve) - 1, _POINTS).astype(int))]
    thresholds = np.linspace(0, 1, 101)

    def flagged(of_label: np.ndarray) -> np.ndarray:
        below = np.searchsorted(np.sort(scores[of_label]), thresholds)
        return np.column_stack([thresholds, 1 - below / of_label.sum()])

    reliability = {"ideal": np.array([[0, 0], [1, 1]]), "for": measures.reliability(is_satire, scores)[1:].T}
    by_label = {"for": flagged(is_satire), "against": flagged(~is_satire)}
    return [
        Plot("Precision against recall", "Recall", "Precision", {"for": curve[:, [2, 1]]}),
        Plot("Satire (orange) and sincere texts (blue)", "Threshold", "Share flagged", by_label),
        Plot("Calibration: the dashes are ideal", "Score", "Share that is satire", reliability),
    ]
