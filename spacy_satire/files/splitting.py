"""Divides a file in two, by what was decided of its articles.

Each format numbers its units from 0: lines, rows, items or records. An article's `extent` says which are its own.
"""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from .compression import compressing, compression_of, open_file
from .decoding import is_utf16

KEPT, REMOVED = SIDES = 0, 1
_NO_ARTICLE = 2
_PIECE = 2**20  # characters of a line that are copied at once


class Sides:
    """The side of each unit of a file, at a byte for each."""

    def __init__(self) -> None:
        self._sides = bytearray()

    def add(self, extent: range, side: int) -> None:
        """In the order of the file."""
        self._sides += bytes([_NO_ARTICLE]) * (extent.start - len(self._sides)) + bytes([side]) * len(extent)

    def of(self, unit: int) -> tuple[int, ...]:
        """What belongs to no article, such as a header, goes to both sides."""
        side = self._sides[unit] if unit < len(self._sides) else _NO_ARTICLE
        return SIDES if side == _NO_ARTICLE else (side,)

    def is_on(self, side: int, unit: int) -> bool:
        return side in self.of(unit)


@dataclass(frozen=True)
class Split:
    source: Path
    sides: Sides
    files: Mapping[int, IO[bytes]]  # by side

    @contextmanager
    def open(self) -> Iterator[dict[int, IO[bytes]]]:
        """The files, which now compress as the source does."""
        kind = compression_of(self.source)
        with ExitStack() as stack:
            yield {side: stack.enter_context(compressing(file, kind)) for side, file in self.files.items()}


def split_lines(split: Split) -> None:
    """Lines are copied, never parsed, so each record stays as it was written."""
    with open_file(split.source) as file, split.open() as files:
        encoding = "utf-16" if is_utf16(file) else "latin-1"  # the second gives any bytes back as they were
        lines = TextIOWrapper(file, encoding, "surrogatepass", newline="")
        outputs = {side: TextIOWrapper(files[side], encoding, "surrogatepass", newline="") for side in SIDES}
        for number, piece in _numbered_pieces(lines):
            sides = split.sides.of(number)
            for side in (KEPT,) if sides == SIDES and piece.isspace() else sides:
                outputs[side].write(piece)
        for output in outputs.values():
            output.detach()


def _numbered_pieces(lines: TextIOWrapper) -> Iterator[tuple[int, str]]:
    """Each with the number of its line. A line of any length takes little memory."""
    number, last = -1, "\n"
    while piece := lines.readline(_PIECE):
        number += last == "\n" or (last == "\r" and piece != "\n")
        yield number, piece
        last = piece[-1]


def copy_whole(split: Split) -> None:
    """For a file that is one article, and so has only one side."""
    (output,) = split.files.values()
    with split.source.open("rb") as file:
        shutil.copyfileobj(file, output)
