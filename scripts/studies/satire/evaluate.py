"""Measure systems on outlets that they have never seen, from the margins that scripts.train.compare stored."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import typer

from scripts.data.datasets import HYPERPARTISAN
from scripts.report import Rows, report
from scripts.studies.plots import plot_reliability
from scripts.train.compare import Margins, calibrate, pool_parts, read_margins
from scripts.train.systems import PRIOR
from scripts.train.texts import Corpus, LabelledText, folds_of, labels_of, read_corpus
from spacy_satire.core.calibration import Calibration

from . import measures


@dataclass
class Scored:
    """One system's scores, calibrated on the folds alone."""

    corpus: Corpus
    margins: Margins

    def __call__(self, *parts: str, prior: float = PRIOR) -> tuple[np.ndarray, np.ndarray]:
        """Which texts of these parts are satire, and their scores."""
        calibration = self.for_quotes if parts[0].endswith(".quotes") else self.for_articles
        margins, lengths, is_satire = pool_parts(self.corpus, self.margins, list(parts))
        return is_satire, calibration._replace(prior=prior).probabilities(margins, lengths)

    @cached_property
    def for_articles(self) -> Calibration:
        return calibrate(self.corpus, self.margins, folds_of(self.corpus))

    @cached_property
    def for_quotes(self) -> Calibration:
        return calibrate(self.corpus, self.margins, folds_of(self.corpus), quotes=True)

    def flagged(self, kind: str, *parts: str) -> float:
        is_kind = np.array([kind_of(sample) == kind for part in parts for sample in self.corpus[part]])
        return float((self(*parts)[1][is_kind] >= measures.THRESHOLD).mean())


def kind_of(sample: LabelledText) -> str:
    if sample.is_satire:
        return "satire"
    if sample.outlet in HYPERPARTISAN:
        return "hyperpartisan"
    return "odd" if sample.id.startswith("onion_or_not") else "ordinary"


def main(corpus: Path, runs: Path, output: Path, plot: Path | None = None) -> None:
    """Every system in RUNS is measured on the folds, and on the test set if it was run there."""
    samples = read_corpus(corpus)
    systems = {run.name: Scored(samples, read_margins(run)[0]) for run in sorted(runs.iterdir())}
    tested = {name: scored for name, scored in systems.items() if "test" in scored.margins}
    tables: dict[str, Rows] = {"folds": {name: _on_folds(scored) for name, scored in systems.items()}}
    measurers = {"test": _on_test, "checks": _checks, "short": _short, "priors": _priors, "shift": _shifts}
    for title, measure in (measurers | {"flagged": _by_outlet}).items():
        if title == "test" or "check-opening" in samples:
            by_system = {name: measure(scored) for name, scored in tested.items()}
            tables[title] = {
                key: {n: row[key] for n, row in by_system.items()} for key in next(iter(by_system.values()))
            }
    report(output, tables)
    if plot:
        curves = {name: measures.reliability(*scored("test", prior=0.5), 0.5) for name, scored in tested.items()}
        plot_reliability(curves, plot)


def _on_folds(scored: Scored) -> dict[str, Any]:
    folds = folds_of(scored.corpus)
    row = {
        "AUC": measures.auc(*scored(*folds)),
        "F1, balanced": measures.f1(*scored(*folds), 0.5),
        "ordinary flagged": scored.flagged("ordinary", *folds),
        "openings, AUC": measures.auc(*scored(*(f"{fold}.openings" for fold in folds))),
    }
    quotes = [f"{fold}.quotes" for fold in folds]
    if len({sample.is_satire for part in quotes for sample in scored.corpus[part]}) == 2:
        row["quotes, AUC"] = measures.auc(*scored(*quotes))
    return row


def _on_test(scored: Scored) -> dict[str, Any]:
    is_satire, scores = scored("test")
    return {
        "F1, balanced": measures.f1(is_satire, scores, 0.5),
        "its 95% interval": measures.f1_interval(is_satire, scores, 0.5),
        "AUC": measures.auc(is_satire, scores),
        "satire flagged": scored.flagged("satire", "test"),
    }


def _checks(scored: Scored) -> dict[str, Any]:
    return {
        "ordinary flagged": scored.flagged("ordinary", "test", "check-ordinary"),
        "odd but true flagged": scored.flagged("odd", "test"),
        "hyperpartisan flagged": scored.flagged("hyperpartisan", "test"),
        "against false stories, AUC": measures.auc(*scored("check-false")),
        "first 120 words, F1": measures.f1(*scored("check-opening"), 0.5),
        "first 120 words, AUC": measures.auc(*scored("check-opening")),
        "SD'09 test, AUC": measures.auc(*scored("check-sd09")),
    }


def _short(scored: Scored) -> dict[str, Any]:
    return {
        "ordinary first sentences flagged": scored.flagged("ordinary", "check-sentence"),
        "ordinary headlines flagged": scored.flagged("ordinary", "check-title"),
        **{
            f"{name} headlines, accuracy at prior {prior}": measures.accuracy(*scored(part, prior=prior), 0.5)
            for name, part in (("unseen outlets'", "check-title"), ("Onion and HuffPost", "check-headlines"))
            for prior in (PRIOR, 0.5)
        },
        "single quotes, AUC": measures.auc(*scored("test.quotes")),
        "single quotes, calibration error": measures.calibration_error(*scored("test.quotes", prior=0.5), 0.5),
    }


def _priors(scored: Scored) -> dict[str, Any]:
    row = {"calibration error, default prior, balanced": measures.calibration_error(*scored("test"), 0.5)}
    for share in 0.5, 0.1, 0.01:
        for name, prior in ("set", share), ("default", PRIOR):
            is_satire, scores = scored("test", "check-ordinary", prior=prior)
            precision, recall, _ = measures.precision_recall_f1(is_satire, scores, share)
            row |= {f"{share:.0%}, prior {name}: precision": precision, f"{share:.0%}, prior {name}: recall": recall}
        row[f"{share:.0%}, prior set: calibration error"] = measures.calibration_error(
            *scored("test", prior=share), share
        )
    return row


def _shifts(scored: Scored) -> dict[str, Any]:
    """The mean change of the score, on as much satire as real news."""
    plain = dict(zip((sample.id for sample in scored.corpus["test"]), scored("test")[1], strict=True))
    return {
        part.removeprefix("style-"): float(np.abs(scored(part)[1] - [plain[s.id] for s in samples]).mean())
        for part, samples in scored.corpus.items()
        if part.startswith("style-")
    }


def _by_outlet(scored: Scored) -> dict[str, Any]:
    parts = [*folds_of(scored.corpus), "test"]
    samples = [(part, sample) for part in parts for sample in scored.corpus[part]]
    names = np.array([f"{sample.outlet} ({kind_of(sample)}, {part})" for part, sample in samples])
    is_satire, flagged = labels_of(s for _, s in samples), scored(*parts)[1] >= measures.THRESHOLD
    return {
        f"{name}, {count}": float(flagged[names == name].mean())
        for name, count in Counter(names.tolist()).most_common()
        if count > 50 or is_satire[names == name].any()
    }


if __name__ == "__main__":
    typer.run(main)
