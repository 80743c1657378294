"""Workers on this machine. Even a single one has its own process, so that no article can kill the command."""

import os
import signal
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection

from spacy_satire.core.cores import available_cores
from spacy_satire.files.article import Article
from spacy_satire.files.records import Record

from . import worker
from .pool import Pool, WorkerKilled
from .task import Task, UsageError

_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",  # saves starting threads that would only be told to idle
    # glibc would hand each batch's arrays back to the system, and fault them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**28),
}


def local_pool(processes: int | None) -> Pool:
    """By default, with a worker for each core."""
    return Pool(LocalWorkers(processes or available_cores()))


class LocalWorkers:
    """A process for each thread that calls. ProcessPoolExecutor would end them all when one dies, and not say which."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._children: dict[int, _Child] = {}  # by thread
        self._lock = threading.Lock()
        self._is_stopped = False
        for name, value in _ENVIRONMENT.items():
            os.environ.setdefault(name, value)

    def work(self, task: Task, batch: list[Article]) -> list[Record]:
        thread = threading.get_ident()
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            child = self._children[thread] = self._children.get(thread) or _Child()
        try:
            child.connection.send((task, batch))
            answer = child.connection.recv()
        except (EOFError, OSError) as error:
            with self._lock:
                self._children.pop(thread).kill()
            raise WorkerKilled from error
        if isinstance(answer, UsageError):
            raise answer
        return answer

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            for child in self._children.values():
                child.kill()


class _Child:
    def __init__(self) -> None:
        context = get_context("spawn")  # not fork: this process has threads
        self.connection, childs_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(childs_end,))
        self._process.start()
        childs_end.close()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_follow_parent, daemon=True).start()
    os.dup2(2, 1)  # what a component prints must not land among the records
    with suppress(EOFError, ConnectionError):
        while True:
            task, batch = connection.recv()
            try:
                connection.send(worker.work(task, batch))
            except UsageError as error:
                connection.send(error)


def _follow_parent() -> None:
    """A parent that is killed tells no one."""
    parent_process().join()  # type: ignore[union-attr]
    os._exit(1)
