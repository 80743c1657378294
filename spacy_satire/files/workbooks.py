"""Excel's xlsx. Its units are rows, counted on from one sheet to the next."""

import logging
import re
from collections import deque
from collections.abc import Iterator, Sequence
from io import BufferedReader, BytesIO
from itertools import chain, count, islice
from typing import Any, NamedTuple

from .columns import Columns, Found
from .compression import open_file
from .headers import REACH, choose_header, is_filled
from .rows import Row
from .splitting import SIDES, Split

_EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits

logger = logging.getLogger(__name__)


class _Cell(NamedTuple):
    """openpyxl gives either what a cell last showed or what was typed in it."""

    shown: Any
    typed: Any

    @property
    def is_uncomputed(self) -> bool:
        return self.typed.data_type == "f" and self.shown.value is None and self.shown.data_type != "str"

    @property
    def text(self) -> str:
        """As a CSV export would have it, so that the number 7 in the format 000 is 007."""
        from openpyxl.utils.escape import unescape

        value = self.shown.value
        if isinstance(value, int) and re.fullmatch("0+", self.shown.number_format):
            return str(value).zfill(len(self.shown.number_format))
        return "" if value is None else unescape(str(value))


_Rows = Iterator[list[_Cell]]


def read_workbook(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    units, skipped, has_table = count(), {}, False
    for title, rows in _sheets(file):
        numbered = ((number, next(units), cells) for number, cells in enumerate(rows, 1))
        top = list(islice(numbered, REACH))
        texts = [[cell.text for cell in cells] for *_, cells in top] or [[]]
        header = choose_header(texts, columns)
        if not header.names_text:
            if header.is_filled:
                skipped[title] = texts[header.row]
            deque(numbered, maxlen=0)  # its other rows are units too
            continue
        found, has_table = columns.require(texts[header.row]), True
        for number, unit, cells in chain(top[header.row + 1 :], numbered):
            if row := _to_row(f"sheet {title}, row {number}", range(unit, unit + 1), cells, found):
                yield row
    for title, names in skipped.items():
        if not has_table:
            columns.require(names)
        logger.warning("Skipped the sheet %r, which has no column of text.", title)


def _to_row(place: str, extent: range, cells: Sequence[_Cell], found: Found) -> Row | None:
    texts, problem = [cell.text for cell in cells], None
    for i in (i for i in found[:3] if i is not None and i < len(cells)):
        value = cells[i].shown.value
        if cells[i].is_uncomputed:
            problem = "it has a formula that was never computed. Open the workbook in a spreadsheet, and save it."
        elif cells[i].shown.data_type == "e":
            texts[i], problem = "", f"its text is the error {value}." if i == found.text else problem
        elif i == found.id and isinstance(value, float) and abs(value) >= _EXACT_BELOW:
            logger.warning("Ids of over 15 digits were rounded in the workbook, so are not used. Store them as text.")
            texts[i] = ""
    return Row(place, extent, texts, found, problem) if problem or is_filled(texts) else None


def _sheets(file: BufferedReader) -> Iterator[tuple[str, _Rows]]:
    from openpyxl import load_workbook  # here, as are all the libraries that only one format needs

    books = (load_workbook(file, read_only=True, data_only=shows).worksheets for shows in (True, False))
    for sheets in zip(*books, strict=True):
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state too small a size, which would cut the sheet short
        rows = zip(*(sheet.iter_rows() for sheet in sheets), strict=True)
        yield sheets[0].title, (list(map(_Cell, *row, strict=False)) for row in rows)


def split_workbook(split: Split) -> None:
    """Values and their number formats are copied. A formula would point at other rows now, so it gives its value."""
    from openpyxl import Workbook

    books, units = {side: Workbook(write_only=True) for side in SIDES}, count()
    with open_file(split.source) as file:
        for title, rows in _sheets(file):
            sheets = {side: book.create_sheet(title) for side, book in books.items()}
            for cells in rows:
                for side in split.sides.of(next(units)):
                    sheets[side].append([_copy(cell, sheets[side]) for cell in cells])
    with split.open() as files:
        for side, book in books.items():
            book.save(whole := BytesIO())  # a zip file is written with seeks
            files[side].write(whole.getbuffer())


def _copy(cell: _Cell, sheet: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    source = cell.typed if cell.is_uncomputed else cell.shown
    if source.value is None:
        return None
    copy = WriteOnlyCell(sheet, source.value)
    copy.number_format = source.number_format
    if source.data_type == "s":
        copy.data_type = "s"  # or a text that starts with "=" would become a formula
    elif type(source.value) in (int, float):
        copy.value, copy.data_type = repr(source.value), "n"  # openpyxl would round it to 16 digits
    return copy
