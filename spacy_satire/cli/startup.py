"""Loads the pipeline in a process that is ours to tune."""

import gc
import sys
from importlib import import_module
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from .stages import load
from .task import HOST, Task

if TYPE_CHECKING:
    from spacy.language import Language


def load_in_worker(task: Task) -> Language:
    if "thinc" not in sys.modules:
        _start_quickly(task)
    nlp = load(task)
    threadpool_limits(1)  # the processes already fill the cores. Loading may have brought in another BLAS.
    return nlp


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
