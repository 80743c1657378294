"""Finds a table's header, below any titles and notes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .columns import Columns

REACH = 50  # rows in which the header must come


class Merit(NamedTuple):
    """The greatest is the header's. If no row names the text, it is the row whose cells a refusal should list."""

    names_text: bool
    is_wide: bool
    is_filled: bool
    earliness: int
    width: int

    @property
    def row(self) -> int:
        return -self.earliness


def choose_header(rows: Sequence[Sequence[str]], columns: Columns) -> Merit:
    return max(_merits(rows, columns))


def _merits(rows: Sequence[Sequence[str]], columns: Columns) -> Iterator[Merit]:
    """A cell of data may read "story" too. So a row that names only the text must be the first to, and be wider than
    the rows that run on into it."""
    widest, is_text_named = 0, False
    for i, cells in enumerate(rows):
        labels, roles = [cell for cell in cells if cell.strip()], columns.count_roles(cells)
        names_text = roles > 1 or (roles == 1 and len(labels) > widest and not is_text_named)
        is_wide = len(labels) > 1 and (names_text or max(map(len, labels)) < 40)
        yield Merit(names_text, is_wide, bool(labels), -i, len(cells))
        widest = max(widest, len(labels)) if labels else 0
        is_text_named |= names_text


def is_filled(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)
