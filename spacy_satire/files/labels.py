"""A user's labelled table -> articles, each with its label and its outlet."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from .article import Article, InputError
from .columns import simplify
from .folders import list_files
from .formats import format_of
from .pages import with_text
from .reader import Reader

_FORMATS = ("spacy", "jsonl", "ndjson", "csv", "tsv", "xlsx", "parquet")  # of the files in a folder
_LABEL_COLUMNS = ("label", "is_satire", "satire")
_OUTLET_COLUMN = "outlet"
_SATIRE, _REAL = "satire satirical 1 1.0 yes".split(), "real sincere notsatire nonsatire 0 0.0 no".split()
_LABELS = dict.fromkeys(_SATIRE, True) | dict.fromkeys(_REAL, False)
_TRUTHS = {"true": True, "false": False}  # only under a name that says satire: a "label" of true may mean true news

logger = logging.getLogger(__name__)


class Labelled(NamedTuple):
    article: Article
    is_satire: bool
    outlet: str | None


@dataclass(frozen=True)
class LabelReader:
    reader: Reader
    label: str | None = None  # the names of the columns, if not the usual ones
    outlet: str | None = None

    def read_all(self, paths: list[Path]) -> list[Labelled]:
        return [row for file in list_tables(paths) for row in self.read(file)]

    def read(self, file: Path) -> Iterator[Labelled]:
        """Any row that cannot be used is an error, but for one with no text, which is left out."""
        labels = (self.label,) if self.label else _LABEL_COLUMNS
        outlet_column = _OUTLET_COLUMN if self.outlet is None else self.outlet
        named = tuple(filter(None, [self.label, self.outlet]))
        columns = replace(self.reader.columns, keep=named, optional=(*labels, outlet_column))
        for article in map(with_text, replace(self.reader, columns=columns).read(file)):
            if not article.problem and not article.text:
                logger.warning("%s has no text, and is left out.", article.place)
            elif article.fault:
                raise InputError(f"{article.place}: {article.fault}")
            else:
                outlet = str(article.fields.get(outlet_column) or "").strip().lower()
                host = article.host if self.outlet is None else None
                yield Labelled(replace(article, has_cells=False), _label_of(article, labels), outlet or host)


def list_tables(paths: list[Path]) -> list[Path]:
    files = [file for file in list_files(paths) if file in paths or format_of(file) in _FORMATS]
    if not files:
        raise InputError(f"{', '.join(map(str, paths))} has no labels. Give a table, JSON lines or a DocBin.")
    return files


def _label_of(article: Article, columns: tuple[str, ...]) -> bool:
    column = next((name for name in columns if article.fields.get(name) is not None), None)
    value = article.fields.get(column or "")
    known = _LABELS | _TRUTHS if "satir" in simplify(column) else _LABELS
    word = str(value).strip().lower()
    is_satire = known.get(simplify(word) if word[:1].isalpha() else word)
    if is_satire is None:
        need = f'it needs a "{column or columns[0]}" of SATIRE or REAL, or 1 or 0'
        raise InputError(f"{article.place}: {need}, but has {value!r}.")
    return is_satire
