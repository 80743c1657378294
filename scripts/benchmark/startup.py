"""What we cost a new process."""

import json
import subprocess
import sys

import numpy as np

from scripts.report import Rows

# Our entry points are all that `spacy.blank` loads of us.
_BLANK = (
    """
import spacy
from importlib.metadata import entry_points
ours = [point for point in entry_points(group="spacy_factories") if point.dist.name == "spacy-satire"]
""",
    "for point in ours: point.load()",
)
_ADD = """
import spacy
nlp = spacy.load("en_core_web_sm")
nlp("Anna left.")
""", """
for name in "nrg_builder", "comsense_classifier", "presupposition_finder", "adverb_trigger_detector":
    nlp.add_pipe(name)
nlp('"I lost again," Anna said.')
"""  # fmt: skip


def _cost(setup: str, work: str) -> dict[str, int]:
    now = "time.perf_counter(), psutil.Process().memory_info().rss"
    code = f"import time, psutil\n{setup}\nbefore = {now}\n{work}\nprint([*before, {now}])"
    runs = np.array([json.loads(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)])
    seconds, memory = np.median(runs[:, 2:] - runs[:, :2], axis=0)
    return {"ms": round(1e3 * seconds), "MB": round(memory / 1e6)}


def measure() -> dict[str, Rows]:
    return {"start-up": {"added to spacy.blank": _cost(*_BLANK), "adding and first using all four": _cost(*_ADD)}}
