"""Paths -> articles. Nothing is dropped in silence: what cannot be read is an article with a problem."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader
from itertools import islice
from pathlib import Path

from .article import Article, ColumnError, InputError, encodable
from .columns import Columns
from .compression import STDIN, open_file
from .formats import FORMATS, Format, format_of, recognise

_CHECKED = 100  # records

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reader:
    columns: Columns = field(default_factory=Columns)
    format: str | None = None  # in place of the files' extensions

    def read(self, path: Path) -> Iterator[Article]:
        """A fault of the whole file ends it, as one last article, which has no extent."""
        name, count = _name(path), 0
        try:
            for article in self._read(path):
                count += 1
                yield article
            if not count:
                logger.warning("%s holds no article.", name)
        except Exception as error:  # each format's library has errors of its own
            place = f"{name}, after article {count}" if count else name
            yield Article(name, place, problem=describe(error), is_column_problem=isinstance(error, ColumnError))

    def check(self, path: Path) -> None:
        """Raise the fault that would keep this file from giving any article."""
        try:
            articles = self._read(path)
            first = next(articles, None)
            # A JSON object's missing key is the file's fault only if the rest agree.
            if (
                first
                and first.is_column_problem
                and all(a.problem == first.problem for a in islice(articles, _CHECKED))
            ):
                raise ColumnError(first.problem)
        except Exception as error:
            kind = ColumnError if isinstance(error, ColumnError) else InputError
            raise kind(f"{_name(path)}: {describe(error)}") from error

    def check_kept(self, paths: Iterable[Path]) -> None:
        """Raise if no record has one of the kept columns. It reads only until it has met them all."""
        unmet, articles = set(self.columns.keep), (article for path in paths for article in self.read(path))
        has_record = False
        while unmet and (article := next(articles, None)):
            unmet -= set(article.fields)
            has_record = True
        if unmet and has_record:
            raise ColumnError(f"--keep names {' and '.join(map(repr, sorted(unmet)))}, which no record has.")

    def format_in(self, path: Path, file: BufferedReader) -> Format:
        name = self.format or format_of(path)
        if name == "txt" and not self.format:
            name = recognise(file, self.columns)
        if name not in FORMATS:
            raise InputError(f"its format is unknown. Save it as, or name with --from, one of: {', '.join(FORMATS)}.")
        return FORMATS[name]

    def _read(self, path: Path) -> Iterator[Article]:
        with open_file(path) as file:
            yield from self.format_in(path, file).read(file, _name(path), self.columns)


def describe(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"it cannot be read ({type(error).__name__}: {error})."


def _name(path: Path) -> str:
    return "stdin" if path == STDIN else encodable(path.as_posix())
