"""The readers, the report and training, on ordinary articles."""

import csv
import gzip
import tempfile
from html import escape
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training import Example
from threadpoolctl import threadpool_limits

from scripts.report import Rows
from spacy_satire import render
from spacy_satire.core.loading import load_trimmed
from spacy_satire.files.folders import list_files
from spacy_satire.files.pages import with_text
from spacy_satire.files.reader import Reader

from .clock import seconds

_PARSED = 40  # articles
_STEPS = 20


def _write_all(folder: Path, texts: list[str]) -> None:
    srsly.write_jsonl(folder / "a.jsonl", ({"text": text} for text in texts))
    (folder / "a.jsonl.gz").write_bytes(gzip.compress((folder / "a.jsonl").read_bytes()))
    with (folder / "a.csv").open("w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    book = openpyxl.Workbook()
    for text in "text", *texts:
        book.worksheets[0].append([text])
    book.save(folder / "a.xlsx")
    pq.write_table(pa.table({"text": texts}), folder / "a.parquet")
    DocBin(docs=spacy.blank("en").pipe(texts)).to_disk(folder / "a.spacy")
    for kind in "txt", "html":
        (folder / kind).mkdir()
    for i, text in enumerate(texts):
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
        (folder / "txt" / f"{i}.txt").write_text(text, "utf8")
        (folder / "html" / f"{i}.html").write_text(f"<html><body><article>{paragraphs}</article></body></html>", "utf8")


def _read(path: Path) -> list[str]:
    return [with_text(article).text for file in list_files([path]) for article in Reader().read(file)]


@threadpool_limits.wrap(limits=1)
def measure(texts: list[str]) -> dict[str, Rows]:
    with tempfile.TemporaryDirectory() as folder:
        _write_all(Path(folder), texts)
        paths = sorted(Path(folder).iterdir())
        times = {f"read {p.name.removeprefix('a.')}": min(seconds(_read, p) for _ in "12") / len(texts) for p in paths}

    docs: list = []
    times["parse, for training"] = seconds(
        docs.extend, load_trimmed("en_core_web_sm", lemmas=False).pipe(texts[:_PARSED])
    )
    times["parse, for training"] /= _PARSED
    examples = [Example.from_dict(doc, {"cats": {"SATIRE": float(i % 2)}}) for i, doc in enumerate(docs)]
    fresh = spacy.blank("en")
    fresh.add_pipe("comsense_classifier")
    times["features, encoder and screen, for training"] = seconds(fresh.initialize, lambda: examples) / _PARSED
    times["train, each time that it is drawn"] = seconds(map, fresh.update, [examples] * _STEPS) / (_STEPS * _PARSED)

    nlp = spacy.blank("en")
    for factory in "comsense_classifier", "adverb_trigger_detector":
        nlp.add_pipe(factory)
    times["render"] = seconds(map, render, list(nlp.pipe(docs))) / _PARSED
    return {"an article": {name: {"ms": round(1e3 * taken, 2)} for name, taken in times.items()}}
