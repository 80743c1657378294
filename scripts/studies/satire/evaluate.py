"""Measure a classifier at its default settings, beside its rivals, on outlets that none of them has seen."""

from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import typer

from scripts.data.texts import read_texts
from scripts.report import Rows, report
from scripts.studies.plots import plot_reliability
from spacy_satire.core.measures import auc, calibration_error, reliability

from . import measures, rivals
from .measures import THRESHOLD
from .scored import Result, Scored, System, annotate, calibrated

Row = dict[str, Any]

_HARD = ("partisan", "gossip")
_SHORT = {"opening": "first 120 words", "snippet": "first 45 words", "sentence": "first sentence", "title": "headline"}


def main(
    corpus: Path, output: Path, model: Path | None = None, rival: Path | None = None, plot: Path | None = None
) -> None:
    """By default it measures the bundled weights. --rival is a folder that holds an exported DistilRoBERTa."""
    nlp = spacy.blank("en")
    classifier: Any = nlp.add_pipe("comsense_classifier", source=spacy.load(model) if model else None)
    prior = classifier.calibration.prior
    results = cache(partial(annotate, nlp, corpus))
    systems: dict[str, System] = {
        "ours": lambda part: Scored(read_texts(corpus, part), np.array([result.score for result in results(part)])),
        "SVM": calibrated(rivals.train_svm(read_texts(corpus, "train", "extra")), corpus, prior),
    }
    if rival:
        systems["DistilRoBERTa"] = calibrated(rivals.load_distilroberta(rival), corpus, prior)

    measurers = {"test": _on_test, "flagged, by genre": _by_genre, "flagged, by outlet": _by_outlet}
    if (corpus / "check-opening.jsonl").exists():
        measurers |= {"short texts": _short, "priors": partial(_priors, prior), "style": partial(_shifts, corpus)}
    tables: dict[str, Rows] = {}
    for title, measure in measurers.items():
        by_system = {name: measure(system) for name, system in systems.items()}
        tables[title] = {key: {name: row[key] for name, row in by_system.items()} for key in by_system["ours"]}

    test = systems["ours"]("test")
    classifier.screen = False
    tables["stages"] = _stages(test, results("test"), annotate(nlp, corpus, "test"))
    report(output, tables)
    if plot:
        at_even_odds = {name: measures.at_prior(system("test").scores, prior, 0.5) for name, system in systems.items()}
        plot_reliability({name: reliability(test.is_satire, s, 0.5) for name, s in at_even_odds.items()}, plot)


def _on_test(system: System) -> Row:
    test = system("test")
    row: Row = {"AUC, against all": auc(test.is_satire, test.scores), "satire found": _flagged(test, "satire")}
    news = test.where("satire", "news")
    row["against news, F1"] = measures.f1(news.is_satire, news.scores, 0.5)
    row["its 95% interval"] = measures.f1_interval(news.is_satire, news.scores, 0.5)
    for name, genres in ("news", ("news",)), ("hoaxes", ("hoax",)), ("partisan and gossip", _HARD):
        against = test.where("satire", *genres)
        if not against.is_satire.all():
            row[f"against {name}, AUC"] = auc(against.is_satire, against.scores)
            row[f"{name} flagged"] = _flagged(test, *genres)
    return row


def _flagged(scored: Scored, *genres: str) -> float:
    return float((scored.where(*genres).scores >= THRESHOLD).mean())


def _by_genre(system: System) -> Row:
    test = system("test")
    counts = Counter(text.genre for text in test.texts)
    return {f"{genre} ({count} texts)": _flagged(test, genre) for genre, count in counts.most_common()}


def _by_outlet(system: System) -> Row:
    test = system("test")
    names = np.array([f"{text.outlet}, {text.genre}" for text in test.texts])
    return {
        f"{name} ({count} texts)": float((test.scores[names == name] >= THRESHOLD).mean())
        for name, count in Counter(names.tolist()).most_common()
        if count >= 20
    }


def _short(system: System) -> Row:
    row = {}
    for part, name in _SHORT.items():
        short = system(f"check-{part}")
        row[f"{name}, F1"] = measures.f1(short.is_satire, short.scores, 0.5)
        row[f"{name}, AUC"] = auc(short.is_satire, short.scores)
        row[f"{name}, news flagged"] = _flagged(short, "news")
    return row


def _priors(default: float, system: System) -> Row:
    """The test set, weighted to each share of satire."""
    test = system("test")
    row: Row = {}
    for share in 0.5, default, 0.02:
        scores = measures.at_prior(test.scores, default, share)
        for name, at_prior in ("left alone", test.scores), ("set to match", scores):
            precision, recall, _ = measures.precision_recall_f1(test.is_satire, at_prior, share)
            setting = f"{share:.0%} satire, prior {name}"
            row |= {f"{setting}: precision": precision, f"{setting}: recall": recall}
        row[f"{setting}: calibration error"] = calibration_error(test.is_satire, scores, share)
    return row


def _shifts(corpus: Path, system: System) -> Row:
    """The mean change of the score, on as much satire as sincere news."""
    test, row = system("test"), {}
    plain = {text.id: score for text, score in zip(test.texts, test.scores, strict=True)}
    for path in sorted(corpus.glob("style-*.jsonl")):
        restyled = system(path.stem)
        changes = restyled.scores - [plain[text.id] for text in restyled.texts]
        row[path.stem.removeprefix("style-")] = float(np.abs(changes).mean())
    return row


def _stages(test: Scored, results: list[Result], unscreened: list[Result]) -> Rows:
    """What the screen passes on and what it loses, and the quotes' own scores."""
    is_passed = Scored(test.texts, np.array([float(result.stage == "comsense") for result in results]))
    rows: Rows = {
        f"{genre} passed": {"ours": float(is_passed.where(genre).scores.mean())}
        for genre in sorted({text.genre for text in test.texts})
    }
    would_flag = test.is_satire & (np.array([result.score for result in unscreened]) >= THRESHOLD)
    lost = would_flag & (test.scores < THRESHOLD)
    rows["satire that the second stage flags, lost"] = {"ours": f"{lost.sum()} of {would_flag.sum()}"}
    quote_labels = np.repeat(test.is_satire, [len(result.quote_scores) for result in results])
    if len(set(quote_labels)) == 2:
        quote_scores = np.array([score for result in results for score in result.quote_scores])
        rows["a quote and its speaker alone, AUC"] = {"ours": auc(quote_labels, quote_scores)}
    return rows


if __name__ == "__main__":
    typer.run(main)
