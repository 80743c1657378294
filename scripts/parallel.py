"""Runs a function over many items, on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from spacy_satire.core.cores import available_cores

_work: Callable[[int], Any]  # in a worker


def in_parallel[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], name: str, processes: int | None = None
) -> Iterator[Result]:
    """The results in order, with a progress bar.

    The workers are forked, so they inherit the function and the items, which may be slow or impossible to pickle. With
    one process, the work is done in this one, as a GPU needs.
    """
    processes = processes or available_cores()
    if processes == 1:
        yield from map(function, tqdm(items, name))
        return
    pool = ProcessPoolExecutor(processes, get_context("fork"), _start_worker, (lambda i: function(items[i]),))
    try:
        results = pool.map(_do_work, range(len(items)), chunksize=1 + len(items) // 500)
        yield from tqdm(results, name, len(items))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    threadpool_limits(1)
    os.environ["OMP_NUM_THREADS"] = "1"  # for what is loaded later, such as PyTorch


def _do_work(number: int) -> Any:
    return _work(number)
