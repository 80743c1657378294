"""Paths -> articles. Nothing is dropped in silence: what cannot be read is an article with a problem."""

import gzip
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Any

from ftfy import guess_bytes

from .article import MAX_CHARS, TOO_LONG, Article, InputError, encodable
from .columns import Columns, simplify
from .decoding import read_lines
from .objects import read_json
from .pages import MAX_PAGE_BYTES
from .tables import Row, read_delimited, read_parquet, read_workbook

STDIN = Path("-")
_PEEK = 512  # bytes

_ROW_READERS: dict[str, Callable[[BufferedReader, Columns], Iterator[Row]]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "json": read_json,
    "jsonl": read_json,
    "ndjson": read_json,
    "xlsx": read_workbook,
    "parquet": read_parquet,
}
FORMATS = ("txt", "text", "md", "html", "htm", "spacy", *_ROW_READERS)

logger = logging.getLogger(__name__)


def list_files(paths: Iterable[Path], *, any_format: bool = False, ours: Collection[Path] = ()) -> list[Path]:
    """Folders are walked in the order of their names, passing over hidden files and `ours`."""
    files, our_names = [], {path.name for path in ours}
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"{path} does not exist.")
        if path == STDIN or not path.is_dir():
            files.append(path)
            continue
        found = [file for file in _walk(path) if file.name not in our_names or file.resolve() not in ours]
        known = [file for file in found if any_format or format_of(file) in FORMATS]
        if skipped := Counter(file.suffix for file in set(found).difference(known)):
            kinds = ", ".join(f"{count} {suffix}" for suffix, count in sorted(skipped.items()))
            logger.warning("Skipped files of other formats in %s: %s.", path, kinds)
        if not known:
            raise InputError(f"{path} holds no file of a format that can be read: {', '.join(FORMATS)}.")
        files += known
    return files


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if (real := folder.resolve()) not in above:  # a link may lead back up
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if not entry.name.startswith((".", "~$", "__MACOSX")):  # "~$" is Excel's lock file
                yield from _walk(Path(entry), (*above, real)) if entry.is_dir() else [Path(entry)]


def format_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".") or "txt"


@dataclass(frozen=True)
class Reader:
    columns: Columns = field(default_factory=Columns)
    format: str | None = None  # in place of the files' extensions

    def read(self, path: Path, folder: Path = Path()) -> Iterator[Article]:
        """A fault of the whole file ends it, as one last article. `path` is relative to `folder`."""
        name, count = _name(path), 0
        try:
            for article in self._read(path, folder):
                count += 1
                yield article
            if not count:
                logger.warning("%s holds no article.", name)
        except Exception as error:  # each format's library has errors of its own
            yield Article(name, f"{name}, after article {count}" if count else name, problem=_describe(error))

    def check(self, path: Path) -> None:
        """Raise the fault that would keep this file from giving any article."""
        try:
            first = list(islice(self._read(path, Path()), 1))
            if first and first[0].problem:  # a JSON object's missing key is the file's fault only if the rest agree
                problems = {article.problem for article in islice(self._read(path, Path()), 100)}
                if len(problems) == 1 and "-column" in first[0].problem:
                    raise InputError(first[0].problem)
        except Exception as error:
            raise InputError(f"{_name(path)}: {_describe(error)}") from error

    def _read(self, path: Path, folder: Path) -> Iterator[Article]:
        name = _name(path)
        with _open(path if path == STDIN else folder / path) as file:
            kind = self.format or format_of(path)
            if kind == "txt" and not self.format:
                kind = self._recognise(file)
            if kind in _ROW_READERS:
                rows = _ROW_READERS[kind](file, self.columns)
                yield from (_from_row(row, name, number) for number, row in enumerate(rows, 1))
            elif kind == "spacy":
                yield from self._read_docs(file, name)
            elif kind in ("html", "htm"):
                page = file.read(MAX_PAGE_BYTES + 1)
                if len(page) > MAX_PAGE_BYTES:
                    raise InputError(f"it is over the limit of {MAX_PAGE_BYTES:,} bytes for a web page.")
                yield Article(name, name, page=page)
            elif kind in FORMATS:
                yield _read_text(file, name)
            else:
                raise InputError(
                    f"its format is unknown. Save it as, or name with --from, one of: {', '.join(FORMATS)}."
                )

    def _recognise(self, file: BufferedReader) -> str:
        """Stdin has no name to go by, and Excel saves its "Unicode text" tables as .txt."""
        start = guess_bytes(file.peek(_PEEK)[:_PEEK])[0].lstrip("\ufeff \r\n").lower()
        if re.match(r'(\[\s*)?{\s*"', start):
            return "json"
        if start.startswith(("<!doctype html", "<html")):
            return "html"
        return "csv" if self.columns.count_roles(re.split('[,;\t"]', re.split("[\r\n]", start)[0])) > 1 else "txt"

    def _read_docs(self, file: BufferedReader, name: str) -> Iterator[Article]:
        import spacy
        from spacy.tokens import DocBin

        for number, doc in enumerate(DocBin().from_bytes(file.read()).get_docs(spacy.blank("en").vocab), 1):
            data = {simplify(key): value for key, value in doc.user_data.items()}
            is_parsed = all(doc.has_annotation(attribute) for attribute in ("TAG", "DEP", "ENT_IOB"))
            yield Article(
                _as_id(data.get(simplify(self.columns.id or "id")), name, number),
                f"{name}, Doc {number}",
                doc.text,
                fields={key: data.get(simplify(key)) for key in self.columns.keep},
                parsed=doc.to_bytes(exclude=["user_data", "tensor"]) if is_parsed else None,
            )


@contextmanager
def _open(path: Path) -> Iterator[BufferedReader]:
    stdin: Any = sys.stdin and sys.stdin.buffer
    with BufferedReader(stdin) if path == STDIN else path.open("rb") as file:
        unzipped: Any = gzip.GzipFile(fileobj=file, mode="rb") if file.peek(2).startswith(b"\x1f\x8b") else None
        yield file if unzipped is None else BufferedReader(unzipped)


def _read_text(file: BufferedReader, name: str) -> Article:
    lines, size = [], 0
    for line in read_lines(file):
        lines.append(line)
        if (size := size + len(line)) > MAX_CHARS:
            return Article(name, name, problem=TOO_LONG)
    text = "".join(lines)
    if text.count("\0") > 3 + size / 500:
        return Article(name, name, problem="it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.")
    return Article(name, name, text)


def _from_row(row: Row, name: str, number: int) -> Article:
    def cell(place: int | None) -> Any:
        return row.cells[place] if place is not None and place < len(row.cells) else None

    place = f"{name}, {row.place}"
    if row.found is None:
        return Article(_as_id(None, name, number), place, problem=row.problem)
    body, title, problem = cell(row.found.text), cell(row.found.title), row.problem
    if isinstance(body, list) and all(isinstance(paragraph, str) for paragraph in body):
        body = "\n\n".join(body)
    if not isinstance(body, str | None):
        body, problem = "", f"its text is not a string, but {repr(body)[:40]}."
    if body and len(body) > MAX_CHARS:
        body, problem = "", TOO_LONG
    fields = {key: cell(own) for key, own in row.found.kept.items()}
    title = title if isinstance(title, str) else ""
    return Article(_as_id(cell(row.found.id), name, number), place, body or "", title, fields, problem)


def _as_id(value: Any, name: str, number: int) -> str | int:
    if value is None or value == "":
        return f"{name}#{number}"
    return value if type(value) is int else encodable(str(value))


def _name(path: Path) -> str:
    return "stdin" if path == STDIN else encodable(path.as_posix())


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"it cannot be read ({type(error).__name__}: {error})."
