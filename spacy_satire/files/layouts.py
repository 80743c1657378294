"""Where one JSON value keeps its articles: in a list, under a wrapper's key, or by column as pandas writes them."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from .article import InputError
from .columns import Columns
from .rows import texts_of

_DEPTH = 5  # of the lists that are looked for
_SAMPLE = 10  # items of a list, of which one must have a text

Choice = Callable[[int], bool]  # of an item, by its number from 0


class Layout(NamedTuple):
    items: list[Any]
    rebuild: Callable[[Choice], Any]  # the same value, with only the chosen items


def find_layout(value: Any, columns: Columns) -> Layout | None:
    """None if the value is itself one record."""
    if isinstance(value, list):
        return _of_lists(value, [value])
    if not isinstance(value, dict) or is_article(value, columns):
        return None
    if _is_by_column(value) and columns.count_roles(value):
        return _of_columns(value)
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _of_split_table(value)
    lists = list(_lists_of_articles(value, columns, _DEPTH))
    if len(names := sorted({name for name, _ in lists})) > 1:
        raise InputError(f"{' and '.join(map(repr, names))} could each hold its articles. Save the list that you mean.")
    if lists:
        return _of_lists(value, [items for _, items in lists])
    return _of_keys(value) if value and all(is_article(item, columns) for item in value.values()) else None


def is_article(value: Any, columns: Columns) -> bool:
    texts = texts_of(value, columns)
    is_keyed = len(texts) > 1 and all(isinstance(item, dict) for item in value.values())
    return any(isinstance(text, str) for text in texts) and not is_keyed


def _lists_of_articles(value: dict[str, Any], columns: Columns, depth: int) -> Iterator[tuple[str, list[Any]]]:
    for name, inner in value.items():
        if isinstance(inner, list) and any(texts_of(item, columns) for item in inner[:_SAMPLE]):
            yield name, inner
        elif isinstance(inner, dict) and depth:
            yield from _lists_of_articles(inner, columns, depth - 1)


def _of_lists(value: Any, lists: list[list[Any]]) -> Layout:
    def rebuild(is_chosen: Choice) -> Any:
        numbers = count()
        chosen = {id(items): [item for item in items if is_chosen(next(numbers))] for items in lists}

        def copy(inner: Any) -> Any:
            return {k: copy(v) for k, v in inner.items()} if isinstance(inner, dict) else chosen.get(id(inner), inner)

        return copy(value)

    return Layout([item for items in lists for item in items], rebuild)


def _is_by_column(value: dict[str, Any]) -> bool:
    """A text that is only a list, with no other column, is one article's paragraphs."""
    shapes = {tuple(c) if isinstance(c, dict) else len(c) if isinstance(c, list) else None for c in value.values()}
    return len(shapes) == 1 and None not in shapes and (len(value) > 1 or isinstance(shapes.pop(), tuple))


def _of_columns(value: dict[str, Any]) -> Layout:
    cells = (column.values() if isinstance(column, dict) else column for column in value.values())
    items = [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
    return Layout(items, lambda is_chosen: {name: _choose(column, is_chosen) for name, column in value.items()})


def _of_split_table(value: dict[str, Any]) -> Layout:
    """pandas's orient "split"."""
    items = [dict(zip(map(str, value["columns"]), row, strict=True)) for row in value["data"]]
    by_row = [name for name in ("index", "data") if name in value]
    return Layout(items, lambda is_chosen: value | {name: _choose(value[name], is_chosen) for name in by_row})


def _of_keys(value: dict[str, Any]) -> Layout:
    return Layout(list(value.values()), lambda is_chosen: _choose(value, is_chosen))


def _choose(items: dict[str, Any] | list[Any], is_chosen: Choice) -> Any:
    if isinstance(items, dict):
        return {key: item for number, (key, item) in enumerate(items.items()) if is_chosen(number)}
    return [item for number, item in enumerate(items) if is_chosen(number)]
