"""One record of a user's input."""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

MAX_CHARS = 1_000_000  # spaCy's own limit, and five times the longest State of the Union address
TOO_LONG = f"it is over the limit of {MAX_CHARS:,} characters for one article. If it holds several, split it."
MAX_MARKS = 20_000  # in a row. spaCy's tokenizer copies the rest of a run for each one that it splits off.

_RUN_OF_MARKS = re.compile(rf"(?<![^\w\s])[^\w\s]{{{MAX_MARKS + 1}}}")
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
    extent: range | None = None  # its units in the file, as splitting.py has them
    url: str = ""
    has_cells: bool = False  # its title and body are a table's or an object's, where people also keep markup
    is_extracted: bool = False  # its title and body are what a reader sees of a page, or of such cells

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
        if _RUN_OF_MARKS.search(self.text):
            return f"it has a run of over {MAX_MARKS:,} marks with no space, letter or digit among them."
        return None if self.text.strip() else "it has no text."

    @property
    def host(self) -> str | None:
        """Of its URL, which may lack the scheme."""
        with suppress(ValueError):
            host = urlsplit(self.url.strip() if "//" in self.url else f"//{self.url.strip()}").hostname
            return encodable(host.removeprefix("www.")) if host and "." in host else None
        return None

    @property
    def checksum(self) -> int:
        content = f"{self.id}\0{self.title}\0{self.body}\0{self.fields}".encode("utf8", "surrogatepass")
        return zlib.crc32(content + (self.page or self.parsed or b""))


def as_id(value: Any, name: str, number: int) -> str | int:
    """An article that has none is named after its file and its number there."""
    if value is None or value == "":
        return f"{name}#{number}"
    return value if type(value) is int else encodable(str(value))


def encodable(text: str) -> str:
    """Scraped JSON can hold half an emoji, which neither spaCy nor UTF-8 takes. Offsets stay as they were."""
    return _SURROGATE.sub("\ufffd", text)
