"""Paths -> articles. Nothing is dropped in silence: what cannot be read is an article with a problem."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ftfy import guess_bytes

from .article import MAX_CHARS, TOO_LONG, Article, ColumnError, InputError, encodable
from .columns import Columns, simplify
from .decoding import STDIN, CutLine, open_file, read_lines
from .objects import read_json
from .pages import MAX_PAGE_BYTES
from .tables import Row, read_delimited, read_parquet, read_workbook

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PEEK = 512  # bytes
_CHECKED = 100  # records
_COREFEREE_CHAINS: Any = ("._.", "coref_chains", None, None)  # their key in a Doc's user data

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


def format_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".") or "txt"


@dataclass(frozen=True)
class Reader:
    columns: Columns = field(default_factory=Columns)
    format: str | None = None  # in place of the files' extensions

    def read(self, path: Path) -> Iterator[Article]:
        """A fault of the whole file ends it, as one last article."""
        name, count = _name(path), 0
        try:
            for article in self._read(path):
                count += 1
                yield article
            if not count:
                logger.warning("%s holds no article.", name)
        except Exception as error:  # each format's library has errors of its own
            place = f"{name}, after article {count}" if count else name
            yield Article(name, place, problem=_describe(error), is_column_problem=isinstance(error, ColumnError))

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
            raise kind(f"{_name(path)}: {_describe(error)}") from error

    def _read(self, path: Path) -> Iterator[Article]:
        name = _name(path)
        with open_file(path) as file:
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
                parsed=_pack(doc, name) if is_parsed else None,
            )


def _pack(doc: "Doc", name: str) -> bytes:
    """With no user data but coreferee's chains, which the graph follows. Unlike `to_bytes`, the same on every run."""
    from spacy.tokens import DocBin

    chains = doc.user_data.get(_COREFEREE_CHAINS)
    if isinstance(chains, dict):  # only coreferee can decode them
        logger.warning("%s has chains from coreferee, which are not used: install the extra [coreferee].", name)
        chains = None
    doc.user_data = {} if chains is None else {_COREFEREE_CHAINS: chains}
    return DocBin(docs=[doc], store_user_data=True).to_bytes()


def _read_text(file: BufferedReader, name: str) -> Article:
    lines, size = [], 0
    for line in read_lines(file):
        lines.append(line)
        if (size := size + len(line)) > MAX_CHARS or isinstance(line, CutLine):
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
        body, problem = "", problem or f"its text is not a string, but {repr(body)[:40]}."
    if body and len(body) > MAX_CHARS:
        body, problem = "", TOO_LONG
    fields = {key: cell(column) for key, column in row.found.kept.items()}
    title = title if isinstance(title, str) else ""
    id_ = _as_id(cell(row.found.id), name, number)
    return Article(id_, place, body or "", title, fields, problem, row.is_column_problem)


def _as_id(value: Any, name: str, number: int) -> str | int:
    if value is None or value == "":
        return f"{name}#{number}"
    return value if type(value) is int else encodable(str(value))


def _name(path: Path) -> str:
    return "stdin" if path == STDIN else encodable(path.as_posix())


def _describe(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"it cannot be read ({type(error).__name__}: {error})."
