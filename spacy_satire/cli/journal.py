"""Keeps a run's records on disk as they come, so that a stopped run goes on where it was.

The first line describes the run. Each other line is an article's checksum and its record.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from spacy_satire.files.outputs import JOURNAL_MARK
from spacy_satire.files.records import Record
from spacy_satire.files.writers import to_json

from .task import UsageError

FORMAT = 2

_REPEAT = "Repeat that run's command to finish it"


def journal_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.partial")


def lock_path(output: Path) -> Path:
    return output.with_name(f".{journal_path(output).name}.lock")


class Journal:
    def __init__(self, path: Path, settings: dict[str, Any], software: dict[str, Any], restart: bool) -> None:
        """`software` identifies what gives the results. `restart` allows throwing away another run's journal."""
        self.path, self.restart = path, restart
        self.header = f"{to_json({JOURNAL_MARK: FORMAT, 'settings': settings, 'software': software})}\n".encode()
        self.file = path.open("a+b", buffering=0)
        self.file.seek(0)
        start = self.file.read(len(self.header))
        if start != self.header:
            if not self.header.startswith(start):  # and not just cut short
                self._give_up_other(start)
            self.file.truncate(0)
            self._write(self.header)

    def _give_up_other(self, start: bytes) -> None:
        def agrees_up_to(text: str) -> bool:
            return start.startswith(self.header[: self.header.rindex(text.encode())])

        if not start.startswith(f'{{"{JOURNAL_MARK}"'.encode()):
            self.file.close()
            raise UsageError(f"{self.path} is in the way, and spacy-satire did not write it. Write to another file.")
        if agrees_up_to(', "settings": ') and not agrees_up_to(', "software": '):
            self.require_restart("with other settings")
        else:
            self.require_restart(
                "with another model, or other versions of spacy-satire or spaCy", "Put those back to finish it"
            )

    def require_restart(self, difference: str, remedy: str = _REPEAT) -> None:
        if not self.restart:
            self.file.close()
            raise UsageError(
                f"{self.path} is from an unfinished run {difference}. {remedy}, or pass --overwrite to start again."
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
def open_journal(output: Path, settings: dict[str, Any], software: dict[str, Any], restart: bool) -> Iterator[Journal]:
    """It is removed when the block ends well, or if it holds no record."""
    path = journal_path(output)
    with locked(lock_path(output), output):
        journal = Journal(path, settings, software, restart)
        is_done = False
        try:
            yield journal
            is_done = True
        finally:
            journal.file.close()
            if is_done or next(journal.entries(), None) is None:
                path.unlink()


@contextmanager
def locked(path: Path, output: Path) -> Iterator[None]:
    lock = FileLock(path, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UsageError(f"Another run is writing {output}.") from None
    try:
        yield
    finally:
        lock.release()
        path.unlink(missing_ok=True)
