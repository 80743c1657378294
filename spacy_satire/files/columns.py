"""Finds the text, the title and the id among a table's columns or a JSON object's keys."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .article import ColumnError

_USUAL_NAMES = {
    "text": "text body content article story articletext articlebody articlecontent bodytext fulltext maintext",
    "title": "title headline heading articletitle",
    "id": "id articleid docid documentid uid uuid identifier",
}


class AmbiguousColumns(ColumnError):
    pass


class Found(NamedTuple):
    """Places among the columns."""

    text: int
    title: int | None
    id: int | None
    kept: dict[str, int | None]


def simplify(name: object) -> str:
    return re.sub(r"[\s_.-]+", "", str(name)).casefold()


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. A title or an id of "" means that there is none."""

    text: str | None = None
    title: str | None = None
    id: str | None = None
    keep: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # kept if they are there

    def names(self, role: str) -> list[str]:
        named = getattr(self, role)
        return _USUAL_NAMES[role].split() if named is None else [simplify(named)] * bool(named)

    def count_roles(self, cells: Iterable[object]) -> int:
        """How many of text, title and id these cells name, or 0 if they do not name the text."""
        simple = {simplify(cell) for cell in cells if len(str(cell)) < 200}
        has = [not simple.isdisjoint(self.names(role)) for role in _USUAL_NAMES]
        return sum(has) if has[0] else 0

    def find(self, header: Sequence[str]) -> Found:
        """Letter case, spaces and underscores do not matter, unless they alone tell two columns apart."""
        listed = ", ".join(repr(name[:40]) for name in header[:40] if name)

        def place(named: str | None, names: list[str], role: str, option: str, needed: bool) -> int | None:
            exact = [i for i, name in enumerate(header) if named and name == named]
            places = exact or [i for i, name in enumerate(header) if simplify(name) in names]
            if role == "id":  # beside "id", an "article_id" or a "uuid" is some other key
                places = [i for i in places if simplify(header[i]) == "id"] or places
            if len(places) > 1:
                rivals = " and ".join(repr(header[i]) for i in places)
                raise AmbiguousColumns(f"{rivals} could each be the {role}. Name one with {option}. Columns: {listed}.")
            if needed and not places:
                lack = f"no column is named {named!r}" if named else f"no column has a usual name for the {role}"
                raise ColumnError(f"{lack}. Name one with {option}. Columns: {listed}.")
            return places[0] if places else None

        text, title, id_ = (
            place(named, self.names(role), role, f"--{role}-column", role == "text" or bool(named))
            for role, named in (("text", self.text), ("title", self.title), ("id", self.id))
        )
        kept = {
            name: place(name, [simplify(name)], name, "--keep", name in self.keep)
            for name in (*self.keep, *self.optional)
        }
        assert text is not None
        return Found(text, None if title == text else title, id_, kept)
