"""Stopwatches."""

import time
from collections.abc import Callable, Iterator
from typing import Any


def seconds(work: Callable[..., Any], *args: Any, clock: Callable[[], float] = time.process_time) -> float:
    """Processor time, by default. If `work` gives an iterator, that is run to its end."""
    start = clock()
    if isinstance(result := work(*args), Iterator):
        for _ in result:
            pass
    return clock() - start


def wall_seconds(work: Callable[..., Any], *args: Any) -> float:
    return seconds(work, *args, clock=time.perf_counter)
