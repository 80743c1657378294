"""Bytes -> lines of text."""

import codecs
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper

MAX_LINE = 2**26  # characters: far more than an article with its whole web page beside it
LINE_TOO_LONG = f"it has a line of over {MAX_LINE:,} characters."

_END = 2000  # characters kept at each end of an over-long line
_AS_WINDOWS = "spacy_satire.windows-1252"  # how to read the bytes that are not UTF-8


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


class CutLine(str):
    """The two ends of a line of over MAX_LINE characters. They give its id, and show where its record ends."""


def is_utf16(file: BufferedReader) -> bool:
    return file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def peek_text(file: BufferedReader, size: int) -> str:
    """The file's start, which is left to be read."""
    return file.peek(size)[:size].decode("utf-16" if is_utf16(file) else "utf-8-sig", "replace")


def read_lines(file: BufferedReader) -> Iterator[str]:
    """With their line ends. Any of them may start with a byte-order mark, in a file that was joined from several."""
    encoding, errors = ("utf-16", "surrogatepass") if is_utf16(file) else ("utf-8", _AS_WINDOWS)
    stream = TextIOWrapper(file, encoding, errors, newline="")
    while line := stream.readline(MAX_LINE):
        yield CutLine(_skip_middle(line, stream)) if _goes_on(line) else line.removeprefix("\ufeff")


def _goes_on(part: str) -> bool:
    return len(part) == MAX_LINE and not part.endswith(("\n", "\r"))


def _skip_middle(part: str, stream: TextIOWrapper) -> str:
    head, tail = part[:_END].removeprefix("\ufeff"), part[-_END:]
    while _goes_on(part):
        part = stream.readline(MAX_LINE)
        tail = (tail + part[-_END:])[-_END:]
    # Half of an escaped quotation mark would seem to close its cell.
    return head.rstrip('"\\') + tail.lstrip('"\\')
