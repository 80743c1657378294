"""Labelled articles for `spacy train`: the reader."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_satire.comsense.training.holding_out import Source, hold_out
from spacy_satire.comsense.training.labels import gold_label
from spacy_satire.core.loading import load_trimmed

from .article import ColumnError, InputError
from .columns import Columns
from .formats import format_of
from .labels import Labelled, LabelReader, list_tables
from .reader import Reader

Paths = str | list[str] | None

_load_host = cache(load_trimmed)


def create_corpus(path: Paths, host: str = "en_core_web_sm") -> Callable[[Language], list[Example]]:
    """Reads DocBins and the command line's tables, or folders of them. `host` parses, once, what has no parse."""

    def read(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("The corpus has no path. Pass --paths.train.")
        named = list(map(Path, [path] if isinstance(path, str) else path))
        files = list_tables(named)
        return _read_files(tuple((file, file.resolve(), file.stat().st_mtime_ns) for file in files), host)

    return read


def create_split_corpus(
    part: Literal["train", "dev"],
    train: Paths,
    dev: Paths,
    host: str = "en_core_web_sm",
) -> Callable[[Language], list[Example]]:
    """As `create_corpus`, but with no `dev`, a fifth of `train` is held out."""
    if dev:
        return create_corpus(train if part == "train" else dev, host)

    def read(nlp: Language) -> list[Example]:
        examples = create_corpus(train, host)(nlp)
        docs = (example.reference for example in examples)
        held_out = hold_out([Source(doc.text, bool(gold_label(doc)), doc.user_data.get("outlet")) for doc in docs])
        return [example for i, example in enumerate(examples) if (i in held_out) == (part == "dev")]

    return read


@lru_cache(maxsize=8)  # spaCy asks for the training set twice, and for the development set at every evaluation
def _read_files(files: tuple[tuple[Path, Path, int], ...], host: str) -> list[Example]:
    vocab = spacy.blank("en").vocab
    examples: list[Example] = []
    for file, *_ in files:
        if format_of(file) == "spacy":
            docs = list(DocBin().from_disk(file).get_docs(vocab))
        else:
            docs = list(_read_table(file, _load_host(host, lemmas=False)))
        for number, doc in enumerate(docs, 1):
            if gold_label(doc) is None:
                raise ValueError(f"Text {number} of {file} has the cats {doc.cats}, and needs 'SATIRE': 1.0 or 0.0.")
        unparsed = [i for i, doc in enumerate(docs) if not doc.has_annotation("DEP")]
        if unparsed:
            parsed = _load_host(host, lemmas=False).pipe((docs[i].text for i in unparsed), batch_size=16)
            for i, doc in zip(unparsed, parsed, strict=True):
                doc.cats, doc.user_data, doc.tensor = docs[i].cats, docs[i].user_data, docs[i].tensor
                docs[i] = doc
        examples += map(as_example, docs)
    return examples


def _read_table(file: Path, nlp: Language) -> Iterator[Doc]:
    columns = Columns("text", id="")
    try:
        Reader(columns).check(file)
    except InputError:  # there is no option here to settle an ambiguity, so "text" comes before the other usual names
        columns = replace(columns, text=None)
    try:
        Reader(columns).check(file)
    except ColumnError as error:
        raise ColumnError(f"{error} For training, name the column 'text'.") from error
    for row in LabelReader(Reader(columns)).read(file):
        yield set_label(nlp.make_doc(row.article.text), row)


def set_label(doc: Doc, row: Labelled) -> Doc:
    doc.cats = {"SATIRE": float(row.is_satire), "REAL": float(not row.is_satire)}
    doc.user_data["outlet"] = row.outlet
    return doc


def as_example(doc: Doc) -> Example:
    predicted = doc.copy()
    predicted.cats = {}
    return Example(predicted, doc)
