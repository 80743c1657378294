"""From text to answer, by the clock on the wall."""

import subprocess
import sys
import tempfile
from pathlib import Path

import spacy
import srsly
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from scripts.report import Rows
from spacy_satire.core.cores import available_cores

from .clock import wall_seconds
from .rivals import distilroberta


def run_command(command: str, texts: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        srsly.write_jsonl(Path(folder) / "in.jsonl", ({"text": text} for text in texts))
        args = [sys.executable, "-m", "spacy_satire.cli", command, "in.jsonl", "--output", "out.jsonl", "--quiet"]
        return wall_seconds(lambda: subprocess.run(args, cwd=folder, check=True))


def measure(inputs: dict[str, list[str]]) -> dict[str, Rows]:
    """Our commands' times include starting up and writing. The others' do not."""
    host, roberta, articles = spacy.load("en_core_web_sm"), distilroberta(available_cores()), inputs["articles"]
    svm = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LinearSVC())
    svm.fit(articles, [i % 2 for i in range(len(articles))])
    rows: Rows = {}
    for kind, texts in inputs.items():
        times = {
            "spacy-satire score": run_command("score", texts),
            "DistilRoBERTa": wall_seconds(roberta, texts),
            "en_core_web_sm alone": wall_seconds(host.pipe, texts),
            "TF-IDF SVM": wall_seconds(svm.decision_function, texts),
        }
        if kind == "articles":
            times |= {f"spacy-satire {name}": run_command(name, texts) for name in ("explain", "quotes", "triggers")}
        print(f"Timed {len(texts)} {kind}", file=sys.stderr)
        for name, taken in times.items():
            rows.setdefault(name, {})[kind] = round(len(texts) / taken, 2)
    return {"texts a second": rows}
