"""Remembers which outputs are ours, and which shards are finished, so that a repeat skips them.

It is a hidden file among the removed records, so that the kept folder holds only the corpus. Its first line describes
the run. Each other line claims a shard's outputs, or says how a shard ended.
"""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from spacy_satire.cli.journal import locked
from spacy_satire.cli.task import UsageError
from spacy_satire.cli.terminal import Tally

from .shards import Outcome, Shard

NAME = ".spacy-satire-filter"

_MARK = "spacy-satire filter"
_FORMAT = 1


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.path = folder / NAME
        self._header, *entries = list(self._read()) or [{}]
        self._entries = {entry["shard"]: entry for entry in entries}

    def _read(self) -> Iterator[dict[str, Any]]:
        with suppress(FileNotFoundError, NotADirectoryError), self.path.open("rb") as file:
            for line in file:
                with suppress(ValueError):  # a line that a crash left torn
                    yield json.loads(line)

    def claimed(self, output: Path) -> list[str]:
        """The shards whose outputs, in this folder for the kept records and in ours, an earlier run began."""
        return list(self._entries) if self._header.get("output") == self._relative(output) else []

    def begin(self, output: Path, run: dict[str, Any], restart: bool) -> None:
        """`run` is all that decides the results. `restart` allows giving up those of a run that differed."""
        header = json.loads(json.dumps({_MARK: _FORMAT, "output": self._relative(output), **run}))
        if header == self._header:
            return
        differences = [name for name in header if header[name] != self._header.get(name)]
        if any("stamp" in entry for entry in self._entries.values()) and not restart:
            raise UsageError(
                f"{self.path.parent} is from a run that differs in its {' and '.join(differences)}. Repeat that run's "
                "command, write to other folders, or pass --overwrite to filter every file again."
            )
        claimed = self.claimed(output)
        self._header, self._entries = header, {}
        self.path.write_text(f"{json.dumps(header)}\n", "ascii")
        self.claim(claimed)

    def claim(self, names: list[str]) -> None:
        self._append([{"shard": name} for name in names])

    def finish(self, shard: Shard, outcome: Outcome) -> None:
        ending = {"counts": outcome.tally.counts, "errors": outcome.tally.errors, "hosts": outcome.hosts}
        self._append([{"shard": shard.name, "stamp": shard.stamp, "sizes": shard.sizes(), **ending}])

    def outcome_of(self, shard: Shard) -> Outcome | None:
        """None unless it was finished, and its three files are as they were then."""
        entry = self._entries.get(shard.name, {})
        if entry.get("stamp") != list(shard.stamp) or entry["sizes"] != shard.sizes():
            return None
        return Outcome(Tally(Counter(entry["counts"]), entry["errors"]), Counter(entry["hosts"]))

    def check_replaceable(self, shard: Shard) -> None:
        """Finished outputs are not given up for those of another file of the same name, nor if someone edited them."""
        entry = self._entries.get(shard.name, {})
        for target, size, finished_size in zip(shard.targets, shard.sizes(), entry.get("sizes", ()), strict=False):
            if size is not None and (size != finished_size or entry["stamp"] != list(shard.stamp)):
                raise UsageError(
                    f"{target} was finished, but it or its input has changed since. Pass --overwrite to replace it."
                )

    def _append(self, entries: list[dict[str, Any]]) -> None:
        with self.path.open("a", encoding="ascii") as file:
            file.writelines(f"\n{json.dumps(entry)}" for entry in entries)  # each starts a line, after a torn one too

    def _relative(self, output: Path) -> str:
        """So that the two folders can be moved together."""
        return os.path.relpath(output.resolve(), self.path.parent.resolve())


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / f"{NAME}.lock", folder):
        yield Ledger(folder)
