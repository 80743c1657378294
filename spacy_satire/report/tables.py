"""An evaluation's figures as tables of words, for the terminal and for the page alike."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

NAMES = {
    "precision": "Precision: flagged texts that are satire",
    "recall": "Recall: satire that is flagged",
    "f1": "F1",
    "auc": "AUC",
    "sincere_flagged": "Sincere texts that are flagged",
    "calibration_error": "Calibration error",
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_words(figure: Mapping[str, float] | None) -> str:
    return "–" if figure is None else "{value:.3f} ({low:.3f} to {high:.3f})".format(**figure)


def tables_of(figures: Mapping[str, Any]) -> Iterator[Table]:
    title = f"{figures['texts']:,} texts, {figures['satire']:,} of them satire"
    yield Table(title, ["", "Value (95% interval)"], [[NAMES[key], in_words(figures[key])] for key in NAMES])
    yield _threshold_table(figures["for_precision"])
    if outlets := figures["outlets"]:
        rows = [
            [o["outlet"], f"{o['texts']:,}", f"{o['errors']:,}", in_words(o["recall"]), in_words(o["sincere_flagged"])]
            for o in outlets
        ]
        yield Table("By outlet", ["Outlet", "Texts", "Errors", "Satire flagged", "Sincere flagged"], rows)
    for key, title in ("false_alarms", "The worst false alarms"), ("misses", "The worst misses"):
        if errors := figures[key]:
            rows = [[f"{error['satire_score']:.3f}", str(error["id"]), error["opening"]] for error in errors]
            yield Table(title, ["Score", "Id", "Text"], rows)


def _threshold_table(found: Mapping[str, Any]) -> Table:
    title = f"For a precision of {found['wanted']:g} on these texts"
    if found["threshold"] is None:
        return Table(title, ["Threshold"], [["None reaches it."]])
    row = [f"--threshold {found['threshold']}", in_words(found["precision"]), in_words(found["recall"])]
    return Table(title, ["Threshold", "Precision", "Recall"], [row])
