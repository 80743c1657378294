"""Files that are one article: a text, or a saved web page."""

import re
from collections.abc import Iterator
from io import BufferedReader

from .article import MAX_CHARS, TOO_LONG, Article, InputError
from .columns import Columns
from .decoding import CutLine, read_lines
from .pages import MAX_PAGE_BYTES, PAGE_TOO_LARGE

_WHOLE = range(1)
# The lines that Nexis and ProQuest give to each article of an export
_EXPORT_MARKS = [
    re.compile(mark, re.MULTILINE)
    for mark in (r"^[ \t]*\d+ of \d+ DOCUMENTS\b", r"^[ \t]*End of Document\b", r"^Full text: ")
]


def read_text(file: BufferedReader, name: str, columns: Columns) -> Iterator[Article]:
    lines, size = [], 0
    for line in read_lines(file):
        lines.append(line)
        if (size := size + len(line)) > MAX_CHARS or isinstance(line, CutLine):
            yield Article(name, name, problem=TOO_LONG, extent=_WHOLE)
            return
    text = "".join(lines)
    if text.count("\0") > 3 + size / 500:
        problem = "it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8."
        yield Article(name, name, problem=problem, extent=_WHOLE)
    elif (count := max(len(mark.findall(text)) for mark in _EXPORT_MARKS)) > 1:
        raise InputError(f"it holds several articles ({count}). Export them as a table, or each in its own file.")
    else:
        yield Article(name, name, text, extent=_WHOLE)


def read_page(file: BufferedReader, name: str, columns: Columns) -> Iterator[Article]:
    page = file.read(MAX_PAGE_BYTES + 1)
    is_too_large = len(page) > MAX_PAGE_BYTES
    problem = PAGE_TOO_LARGE if is_too_large else None
    yield Article(name, name, problem=problem, page=None if is_too_large else page, extent=_WHOLE)
