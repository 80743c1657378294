"""Bytes -> lines of text."""

from collections.abc import Iterator
from functools import partial
from io import BufferedReader, TextIOWrapper

from ftfy import guess_bytes

from .article import InputError

MAX_LINE = 2**26  # characters: far more than an article with its whole web page beside it


def read_lines(file: BufferedReader) -> Iterator[str]:
    """With their line ends. A line is decoded by itself, so a file is read once, and may be joined from several."""
    is_wide = guess_bytes(file.peek(2)[:2])[1] == "utf-16"
    stream = TextIOWrapper(file, "utf-16" if is_wide else "latin-1", "surrogatepass", newline="")
    for line in iter(partial(stream.readline, MAX_LINE), ""):
        if len(line) == MAX_LINE:
            raise InputError(f"it has a line of over {MAX_LINE:,} characters, and was read no further.")
        yield (line if is_wide else guess_bytes(line.encode("latin-1"))[0]).removeprefix("\ufeff")
