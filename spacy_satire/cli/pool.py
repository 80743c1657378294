"""Runs the worker on every core, and gives its records back in order, reading no further ahead than it must."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from importlib import import_module
from importlib.metadata import entry_points
from itertools import chain, islice
from multiprocessing import get_context, parent_process

from spacy_satire.files.article import MAX_CHARS, Article

from .task import HOST, Record, Task

BATCH_CHARS = 30_000  # the host is fastest when a batch's activations fit the processor's cache
_CHARS_A_DOC = 100  # the fixed cost of an article, as characters
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # saves starting threads that would only be told to idle
    # glibc would hand each batch's arrays back to the system, and fault them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}


def in_batches(articles: Iterable[Article]) -> Iterator[list[Article]]:
    batch: list[Article] = []
    size = 0
    for article in articles:
        batch.append(article)
        size += _CHARS_A_DOC + min(len(article.body), MAX_CHARS) + len(article.page or b"") // 20
        if size >= BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def process(task: Task, articles: Iterable[Article], processes: int) -> Iterator[tuple[Article, Record]]:
    for name, value in _ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    batches = in_batches(articles)
    first = list(islice(batches, processes))
    if len(first) <= 1:
        for batch in chain(first, batches):
            yield from zip(batch, _work(task, batch), strict=True)
        return
    # Not fork: this process may have threads, for the progress bar and for Arrow.
    pool = ProcessPoolExecutor(len(first), get_context("spawn"), _start_worker)
    try:
        sent = ((batch, pool.submit(_work, task, batch)) for batch in chain(first, batches))
        waiting: deque[tuple[list[Article], Future[list[Record]]]] = deque(islice(sent, 8 * processes))
        while waiting:
            batch, future = waiting.popleft()
            yield from zip(batch, future.result(), strict=True)
            waiting.extend(islice(sent, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def _work(task: Task, batch: list[Article]) -> list[Record]:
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


def _start_worker() -> None:
    def follow_parent() -> None:
        parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=follow_parent, daemon=True).start()  # a parent that is killed tells no one
