"""Keeps a run's records on disk as they come, so that a stopped run goes on where it was.

The first line describes the run. Each other line is an article's checksum and its record.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from .task import Record, UsageError
from .writers import to_json

FORMAT = 1


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.partial")


class Journal:
    def __init__(self, path: Path, settings: dict[str, Any], restart: bool) -> None:
        """`restart` allows throwing away a journal that is not of this run."""
        self.path, self.restart = path, restart
        self.header = f"{to_json({'spacy-satire journal': FORMAT, **settings})}\n".encode()
        self.file = path.open("a+b", buffering=0)
        self.file.seek(0)
        start = self.file.read(len(self.header))
        if start != self.header:
            if not self.header.startswith(start):  # and not just cut short
                self.require_restart("with other settings")
            self.file.truncate(0)
            self._write(self.header)

    def require_restart(self, difference: str) -> None:
        if not self.restart:
            self.file.close()
            raise UsageError(
                f"{self.path} is from an unfinished run {difference}. Repeat that run's command to finish it, "
                "or pass --overwrite to start again."
            )

    def entries(self) -> Iterator[tuple[int, Record, int]]:
        """Checksum, record and end in the file, up to the first line that a crash left torn."""
        with self.path.open("rb") as file:
            end = len(file.readline())
            for line in file:
                try:
                    checksum, record = json.loads(line[: line.rindex(b"\n")])
                except ValueError:
                    return
                end += len(line)
                yield checksum, record, end

    def records(self) -> Iterator[Record]:
        return (record for _, record, _ in self.entries())

    def cut(self, end: int | None) -> None:
        self.file.truncate(end or len(self.header))

    def append(self, checksum: int, record: Record) -> None:
        self._write(f"{to_json([checksum, record])}\n".encode())

    def _write(self, data: bytes) -> None:
        while data:  # a disk that is nearly full takes a part
            data = data[self.file.write(data) :]


@contextmanager
def open_journal(output: Path, settings: dict[str, Any], restart: bool) -> Iterator[Journal]:
    """It is removed when the block ends well, or if it holds no record."""
    path = journal_path(output)
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UsageError(f"Another run is writing {output}.") from None
    try:
        journal = Journal(path, settings, restart)
        is_done = False
        try:
            yield journal
            is_done = True
        finally:
            journal.file.close()
            if is_done or next(journal.entries(), None) is None:
                path.unlink()
    finally:
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
