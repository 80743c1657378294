"""Reads a pipe in the background, so that what has come is answered without waiting for more."""

import threading
from collections.abc import Iterable, Iterator
from queue import Empty, Queue

from spacy_satire.files.article import Article

_PAUSE_SECONDS = 0.05
_READ_AHEAD = 16  # articles


def with_pauses(articles: Iterable[Article]) -> Iterator[Article | None]:
    """Gives None whenever the next article is slow to come."""
    queue: Queue[Article | BaseException] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for article in articles:
                queue.put(article)
            queue.put(StopIteration())
        except Exception as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            arrival = queue.get(timeout=_PAUSE_SECONDS)
        except Empty:
            yield None
            continue
        if isinstance(arrival, StopIteration):
            return
        if isinstance(arrival, BaseException):
            raise arrival
        yield arrival
