"""A worker process's way in. spaCy is imported only here, so the process that reads and writes never waits for it."""

import gc
import sys
from importlib import import_module
from importlib.metadata import entry_points

from spacy_satire.files.article import Article
from spacy_satire.files.records import Record

from .task import HOST, Task


def work(task: Task, batch: list[Article]) -> list[Record]:
    if "thinc" not in sys.modules:
        _start_quickly(task)
    from .worker import worker_for

    return worker_for(task)(batch)


def _start_quickly(task: Task) -> None:
    gc.set_threshold(50_000)  # a graph is many small containers with no cycle, and the default scans for every 700
    # Thinc imports PyTorch wherever it is installed, which takes seconds, though the default host never uses it.
    plugins = (point.module for point in entry_points(group="spacy_factories"))
    if task.model == HOST and "torch" not in sys.modules and not any("transformers" in name for name in plugins):
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("thinc.api")
        finally:
            del sys.modules["torch"]
