"""JSON and JSON lines -> rows."""

import json
import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedReader
from itertools import chain, islice
from typing import Any

from .article import ColumnError, InputError
from .columns import AmbiguousColumns, Columns, Found, simplify
from .decoding import LINE_TOO_LONG, MAX_LINE, CutLine, read_lines
from .tables import Row

logger = logging.getLogger(__name__)


def read_json(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    """JSON lines, one object, or an array of objects. People save any of them under any of the extensions."""
    lines = read_lines(file)
    top = list(islice(lines, 10))
    filled = [line.strip() for line in top if line.strip()]
    # In JSON lines, even where the first is damaged, the second is an object of its own.
    is_spread = len(filled) > 1 and filled[0].startswith("{") and filled[1].startswith(('"', "}"))
    if not is_spread and not (filled and re.match(r"\[\s*({|]|$)", filled[0])):
        return _read_lines(chain(top, lines), columns)
    whole, size = [], 0
    for line in chain(top, lines):
        whole.append(line)
        if (size := size + len(line)) > MAX_LINE or isinstance(line, CutLine):
            raise InputError(f"one JSON value is read only up to {MAX_LINE:,} characters. Save it as JSON lines.")
    value = json.loads("".join(whole))
    items = enumerate(value if isinstance(value, list) else [value], 1)
    return (_row(f"item {number}", item, columns, number == 1) for number, item in items)


def _read_lines(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip() or isinstance(line, CutLine))
    for count, (number, line) in enumerate(filled):
        row = _parse(f"line {number}", line, columns, count == 0)
        yield row._replace(problem=LINE_TOO_LONG, is_column_problem=False) if isinstance(line, CutLine) else row


def _parse(place: str, line: str, columns: Columns, is_first: bool) -> Row:
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        return Row(place, problem=f"it is not a whole JSON object ({getattr(error, 'msg', error)}).")
    return _row(place, value, columns, is_first)


def _row(place: str, value: Any, columns: Columns, is_first: bool) -> Row:
    if not isinstance(value, dict):
        return Row(place, problem='it is not a JSON object, such as {"text": "..."}.')
    try:
        return Row(place, list(value.values()), _find(columns, tuple(value)))
    except ColumnError as error:
        if is_first and isinstance(error, AmbiguousColumns):
            raise
        id_ = next((cell for key, cell in value.items() if key.lower() == (columns.id or "id").lower()), None)
        return Row(place, [None, id_], Found(0, None, 1, {}), str(error), is_column_problem=True)


@lru_cache(maxsize=64)
def _find(columns: Columns, keys: tuple[str, ...]) -> Found:
    """Unlike a table's rows, objects may each leave out what they have no value for."""
    named = [name for name in (columns.title, columns.id, *columns.keep) if name]
    absent = [name for name in named if simplify(name) not in map(simplify, keys)]
    for name in absent:
        logger.warning("Some objects have no key %r.", name)
    return columns.find([*keys, *dict.fromkeys(absent)])
