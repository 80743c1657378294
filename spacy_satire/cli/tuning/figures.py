"""Labelled texts and their scores -> the figures that `evaluate` and `train` show."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_satire.core import measures
from spacy_satire.files.labels import Labelled

Figure = dict[str, float] | None  # its value, with the low and high ends of its 95% interval. None if it has none.

_WORST = 10  # errors of each kind
_OPENING = 200  # characters


@dataclass(frozen=True)
class Judged:
    rows: Sequence[Labelled]
    is_satire: np.ndarray
    scores: np.ndarray
    flagged: np.ndarray

    @classmethod
    def of(cls, rows: Sequence[Labelled], scores: Sequence[float], flagged: Sequence[bool]) -> Judged:
        is_satire = np.array([row.is_satire for row in rows], dtype=bool)
        return cls(rows, is_satire, np.array(scores, dtype=float), np.array(flagged, dtype=bool))

    @property
    def has_both_labels(self) -> bool:
        return 0 < self.is_satire.sum() < len(self.is_satire)

    def f1(self, drawn: np.ndarray) -> float:
        return measures.precision_recall_f1(self.is_satire[drawn], self.flagged[drawn])[2]

    def auc(self, drawn: np.ndarray) -> float:
        return measures.auc(self.is_satire[drawn], self.scores[drawn])

    def calibration_error(self, drawn: np.ndarray) -> float:
        return measures.calibration_error(self.is_satire[drawn], self.scores[drawn])


def evaluate(judged: Judged, wanted_precision: float) -> dict[str, Any]:
    return {
        "texts": len(judged.rows),
        "satire": int(judged.is_satire.sum()),
        **overall(judged),
        "for_precision": _threshold_for(judged, wanted_precision),
        "outlets": _by_outlet(judged),
        "false_alarms": _worst(judged, judged.flagged & ~judged.is_satire),
        "misses": _worst(judged, judged.is_satire & ~judged.flagged),
    }


def overall(judged: Judged) -> dict[str, Figure]:
    def resampled(measure: Callable[[np.ndarray], float]) -> Figure:
        return bootstrapped(measure, judged.is_satire) if judged.has_both_labels else None

    return {
        "precision": _share(judged.is_satire[judged.flagged]),
        "recall": _share(judged.flagged[judged.is_satire]),
        "f1": resampled(judged.f1),
        "auc": resampled(judged.auc),
        "sincere_flagged": _share(judged.flagged[~judged.is_satire]),
        "calibration_error": resampled(judged.calibration_error),
    }


def bootstrapped(measure: Callable[[np.ndarray], float], is_satire: np.ndarray) -> dict[str, float]:
    low, high = measures.bootstrap(measure, is_satire)
    return {"value": measure(np.arange(len(is_satire))), "low": low, "high": high}


def _share(cases: np.ndarray) -> Figure:
    if not len(cases):
        return None
    low, high = measures.wilson(int(cases.sum()), len(cases))
    return {"value": float(cases.mean()), "low": low, "high": high}


def _threshold_for(judged: Judged, wanted: float) -> dict[str, Any]:
    """The one that finds the most satire at that precision or better, and of those the strictest."""
    curve = measures.precision_curve(judged.is_satire, judged.scores) if judged.has_both_labels else np.zeros((0, 3))
    good = curve[curve[:, 1] >= wanted]
    if not len(good):
        return {"wanted": wanted, "threshold": None, "precision": None, "recall": None}
    lowest_flagged = float(good[good[:, 2].argmax(), 0])
    flagged = judged.scores >= lowest_flagged
    return {
        "wanted": wanted,
        "threshold": _short_number_between(judged.scores[~flagged].max(initial=0), lowest_flagged),
        "precision": _share(judged.is_satire[flagged]),
        "recall": _share(flagged[judged.is_satire]),
    }


def _short_number_between(low: float, high: float) -> float:
    """Above `low`, and at most `high`, so that what is printed can be typed and flags the same texts."""
    middles = (round(float(low + high) / 2, digits) for digits in range(2, 17))
    return next((middle for middle in middles if low < middle <= high), high)


def _by_outlet(judged: Judged) -> list[dict[str, Any]]:
    """Those with the most errors first."""
    places: dict[str, list[int]] = {}
    for i, row in enumerate(judged.rows):
        if row.outlet:
            places.setdefault(row.outlet, []).append(i)
    outlets: list[dict[str, Any]] = []
    for outlet, own in places.items():
        is_satire, flagged = judged.is_satire[own], judged.flagged[own]
        counts = {"texts": len(own), "satire": int(is_satire.sum()), "errors": int((is_satire != flagged).sum())}
        rates = {"recall": _share(flagged[is_satire]), "sincere_flagged": _share(flagged[~is_satire])}
        outlets.append({"outlet": outlet, **counts, **rates})
    return sorted(outlets, key=lambda row: (-row["errors"], -row["texts"], row["outlet"]))


def _worst(judged: Judged, is_wrong: np.ndarray) -> list[dict[str, Any]]:
    wrong = sorted(np.flatnonzero(is_wrong).tolist(), key=lambda i: -abs(judged.scores[i] - judged.is_satire[i]))
    return [
        {
            "id": judged.rows[i].article.id,
            "outlet": judged.rows[i].outlet,
            "satire_score": float(judged.scores[i]),
            "opening": textwrap.shorten(judged.rows[i].article.text[: 2 * _OPENING], _OPENING, placeholder=" …"),
        }
        for i in wrong[:_WORST]
    ]
