"""Score trained classifiers on a corpus's test set, beside the baseline."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import typer

from spacy_satire.comsense.scorer import score_predictions

from ..report import report
from .baselines import read_docs, tfidf_svm

THRESHOLD = 0.5


def main(corpus: Path, output: Path, runs: list[Path]) -> None:
    """RUNS are folders that scripts.satire.train wrote."""
    docs, is_satire = read_docs(corpus / "test.spacy", spacy.blank("en").vocab)
    scores = {"TF-IDF SVM": tfidf_svm(corpus, [doc.text for doc in docs])}
    for run in runs:
        scores[run.name] = np.array([doc._.satire_score for doc in spacy.load(run / "model").pipe(docs)])

    systems = {name: measure(is_satire, own) for name, own in scores.items()}
    print(f"{len(docs)} test articles, {is_satire.sum()} of them satire")
    groups = [
        f"{doc.user_data['outlet']} ({'satire' if s else 'real'})" for doc, s in zip(docs, is_satire, strict=True)
    ]
    flagged = {
        group: {"articles": count}
        | {name: round(float((s >= THRESHOLD)[np.array(groups) == group].mean()), 3) for name, s in scores.items()}
        for group, count in Counter(groups).most_common()
        if count > 20 or group.endswith("(satire)")
    }
    report(output, {"system": systems, "share flagged": flagged})


def measure(is_satire: np.ndarray, scores: np.ndarray) -> dict[str, Any]:
    """The scorer's figures, with 95% bootstrap intervals over articles, and the calibration error in 10 bins."""
    result = score_predictions(is_satire, scores >= THRESHOLD, scores)
    samples = np.random.default_rng(0).integers(len(scores), size=(1000, len(scores)))
    resampled = [score_predictions(is_satire[i], scores[i] >= THRESHOLD, scores[i]) for i in samples]
    figures: dict[str, Any] = {key.removeprefix("satire_"): round(value or 0.0, 3) for key, value in result.items()}
    for key in "f", "auc":
        values = [value for row in resampled if (value := row[f"satire_{key}"]) is not None]
        figures[f"{key} 95%"] = np.percentile(values, [2.5, 97.5]).round(3).tolist()
    gaps = np.bincount(np.minimum(scores * 10, 9).astype(int), scores - is_satire)
    figures["ece"] = round(float(np.abs(gaps).sum() / len(scores)), 3)
    figures["real flagged"] = round(float((scores[~is_satire] >= THRESHOLD).mean()), 3)
    return figures


if __name__ == "__main__":
    typer.run(main)
