"""The paper's Tables 1 and 3 and its Figure 4, from the margins that compare.py stored for SD'09."""

from pathlib import Path
from typing import Any

import numpy as np
import typer

from scripts.report import Rows, report
from scripts.studies.plots import plot_sweep
from spacy_satire.core.measures import auc

from . import measures
from .compare import calibrate, pool_parts, read_margins
from .texts import Corpus, as_dist, folds_of, labels_of, read_corpus

TESTS = {"in domain": "test", "out of domain": "check-onion-cnn"}
PAPER = {
    "SD": {
        "allpos": (0.118, 0.214),
        "conv": (0.614, 0.452),
        "lex-u": (0.790, 0.394),
        "svm": (0.775, 0.356),
        "narrlex": (0.630, 0.330),
        "comsense-q": (0.808, 0.438),
        "comsense-f": (0.770, 0.496),
    },
    "DIST": {"allpos": (0.198, 0.268), "lex-u": (0.561, 0.363), "comsense-q": (0.622, 0.469)},
}


def main(corpus: Path, sd_runs: Path, dist_runs: Path, output: Path, plot: Path) -> None:
    samples = read_corpus(corpus)
    tables: dict[str, Rows] = {}
    sweep: dict[str, dict[tuple[int, int], float]] = {test: {} for test in TESTS}
    for task, texts, runs in ("SD", samples, sd_runs), ("DIST", as_dist(samples), dist_runs):
        labels = {test: labels_of(texts[part]) for test, part in TESTS.items()}
        rows: Rows = {"allpos": {test: measures.f1(y, np.ones(len(y))) for test, y in labels.items()}}
        for run in sorted(runs.iterdir()):
            results = {test: _measure(texts, run, part) for test, part in TESTS.items()}
            if run.name.startswith("sweep"):
                entities, quotes = map(int, run.name.split("-")[1:])
                for test, result in results.items():
                    sweep[test][entities, quotes] = float(result[:, 0].mean())
            rows[run.name] = {
                key: value for test, by_seed in results.items() for key, value in _summary(test, by_seed).items()
            }
        for name, figures in PAPER[task].items():
            rows.setdefault(name, {}).update(zip(("paper, in", "paper, out"), figures, strict=True))
        tables[task] = rows
    report(output, tables)
    plot_sweep(sweep, plot)


def _measure(corpus: Corpus, run: Path, part: str) -> np.ndarray:
    """F1 and AUC for each seed."""
    results = []
    for margins in read_margins(run):
        pooled, lengths, is_satire = pool_parts(corpus, margins, [part])
        scores = calibrate(corpus, margins, folds_of(corpus)).probabilities(pooled, lengths)
        results.append((measures.f1(is_satire, scores), auc(is_satire, scores)))
    return np.array(results)


def _summary(test: str, results: np.ndarray) -> dict[str, Any]:
    spread = f" ± {results[:, 0].std(ddof=1):.3f}" if len(results) > 1 else ""
    return {test: f"{results[:, 0].mean():.3f}{spread}", f"{test}, AUC": float(results[:, 1].mean())}


if __name__ == "__main__":
    typer.run(main)
