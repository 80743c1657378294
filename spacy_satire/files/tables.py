"""CSV, TSV, xlsx and Parquet -> rows."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from itertools import chain, islice
from typing import Any, NamedTuple

from .columns import Columns, Found
from .decoding import LINE_TOO_LONG, MAX_LINE, CutLine, read_lines

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"  # for a single column, whose cells may hold any of the others
_HEADER_REACH = 50  # rows of titles and notes that may come before the header

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    place: str
    cells: Sequence[Any] = ()
    found: Found | None = None
    problem: str | None = None
    is_column_problem: bool = False


def read_delimited(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = read_lines(file)
    top = list(islice(lines, _HEADER_REACH))
    options = [(i, _split(line, mark), mark) for i, line in enumerate(top) for mark in _DELIMITERS]
    if not any(_is_filled(cells) for _, cells, _ in options):
        return
    at, header, delimiter = options[_choose_header([option[:2] for option in options], columns)]
    found = columns.find(header)
    rows = _rows(chain(top[at + 1 :], lines), at + 2, delimiter if len(header) > 1 else _NO_DELIMITER, len(header))
    for number, cells, problem in rows:
        if problem or (_is_filled(cells) and cells != header):  # files that were joined repeat their header
            yield Row(f"line {number}", cells, found, problem)


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _rows(lines: Iterator[str], number: int, delimiter: str, width: int) -> Iterator[tuple[int, list[str], str | None]]:
    """Each row's first line, its cells and its fault. A broken row never swallows the rows after it."""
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
        if cells is None:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # TSV is often written with no quoting, and an article may start with a quotation mark.
            bare = taken[0].rstrip("\r\n").split(delimiter)
            cells = bare if delimiter in ("\t", _NO_DELIMITER) and len(bare) == width else None
        if any(isinstance(line, CutLine) for line in taken):
            is_lost = cells is None
            yield number, cells if cells and len(cells) == width else [], LINE_TOO_LONG
        elif cells is None:
            is_lost = True
            yield number, [], "a cell's quotation marks are not paired, or not doubled inside it."
        elif _is_filled(cells[width:]) or (is_lost and _is_filled(cells) and len(cells) < width):
            advice = f"Quote a cell that holds {delimiter!r}."
            yield number, [], f"it has {len(cells)} cells and the header {width}. {advice}"
        else:
            is_lost = is_lost and not _is_filled(cells)
            yield number, cells, None
        number += len(taken)


def read_workbook(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    from openpyxl import load_workbook  # here, as are all the libraries that only one format needs

    tables, skipped = [], {}
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state too small a size, which would cut the sheet short
        numbered = enumerate(([_shown(cell) for cell in row] for row in sheet.iter_rows()), 1)
        rows = (row for row in numbered if _is_filled(row[1]))
        if top := list(islice(rows, _HEADER_REACH)):
            at = _choose_header(top, columns)
            if columns.count_roles(top[at][1]):
                tables.append((sheet.title, columns.find(top[at][1]), chain(top[at + 1 :], rows)))
            else:
                skipped[sheet.title] = top[at][1]
    for title, header in skipped.items():
        if not tables:
            columns.find(header)
        logger.warning("Skipped the sheet %r, which has no column of text.", title)
    for title, found, rest in tables:
        yield from (Row(f"sheet {title}, row {number}", cells, found) for number, cells in rest)


def _shown(cell: Any) -> str:
    """As a CSV export would have it, so that the number 7 in the format 000 is 007."""
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return "" if cell.value is None else unescape(str(cell.value))


def read_parquet(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file, buffer_size=2**20, pre_buffer=False)
    header = table.schema_arrow.names
    found = columns.find(header)
    used = [name for i, name in enumerate(header) if i in (*found[:3], *found.kept.values())]
    found = columns.find(used)
    batches = table.iter_batches(64, columns=used, use_threads=False)
    for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
        yield Row(f"row {number}", [row[name] for name in used], found)


def _choose_header(rows: Sequence[tuple[int, list[str]]], columns: Columns) -> int:
    """The first row that names the text and another column, or just the text. Else the likeliest, for the message."""

    def merit(i: int) -> tuple[int, ...]:
        number, cells = rows[i]
        roles, labels = columns.count_roles(cells), [cell for cell in cells if cell.strip()]
        is_plausible = len(labels) > 1 and max(map(len, labels)) < 40
        return min(roles, 2), bool(roles) or is_plausible, bool(labels), -number, len(cells)

    return max(range(len(rows)), key=merit)


def _is_filled(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)
