"""JSON and JSON lines -> rows."""

import json
import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from io import BufferedReader
from itertools import chain, islice
from typing import Any

from .article import InputError
from .columns import AmbiguousColumns, Columns, Found, simplify
from .decoding import MAX_LINE, read_lines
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
    size = 0
    for line in lines:
        top.append(line)
        if (size := size + len(line)) > MAX_LINE:
            raise InputError(f"one JSON value is read only up to {MAX_LINE:,} characters. Save it as JSON lines.")
    value = json.loads("".join(top))
    items = enumerate(value if isinstance(value, list) else [value], 1)
    return (_row(f"item {number}", item, columns, number == 1) for number, item in items)


def _read_lines(lines: Iterator[str], columns: Columns) -> Iterator[Row]:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for count, (number, line) in enumerate(filled):
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield Row(f"line {number}", problem=f"it is not a whole JSON object ({getattr(error, 'msg', error)}).")
        else:
            yield _row(f"line {number}", value, columns, count == 0)


def _row(place: str, value: Any, columns: Columns, is_first: bool) -> Row:
    if not isinstance(value, dict):
        return Row(place, problem='it is not a JSON object, such as {"text": "..."}.')
    try:
        return Row(place, list(value.values()), _find(columns, tuple(value)))
    except InputError as error:
        if is_first and isinstance(error, AmbiguousColumns):
            raise
        own_id = next((own for key, own in value.items() if key.lower() == (columns.id or "id").lower()), None)
        return Row(place, [None, own_id], Found(0, None, 1, {}), str(error))


@lru_cache(maxsize=64)
def _find(columns: Columns, keys: tuple[str, ...]) -> Found:
    """Unlike a table's rows, objects may each leave out what they have no value for."""
    named = [name for name in (columns.title, columns.id, *columns.keep) if name]
    absent = [name for name in named if simplify(name) not in map(simplify, keys)]
    for name in absent:
        logger.warning("Some objects have no key %r.", name)
    return columns.find([*keys, *dict.fromkeys(absent)])
