"""JSON lines, whose units are lines, and JSON, whose units are items. People save either under either extension."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from itertools import chain
from typing import Any

from .article import InputError
from .columns import Columns
from .compression import open_file
from .decoding import LINE_TOO_LONG, MAX_LINE, CutLine, read_lines
from .layouts import Layout, find_layout, is_article
from .rows import Row, row_of_object
from .splitting import Split, split_lines

_TOO_LARGE = f"one JSON value is read only up to {MAX_LINE:,} characters. Save it as JSON lines."


def read_json(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    content = _read(file, columns)
    if isinstance(content, Layout):
        for i, item in enumerate(content.items):
            yield row_of_object(f"item {i + 1}", range(i, i + 1), item, columns, is_first=i == 0)
        return
    filled = ((i, line) for i, line in enumerate(content) if _is_filled(line))
    for count, (i, line) in enumerate(filled):
        row = _parse(line, i, columns, is_first=count == 0)
        yield row._replace(problem=LINE_TOO_LONG, is_column_problem=False) if isinstance(line, CutLine) else row


def split_json(split: Split, columns: Columns) -> None:
    with open_file(split.source) as file:
        content = _read(file, columns)
    if not isinstance(content, Layout):
        split_lines(split)
        return
    with split.open() as files:
        for side, output in files.items():
            value = content.rebuild(partial(split.sides.is_on, side))
            # Half of a surrogate pair goes back to being the escape that it was.
            output.write(f"{json.dumps(value, ensure_ascii=False)}\n".encode("utf8", "backslashreplace"))


def _read(file: BufferedReader, columns: Columns) -> Layout | Iterator[str]:
    """The articles of a file that is one value, or else its lines."""
    lines, top = read_lines(file), list[str]()

    def next_filled() -> str:
        for line in lines:
            top.append(line)
            if _is_filled(line):
                return line.strip()
        return ""

    first = next_filled()
    value = _parse_or_none(first)
    if is_article(value, columns):  # settled by one line, since a pipe may be slow to give another
        return chain(top, lines)
    second = next_filled()
    # In JSON lines, even where the first is damaged, the second is an object of its own.
    is_spread = first.startswith("{") and second.startswith(('"', "}"))
    if is_spread or re.match(r"\[\s*({|]|$)", first):
        value = json.loads(_join(chain(top, lines)))
        return find_layout(value, columns) or Layout([value], lambda is_chosen: value if is_chosen(0) else [])
    is_whole = not second and not any(isinstance(line, CutLine) for line in top)
    return (is_whole and find_layout(value, columns)) or chain(top, lines)


def _join(lines: Iterator[str]) -> str:
    whole, size = [], 0
    for line in lines:
        whole.append(line)
        if (size := size + len(line)) > MAX_LINE or isinstance(line, CutLine):
            raise InputError(_TOO_LARGE)
    return "".join(whole)


def _is_filled(line: str) -> bool:
    return bool(line.strip()) or isinstance(line, CutLine)


def _parse_or_none(line: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line, strict=False) if line.startswith("{") else None


def _parse(line: str, number: int, columns: Columns, is_first: bool) -> Row:
    place, extent = f"line {number + 1}", range(number, number + 1)
    try:
        value = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        return Row(place, extent, problem=f"it is not a whole JSON object ({getattr(error, 'msg', error)}).")
    return row_of_object(place, extent, value, columns, is_first)
