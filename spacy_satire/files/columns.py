"""Finds the text, the title, the id and the address among a table's columns or a JSON object's keys.

A nested value has a dotted name, such as "meta.url".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .article import ColumnError

_USUAL_NAMES = {
    "text": "text body content article story articletext articlebody articlecontent bodytext fulltext maintext",
    "title": "title headline heading articletitle webtitle",
    "id": "id articleid docid documentid uid uuid identifier",
}
_URL_NAMES = "url weburl link uri canonicalurl sourceurl articleurl".split()  # the likeliest first


class AmbiguousColumns(ColumnError):
    pass


class Found(NamedTuple):
    """Places among the columns."""

    text: int
    title: int | None
    id: int | None
    url: int | None
    kept: dict[str, int]


def simplify(name: object) -> str:
    return re.sub(r"[\s_.-]+", "", str(name)).casefold()


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. A title, an id or a URL of "" means that there is none."""

    text: str | None = None
    title: str | None = None
    id: str | None = None
    keep: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # kept if they are there
    url: str | None = None

    def names(self, role: str) -> list[str]:
        named = getattr(self, role)
        return _USUAL_NAMES[role].split() if named is None else [simplify(named)] * bool(named)

    def count_roles(self, cells: Iterable[object]) -> int:
        """How many of text, title and id these cells name, or 0 if they do not name the text."""
        simple = {simplify(cell) for cell in cells if len(str(cell)) < 200}
        has = [not simple.isdisjoint(self.names(role)) for role in _USUAL_NAMES]
        return sum(has) if has[0] else 0

    def is_kept(self, name: str) -> bool:
        return simplify(name) in map(simplify, (*self.keep, *self.optional))

    def lacking(self, header: Sequence[str]) -> list[str]:
        """Of the columns that were named, all but the text's."""
        named = (self.title, self.id, self.url, *self.keep)
        return [name for name in named if name and not _places_of(name, header)]

    def require(self, header: Sequence[str]) -> Found:
        """For a table, which must have every column that was named."""
        found = self.find(header)
        for name in self.lacking(header):
            raise ColumnError(f"no column is named {name!r}. {_list(header)}")
        return found

    def find(self, header: Sequence[str]) -> Found:
        """Letter case, spaces and underscores do not matter, unless they alone tell two columns apart."""
        text = self._find_role("text", header, parents=None)
        if text is None:
            lack = f"no column is named {self.text!r}" if self.text else "no column has a usual name for the text"
            raise ColumnError(f"{lack}. Name one with --text-column. {_list(header)}")
        title, id_ = (self._find_role(role, header, parents=_parent(header[text])) for role in ("title", "id"))
        places = {
            name: _only(_places_of(name, header), header, name, "--keep") for name in (*self.keep, *self.optional)
        }
        kept = {name: place for name, place in places.items() if place is not None}
        return Found(text, None if title == text else title, id_, self._find_url(header), kept)

    def _find_role(self, role: str, header: Sequence[str], parents: str | None) -> int | None:
        """A nested column is only a second choice: any for the text, and for the others one that is beside it."""
        named, names = getattr(self, role), self.names(role)
        if named is not None:
            places = _places_of(named, header)
        else:
            nested = [i for i, name in enumerate(header) if _last_part(name) in names]
            places = [i for i, name in enumerate(header) if simplify(name) in names]
            places = places or [i for i in nested if parents in (None, _parent(header[i]))]
        if role == "id":  # beside "id", an "article_id" or a "uuid" is some other key
            places = [i for i in places if simplify(header[i]) == "id"] or places
        return _only(places, header, role, f"--{role}-column")

    def _find_url(self, header: Sequence[str]) -> int | None:
        """It only names outlets in a summary, so a doubt is not worth a refusal."""
        if self.url is not None:
            return next(iter(_places_of(self.url, header)), None)
        places = [i for i, name in enumerate(header) if _last_part(name) in _URL_NAMES]
        return min(places, key=lambda i: (header[i].count("."), _URL_NAMES.index(_last_part(header[i]))), default=None)


def _places_of(named: str, header: Sequence[str]) -> list[int]:
    if not named:
        return []
    exact = [i for i, name in enumerate(header) if name == named]
    return exact or [i for i, name in enumerate(header) if simplify(name) == simplify(named)]


def _only(places: list[int], header: Sequence[str], role: str, option: str) -> int | None:
    if len(places) > 1:
        rivals = " and ".join(repr(header[i]) for i in places)
        raise AmbiguousColumns(f"{rivals} could each be the {role}. Name one with {option}. {_list(header)}")
    return places[0] if places else None


def _parent(name: str) -> str:
    return name.rpartition(".")[0]


def _last_part(name: str) -> str:
    return simplify(name.rpartition(".")[2])


def _list(header: Sequence[str]) -> str:
    return f"Columns: {', '.join(repr(name[:40]) for name in header[:40] if name)}."
