"""One record of a user's input."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

MAX_CHARS = 1_000_000  # spaCy's own limit, and five times the longest State of the Union address
TOO_LONG = f"it is over the limit of {MAX_CHARS:,} characters for one article. If it holds several, split it."

_LINE_END = re.compile(r"\r\n?")
_SURROGATE = re.compile("[\ud800-\udfff]")


class InputError(ValueError):
    """A whole file cannot be read as asked."""


class ColumnError(InputError):
    """A column that is needed is missing, or several could be it."""


@dataclass(frozen=True)
class Article:
    id: str | int
    place: str  # in words, for messages
    body: str = ""
    title: str = ""
    fields: dict[str, Any] = field(default_factory=dict)  # the other columns that were asked for
    problem: str | None = None  # why it cannot be read
    is_column_problem: bool = False  # the problem is a ColumnError's
    page: bytes | None = None  # a web page, whose article is yet to be extracted
    parsed: bytes | None = None  # a DocBin of one Doc, which came with its parse

    @cached_property
    def text(self) -> str:
        """What is scored: the body, after the title unless it starts with that.

        How lines end would move the parse a little, so they all end alike. `locate` leads back to the cells.
        """
        if self.parsed:
            return self.body
        title, body = (_LINE_END.sub("\n", cell.strip()) for cell in (self.title, self.body))
        return encodable(body if body.startswith(title) else f"{title}\n\n{body}".rstrip())

    def locate(self, start: int, end: int) -> tuple[str, int, int]:
        """The cell, "title" or "text", where these characters of `text` start, and their offsets in it."""
        if self.parsed:
            return "text", start, end
        title, body = self._offsets
        body_start = len(self.text) - len(body)
        if start < len(title) <= body_start:
            return "title", title[start], title[min(end, len(title)) - 1] + 1
        return "text", body[max(start - body_start, 0)], body[end - body_start - 1] + 1

    @cached_property
    def _offsets(self) -> list[Sequence[int]]:
        """For the title and the body, where each character that `text` keeps of it comes from."""

        def kept(cell: str) -> Sequence[int]:
            inside = range(len(cell) - len(cell.lstrip()), len(cell.rstrip()))
            return [i for i in inside if cell[i : i + 2] != "\r\n"] if "\r\n" in cell else inside

        return [kept(self.title), kept(self.body)]

    @property
    def fault(self) -> str | None:
        if self.problem:
            return self.problem
        if len(self.text) > MAX_CHARS:
            return TOO_LONG
        return None if self.text.strip() else "it has no text."

    @property
    def checksum(self) -> int:
        content = f"{self.id}\0{self.title}\0{self.body}\0{self.fields}".encode("utf8", "surrogatepass")
        return zlib.crc32(content + (self.page or self.parsed or b""))


def encodable(text: str) -> str:
    """Scraped JSON can hold half an emoji, which neither spaCy nor UTF-8 takes. Offsets stay as they were."""
    return _SURROGATE.sub("\ufffd", text)
