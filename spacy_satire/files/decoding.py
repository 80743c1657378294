"""A path -> bytes -> lines of text."""

import gzip
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

from ftfy import guess_bytes

STDIN = Path("-")
MAX_LINE = 2**26  # characters: far more than an article with its whole web page beside it
LINE_TOO_LONG = f"it has a line of over {MAX_LINE:,} characters."

_UNZIPPED_AT_ONCE = 2**13  # bytes. A truncated archive loses its last piece, and Python 3.14's own are far larger.
_END = 2000  # characters kept at each end of an over-long line


class CutLine(str):
    """The two ends of a line of over MAX_LINE characters. They give its id, and show where its record ends."""


@contextmanager
def open_file(path: Path) -> Iterator[BufferedReader]:
    stdin: Any = sys.stdin and sys.stdin.buffer
    with BufferedReader(stdin) if path == STDIN else path.open("rb") as file:
        unzipped: Any = gzip.GzipFile(fileobj=file, mode="rb") if file.peek(2).startswith(b"\x1f\x8b") else None
        yield file if unzipped is None else BufferedReader(unzipped, _UNZIPPED_AT_ONCE)


def read_lines(file: BufferedReader) -> Iterator[str]:
    """With their line ends. A line is decoded by itself, so a file is read once, and may be joined from several."""
    is_wide = guess_bytes(file.peek(2)[:2])[1] == "utf-16"
    stream = TextIOWrapper(file, "utf-16" if is_wide else "latin-1", "surrogatepass", newline="")

    def decode(line: str) -> str:
        return (line if is_wide else guess_bytes(line.encode("latin-1"))[0]).removeprefix("\ufeff")

    while line := stream.readline(MAX_LINE):
        yield CutLine(decode(_skip_middle(line, stream))) if _goes_on(line) else decode(line)


def _goes_on(part: str) -> bool:
    return len(part) == MAX_LINE and not part.endswith(("\n", "\r"))


def _skip_middle(part: str, stream: TextIOWrapper) -> str:
    head, tail = part[:_END], part[-_END:]
    while _goes_on(part):
        part = stream.readline(MAX_LINE)
        tail = (tail + part[-_END:])[-_END:]
    # Half of an escaped quotation mark would seem to close its cell.
    return head.rstrip('"\\') + tail.lstrip('"\\')
