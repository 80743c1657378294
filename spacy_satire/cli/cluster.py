"""Workers on a Ray cluster that the user started. Only this module knows Ray.

It never starts a cluster, because Ray's head node requests cloud metadata addresses as it starts.
"""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, redirect_stdout
from typing import Any, TypeVar

from spacy_satire.files.article import Article
from spacy_satire.files.records import Record

from . import worker
from .pool import WorkerKilled
from .task import Task, UsageError

# Given "local" or nothing, `ray.init` starts a cluster. Given another scheme, it hands over to a plugin that may.
_RUNNING_CLUSTER = re.compile(r"auto|ray://\S+|[^\s/]+:\d+")
_POLL_SECONDS = 0.5

Answer = TypeVar("Answer")


def resolve_address(given: str) -> str:
    """As in Ray, RAY_ADDRESS takes the place of "auto"."""
    from_environment = given == "auto" and os.environ.get("RAY_ADDRESS")
    address = from_environment or given
    if not _RUNNING_CLUSTER.fullmatch(address):
        raise UsageError(
            '--ray joins a running cluster, by "auto", HOST:PORT or ray://HOST:PORT, and never starts one, but '
            f"{'RAY_ADDRESS is' if from_environment else 'got'} {address!r}. To use this machine's cores, leave "
            "out --ray, and give their number with --processes."
        )
    return address


@contextmanager
def join(address: str, processes: int | None) -> Iterator[_RayWorkers]:
    """Meanwhile `sys.stdout` is stderr, since Ray prints its notices there, such as that of a worker's death."""
    with redirect_stdout(sys.stderr), _connected(address) as cpus:
        if not processes and not cpus:
            raise UsageError("The Ray cluster has no CPU. If it grows on demand, ask for workers with --processes.")
        yield _RayWorkers(processes or cpus)


@contextmanager
def _connected(address: str) -> Iterator[int]:
    """Gives the cluster's number of CPUs."""
    os.environ["RAY_ENABLE_AUTO_CONNECT"] = "0"  # or any call made while not connected would start a cluster
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray

        ray.init(resolve_address(address), log_to_driver=False, logging_level=logging.ERROR)
    except ImportError as error:
        raise UsageError(f"--ray needs Ray. Install spacy-satire with its extra [ray].\n{error}") from error
    except (OSError, RuntimeError, ValueError) as error:
        raise UsageError(
            f"No Ray cluster could be joined at {address!r}. Start one, or leave out --ray and use --processes.\n"
            f"{error}"
        ) from error
    try:
        yield int(ray.cluster_resources().get("CPU", 0))
    finally:
        ray.shutdown()


class _RayWorkers:
    """A task for each call. Ray keeps its processes from one task to the next, and they keep their pipeline."""

    def __init__(self, count: int) -> None:
        import ray

        self.count = count
        self._is_stopped = False
        # The retries are the pool's, which can find the article to blame. Ray's and Ray Data's need not end.
        self._remote = ray.remote(num_cpus=1, max_retries=0)(_apply)

    def work(self, task: Task, batch: list[Article]) -> list[Record]:
        return self.call(worker.work, task, batch)

    def call(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        import ray
        from ray.exceptions import GetTimeoutError, RayError, RayTaskError

        answer = self._remote.remote(function, *arguments)
        while not self._is_stopped:
            try:
                return ray.get(answer, timeout=_POLL_SECONDS)
            except GetTimeoutError:
                continue
            except RayTaskError as error:
                raise UsageError(f"On the Ray cluster: {error.cause}") from error
            except RayError as error:
                raise WorkerKilled from error
        raise CancelledError

    def stop(self) -> None:
        self._is_stopped = True


def _apply(function: Callable[..., Any], *arguments: object) -> Any:
    return function(*arguments)
