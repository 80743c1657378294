"""Shares the articles among the workers, and gives the records back in order, reading little further ahead."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, Self

from spacy_satire.files.article import Article
from spacy_satire.files.records import Record

from .task import Task

BATCH_CHARS = 30_000  # the host is fastest when a batch's activations fit the processor's cache
_CHARS_A_DOC = 100  # the fixed cost of an article, as characters
_BATCHES_AHEAD = 8  # for each worker
_TRIES_ALONE = 2  # one death may be no fault of the article's
_KILLS = "it killed its worker each time, perhaps for lack of memory. Split it, or try it with fewer --processes."


class WorkerKilled(Exception):
    """A worker's process ended before it answered."""


class Workers(Protocol):
    count: int

    def work(self, task: Task, batch: list[Article]) -> list[Record]:
        """Waits for a worker's answer. Up to `count` threads call it at once."""

    def stop(self) -> None:
        """Makes every call to `work`, running or yet to come, raise CancelledError or WorkerKilled."""


class Pool:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._threads = ThreadPoolExecutor(workers.count)

    def process(self, task: Task, articles: Iterable[Article | None]) -> Iterator[tuple[Article, Record]]:
        """None stands for a pause in the input, during which the records that are ready are given."""
        waiting: deque[tuple[list[Article], Future[list[Record]]]] = deque()
        for batch in _in_batches(articles):
            if batch:
                waiting.append((batch, self._threads.submit(self._work, task, batch)))
            while waiting and (waiting[0][1].done() or len(waiting) >= _BATCHES_AHEAD * self._workers.count):
                batch, future = waiting.popleft()
                yield from zip(batch, future.result(), strict=True)
        for batch, future in waiting:
            yield from zip(batch, future.result(), strict=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.stop()
        self._threads.shutdown(cancel_futures=True)

    def _work(self, task: Task, batch: list[Article], tries: int = _TRIES_ALONE) -> list[Record]:
        """If the worker dies, its articles are tried one by one, to find any that is to blame."""
        try:
            return self._workers.work(task, batch)
        except WorkerKilled:
            self._workers.work(task, [])  # if one cannot even load, no article is to blame, and the run stops
        if len(batch) > 1:
            return [record for article in batch for record in self._work(task, [article])]
        return self._work(task, batch, tries - 1) if tries > 1 else [task.schema.new_record(batch[0], _KILLS)]


def _in_batches(articles: Iterable[Article | None]) -> Iterator[list[Article]]:
    batch: list[Article] = []
    size = 0
    for article in articles:
        if article is not None:
            batch.append(article)
            size += _CHARS_A_DOC + len(article.title) + len(article.body) + len(article.page or b"") // 20
        if article is None or size >= BATCH_CHARS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
