"""From text to answer, by the clock on the wall."""

import subprocess
import sys
import tempfile
from pathlib import Path

import spacy
import srsly

from scripts.data.texts import LabelledText
from scripts.report import Rows
from scripts.studies.satire.rivals import Margins, train_svm

from .clock import wall_seconds

_COMMAND = sys.executable, "-m", "spacy_satire.cli"
_SHARDS = 10


def run_command(command: str, texts: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        srsly.write_jsonl(Path(folder) / "in.jsonl", ({"text": text} for text in texts))
        args = [*_COMMAND, command, "in.jsonl", "--output", "out.jsonl", "--quiet"]
        return wall_seconds(lambda: subprocess.run(args, cwd=folder, check=True))


def run_filter(texts: list[str]) -> float:
    """On gzipped shards."""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{shard}.jsonl.gz" for shard in range(_SHARDS)]
        for shard, name in enumerate(names):
            srsly.write_gzip_jsonl(Path(folder, name), [{"text": text} for text in texts[shard::_SHARDS]])
        args = [*_COMMAND, "filter", *names, "--output", "kept", "--removed", "removed", "--quiet"]
        return wall_seconds(lambda: subprocess.run(args, cwd=folder, check=True))


def measure(inputs: dict[str, list[str]], rival: Margins) -> dict[str, Rows]:
    """Our commands' times include starting up and writing. The host's and the SVM's do not."""
    host, articles = spacy.load("en_core_web_sm"), inputs["articles"]
    svm = train_svm([LabelledText("", None, "", ("SATIRE", "REAL")[i % 2], text) for i, text in enumerate(articles)])
    rows: Rows = {}
    for kind, texts in inputs.items():
        times = {
            "spacy-satire score": run_command("score", texts),
            "DistilRoBERTa": wall_seconds(rival, texts),
            "en_core_web_sm alone": wall_seconds(host.pipe, texts),
            "TF-IDF SVM": wall_seconds(svm, texts),
        }
        if kind == "articles":
            times |= {f"spacy-satire {name}": run_command(name, texts) for name in ("explain", "quotes", "triggers")}
        print(f"Timed {len(texts)} {kind}", file=sys.stderr)
        for name, taken in times.items():
            rows.setdefault(name, {})[kind] = round(len(texts) / taken, 2)
    return {"texts a second": rows}
