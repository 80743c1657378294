"""What the formats with columns have in common: a row of cells -> an article."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .article import MAX_CHARS, TOO_LONG, Article, ColumnError, as_id
from .columns import AmbiguousColumns, Columns, Found

_DEPTH = 5  # of the nested values that have names

logger = logging.getLogger(__name__)


class Row(NamedTuple):
    place: str
    extent: range
    cells: Sequence[Any] = ()
    found: Found | None = None
    problem: str | None = None
    is_column_problem: bool = False
    page: bytes | None = None  # in place of the text


def to_article(row: Row, name: str, number: int) -> Article:
    def cell(place: int | None) -> Any:
        return row.cells[place] if place is not None and place < len(row.cells) else None

    place = f"{name}, {row.place}"
    if row.found is None:
        return Article(as_id(None, name, number), place, problem=row.problem, extent=row.extent)
    body, problem = cell(row.found.text) or "", row.problem
    title, url = (value if isinstance(value, str) else "" for value in map(cell, (row.found.title, row.found.url)))
    if isinstance(body, list) and all(isinstance(paragraph, str) for paragraph in body):
        body = "\n\n".join(body)
    if not isinstance(body, str):
        body, problem = "", problem or f"its text is not a string, but {repr(body)[:40]}."
    if max(len(body), len(title)) > MAX_CHARS:
        body, title, problem = "", "", TOO_LONG
    return Article(
        as_id(cell(row.found.id), name, number),
        place,
        body,
        title,
        {key: cell(column) for key, column in row.found.kept.items()},
        problem,
        row.is_column_problem,
        row.page,
        extent=row.extent,
        url=url,
        has_cells=True,
    )


def row_of_object(place: str, extent: range, value: Any, columns: Columns, is_first: bool = False) -> Row:
    """Unlike a table's rows, objects may each leave out what they have no value for."""
    if not isinstance(value, Mapping):
        return Row(place, extent, problem='it is not a JSON object, such as {"text": "..."}.')
    named = dict(_flatten(value, columns))
    try:
        return Row(place, extent, list(named.values()), _find(columns, tuple(named)))
    except ColumnError as error:
        if is_first and isinstance(error, AmbiguousColumns):
            raise
        id_ = next((cell for key, cell in named.items() if key.lower() == (columns.id or "id").lower()), None)
        return Row(place, extent, [None, id_], Found(0, None, 1, None, {}), str(error), is_column_problem=True)


def texts_of(value: Any, columns: Columns) -> list[Any]:
    """What an object has under the text's name: nothing, one value, or several that could be it."""
    named = dict(_flatten(value, columns)) if isinstance(value, Mapping) else {}
    try:
        return [list(named.values())[columns.find(list(named)).text]]
    except AmbiguousColumns:
        return [cell for name, cell in named.items() if columns.count_roles([name.rpartition(".")[2]])]
    except ColumnError:
        return []


def _flatten(value: Mapping[str, Any], columns: Columns, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """An inner object is itself a column only where it is kept."""
    for key, cell in value.items():
        name = ".".join((*above, key))
        is_entered = isinstance(cell, Mapping) and len(above) < _DEPTH
        if not is_entered or columns.is_kept(name):
            yield name, cell
        if is_entered:
            yield from _flatten(cell, columns, (*above, key))


@lru_cache(maxsize=64)
def _find(columns: Columns, keys: tuple[str, ...]) -> Found:
    found = columns.find(keys)
    for name in columns.lacking(keys):
        logger.warning("Some objects have no key %r.", name)
    return found
