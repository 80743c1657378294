"""CSV and TSV -> rows. Its units are lines.

The `csv` module parses, and this decides what to do where quotation marks do not pair. No library does that safely:
pandas, Polars and DuckDB merge the rows of an unquoted TSV, and CleverCSV splits good cells after one unclosed mark.
"""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain
from typing import NamedTuple

from .columns import Columns
from .decoding import LINE_TOO_LONG, MAX_LINE, CutLine, read_lines
from .headers import REACH, choose_header, is_filled
from .rows import Row

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a single column, whose cells may hold any of the others
_HEADER_CHARS = 2**17  # of the file's start, in which the header is looked for
_MISSING = "NA"  # as R writes it


class _Parsed(NamedTuple):
    lines: range
    cells: list[str]
    problem: str | None = None


def read_delimited(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = read_lines(file)
    top = _take_top(lines)
    if not top:
        return
    merits = {mark: choose_header([_split(line, mark) for line in top], columns) for mark in _DELIMITERS}
    delimiter = max(merits, key=merits.__getitem__)
    at = merits[delimiter].row
    header = written = _split(top[at], delimiter)
    if not is_filled(header):
        return
    if _has_row_names(top[at:], delimiter):
        header = ["", *header]
    found = columns.require(header)
    rest = chain(top[at + 1 :], lines)
    for extent, cells, problem in _parse(rest, at + 1, delimiter if len(header) > 1 else _NO_DELIMITER, len(header)):
        if problem or (is_filled(cells) and cells != written):  # files that were joined repeat their header
            cells = ["" if cell == _MISSING and i in found[:3] else cell for i, cell in enumerate(cells)]
            yield Row(f"line {extent.start + 1}", extent, cells, found, problem)


def _take_top(lines: Iterator[str]) -> list[str]:
    top, size = [], 0
    for line in lines:
        top.append(line)
        if len(top) == REACH or (size := size + len(line)) > _HEADER_CHARS:
            break
    return top


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_HEADER_CHARS]], delimiter=delimiter, skipinitialspace=True), [])


def _has_row_names(lines: list[str], delimiter: str) -> bool:
    """R's `write.table` starts each row with a quoted name, for which the header has no cell."""
    are_quoted = len(lines) > 1 and all(line.startswith('"') for line in lines[:2])
    if not are_quoted or lines[1].rstrip("\r\n").endswith(delimiter):
        return False
    rows = csv.reader((line[:_HEADER_CHARS] for line in lines), delimiter=delimiter, escapechar="\\")
    return len(next(rows)) + 1 == len(next(rows, []))


def _parse(lines: Iterator[str], number: int, delimiter: str, width: int) -> Iterator[_Parsed]:
    """A broken row never swallows the rows after it."""
    again: deque[str] = deque()
    taken: list[str] = []
    is_lost = False  # since the last broken row, no whole one has come

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        taken.clear()
        cells: list[str] | None = None
        with suppress(csv.Error):
            cells = next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True), [])
        if not taken:
            return
        if cells is None or _are_unquoted_rows(taken, delimiter, width):
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = _split_unquoted(taken[0], delimiter, width)
        extent = range(number, number + len(taken))
        if any(isinstance(line, CutLine) for line in taken):
            is_lost = cells is None
            yield _Parsed(extent, cells if cells and len(cells) == width else [], LINE_TOO_LONG)
        elif cells is None:
            is_lost = True
            yield _Parsed(extent, [], "a cell's quotation marks are not paired, or not doubled inside it.")
        elif is_filled(cells[width:]) or (is_lost and is_filled(cells) and len(cells) < width):
            advice = f"Quote a cell that holds {delimiter!r}."
            yield _Parsed(extent, [], f"it has {len(cells)} cells and the header {width}. {advice}")
        else:
            is_lost = is_lost and not is_filled(cells)
            yield _Parsed(extent, cells)
        number = extent.stop


def _are_unquoted_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """TSV is often written with no quoting. Then one article may open a quotation, and a later one close another."""
    filled = [line for line in lines if line.strip()]
    are_whole = all(line.count("\t") == width - 1 and not line[0].isspace() for line in filled)
    return delimiter == "\t" and len(filled) > 1 and are_whole and not any('""' in line for line in filled)


def _split_unquoted(line: str, delimiter: str, width: int) -> list[str] | None:
    """For a line whose quotation marks belong to its text. With commas, they must be paired and enclose no cell."""
    cells = line.rstrip("\r\n").split(delimiter, width)
    are_inside = all(cell.count('"') % 2 == 0 and not cell[:1] == cell[-1:] == '"' for cell in cells)
    return cells if len(cells) == width and (are_inside or delimiter in ("\t", _NO_DELIMITER)) else None
