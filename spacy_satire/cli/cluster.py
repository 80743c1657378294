"""Runs the worker on Ray Data. Only this module knows Ray."""

import logging
import os
import pickle
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path
from sys import stderr
from typing import Any

from spacy_satire.files.reader import Reader

from .pool import in_batches
from .task import Record, Task, UsageError

# Rows cross Ray as pickles of our own making, since Arrow would force one type on each of the user's columns.
Row = dict[str, Any]


def process(
    task: Task, reader: Reader, files: list[tuple[Path, int]], address: str, processes: int | None
) -> Iterator[tuple[int, Record]]:
    """Each article's checksum and record, in order. Each file comes with how many of its articles to pass over."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address == "local":
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # despite its name, this is what keeps Ray on loopback
    try:
        import ray.data
    except ImportError as error:
        raise UsageError("--ray needs Ray. Install spacy-satire with its extra [ray].") from error

    from .worker import load_pipeline

    load_pipeline(task)  # if it cannot be loaded, say so now, and not from every actor
    with redirect_stdout(stderr):
        own: dict[str, Any] = {"num_cpus": processes, "include_dashboard": False} if address == "local" else {}
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR, **own)
    try:
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        context.target_max_block_size = 2**17  # a few seconds of work, so that one large file feeds every actor
        actors = processes or int(ray.cluster_resources()["CPU"])
        items = [{"job": pickle.dumps((reader, path, Path.cwd(), skipped))} for path, skipped in files]
        records = (
            ray.data.from_items(items)
            .flat_map(_read, num_cpus=0.01)
            # Fractions of a core leave room for the reading, which the actors would otherwise starve.
            .map(_Actor, fn_constructor_args=(task,), compute=ray.data.ActorPoolStrategy(size=actors), num_cpus=0.9)
        )
        for row in records.iter_rows():
            yield from pickle.loads(row["records"])
    finally:
        ray.shutdown()


def _read(row: Row) -> Iterator[Row]:
    reader, path, folder, skipped = pickle.loads(row["job"])
    for batch in in_batches(islice(reader.read(path, folder), skipped, None)):
        yield {"articles": pickle.dumps(batch)}


class _Actor:
    def __init__(self, task: Task) -> None:
        from .worker import Worker

        self.worker = Worker(task)

    def __call__(self, row: Row) -> Row:
        articles = pickle.loads(row["articles"])
        return {"records": pickle.dumps(list(zip([a.checksum for a in articles], self.worker(articles), strict=True)))}
