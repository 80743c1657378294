"""One record of a user's input."""

import re
import zlib
from dataclasses import dataclass, field
from typing import Any

MAX_CHARS = 1_000_000  # spaCy's own limit, and five times the longest State of the Union address
TOO_LONG = f"it is over the limit of {MAX_CHARS:,} characters for one article. If it holds several, split it."

_SURROGATE = re.compile("[\ud800-\udfff]")


class InputError(ValueError):
    """A whole file cannot be read as asked."""


@dataclass(frozen=True)
class Article:
    id: str | int
    place: str  # in words, for messages
    body: str = ""
    title: str = ""
    fields: dict[str, Any] = field(default_factory=dict)  # the other columns that were asked for
    problem: str | None = None  # why it cannot be read
    page: bytes | None = None  # a web page, whose article is yet to be extracted
    parsed: bytes | None = None  # a Doc that came with its parse

    @property
    def text(self) -> str:
        """What is scored: the body, after the title unless it starts with that."""
        has_own_title = self.title.strip() and not self.body.lstrip().startswith(self.title.strip())
        return encodable(f"{self.title}\n\n{self.body}" if has_own_title else self.body)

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
        return zlib.crc32(content + (self.page or b""))


def encodable(text: str) -> str:
    """Scraped JSON can hold half an emoji, which neither spaCy nor UTF-8 takes. Offsets stay as they were."""
    return _SURROGATE.sub("\ufffd", text)
