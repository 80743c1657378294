"""The formats of input: how each is known, read and split."""

import re
from collections.abc import Callable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from .article import Article
from .columns import Columns
from .compression import SUFFIXES
from .crawls import read_crawl, split_crawl
from .decoding import peek_text
from .delimited import read_delimited
from .docbins import read_docs, split_docs
from .documents import read_page, read_text
from .feeds import is_feed, read_feed, split_feed
from .objects import read_json, split_json
from .parquet import read_parquet, split_parquet
from .rows import Row, to_article
from .splitting import Split, copy_whole, split_lines
from .workbooks import read_workbook, split_workbook

_PEEK = 1024  # bytes

Read = Callable[[BufferedReader, str, Columns], Iterator[Article]]


class Format(NamedTuple):
    read: Read
    split: Callable[[Split, Columns], None]
    is_one_article: bool = False


def _of_rows(read_rows: Callable[[BufferedReader, Columns], Iterator[Row]]) -> Read:
    def read(file: BufferedReader, name: str, columns: Columns) -> Iterator[Article]:
        return (to_article(row, name, number) for number, row in enumerate(read_rows(file, columns), 1))

    return read


def _for_any_columns(split: Callable[[Split], None]) -> Callable[[Split, Columns], None]:
    return lambda what, columns: split(what)


_BY_NAMES = {
    "txt text md": Format(read_text, _for_any_columns(copy_whole), is_one_article=True),
    "html htm": Format(read_page, _for_any_columns(copy_whole), is_one_article=True),
    "csv tsv": Format(_of_rows(read_delimited), _for_any_columns(split_lines)),
    "json jsonl ndjson": Format(_of_rows(read_json), split_json),
    "xlsx": Format(_of_rows(read_workbook), _for_any_columns(split_workbook)),
    "parquet": Format(_of_rows(read_parquet), _for_any_columns(split_parquet)),
    "warc wet": Format(_of_rows(read_crawl), _for_any_columns(split_crawl)),
    "rss atom xml": Format(_of_rows(read_feed), _for_any_columns(split_feed)),
    "spacy": Format(read_docs, _for_any_columns(split_docs)),
}
FORMATS = {name: format_ for names, format_ in _BY_NAMES.items() for name in names.split()}


def format_of(path: Path) -> str:
    """By its extension."""
    name = Path(path.name.lower())
    return (Path(name.stem) if name.suffix in SUFFIXES else name).suffix.removeprefix(".") or "txt"


def recognise(file: BufferedReader, columns: Columns) -> str:
    """Stdin has no name to go by, and Excel saves its "Unicode text" tables as .txt."""
    start = peek_text(file, _PEEK).lstrip(" \r\n").lower()
    if re.match(r'(\[\s*)?{\s*"', start):
        return "json"
    if start.startswith(("<!doctype html", "<html")):
        return "html"
    if start.startswith("warc/1."):
        return "warc"
    if is_feed(file):
        return "rss"
    line = re.split("[\r\n]", start)[0]
    cells = re.split("[,;\t]", line.replace('"', ""))
    is_like_prose = len(cells) < 2 or re.search("[,;] ", line)
    return "csv" if columns.count_roles(cells) > (1 if is_like_prose else 0) else "txt"
