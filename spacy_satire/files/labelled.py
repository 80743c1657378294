"""Labelled articles for `spacy train`: the reader."""

import logging
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_satire.comsense.training.labels import gold_label
from spacy_satire.core.loading import load_trimmed

from .article import InputError
from .columns import Columns
from .folders import list_files
from .reader import Reader, format_of

Paths = str | list[str] | None

DEV_SHARE = 0.2
_FORMATS = ("spacy", "jsonl", "ndjson", "csv", "tsv", "xlsx", "parquet")  # of the files in a folder
_LABEL_COLUMNS = ("label", "is_satire", "satire")
_LABELS = dict.fromkeys("satire satirical 1 1.0 yes".split(), True) | dict.fromkeys("real 0 0.0 no".split(), False)
_TRUTHS = {"true": True, "false": False}  # under "label", "true" may as well mean true news

logger = logging.getLogger(__name__)
_load_host = cache(load_trimmed)


def create_corpus(path: Paths, host: str = "en_core_web_sm") -> Callable[[Language], list[Example]]:
    """Reads DocBins and the command line's tables, or folders of them. `host` parses, once, what has no parse."""

    def read(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("The corpus has no path. Pass --paths.train.")
        named = list(map(Path, [path] if isinstance(path, str) else path))
        files = [file for file in list_files(named) if file in named or format_of(file) in _FORMATS]
        tables = tuple((file, file.resolve(), file.stat().st_mtime_ns) for file in files)
        if not tables:
            raise ValueError(f"{path} has no labels. Give a table, JSON lines or a DocBin.")
        return _read_files(tables, host)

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
        by_label = ([eg for eg in examples if gold_label(eg.reference) == label] for label in (True, False))
        held_out = {id(eg) for of_label in by_label for eg in _hold_out(of_label)}
        return [eg for eg in examples if (id(eg) in held_out) == (part == "dev")]

    return read


def _hold_out(examples: list[Example]) -> Iterator[Example]:
    """Whole outlets, where some fit the share, so that scores are calibrated for unseen ones. Copies stay together."""
    outlets: dict[str, list[Example]] = {}
    texts: dict[str, list[Example]] = {}
    for example in examples:
        text = " ".join(example.reference[:60].text.lower().split())
        texts.setdefault(text, []).append(example)
        outlets.setdefault(example.reference.user_data.get("outlet") or text, []).append(example)
    wanted = DEV_SHARE * len(examples)
    small = {name: group for name, group in outlets.items() if len(group) <= 2 * wanted}
    groups = small if sum(map(len, small.values())) >= wanted / 2 else texts
    for name in sorted(groups, key=lambda name: zlib.crc32(str(name).encode())):
        if wanted > 0:
            wanted -= len(groups[name])
            yield from groups[name]


@lru_cache(maxsize=8)  # spaCy asks for the training set twice, and for the development set at every evaluation
def _read_files(files: tuple[tuple[Path, Path, int], ...], host: str) -> list[Example]:
    vocab = spacy.blank("en").vocab
    examples = []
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
        for doc in docs:
            predicted = doc.copy()
            predicted.cats = {}
            examples.append(Example(predicted, doc))
    return examples


def _read_table(file: Path, nlp: Language) -> Iterator[Doc]:
    columns = Columns("text", id="", optional=(*_LABEL_COLUMNS, "outlet"))
    try:
        Reader(columns).check(file)
    except InputError:  # there is no option here to settle an ambiguity, so "text" comes before the other usual names
        columns = replace(columns, text=None)
    for article in Reader(columns).read(file):
        if not article.problem and not article.text:
            logger.warning("%s has no text, and is left out.", article.place)
            continue
        if article.fault:
            advice = " For training, name the column 'text'." if article.is_column_problem else ""
            raise ValueError(f"{article.place}: {article.fault}{advice}")
        column = next((name for name in _LABEL_COLUMNS if article.fields.get(name) is not None), "label")
        value = article.fields.get(column)
        is_satire = (_LABELS if column == "label" else _LABELS | _TRUTHS).get(str(value).strip().lower())
        if is_satire is None:
            raise ValueError(f'{article.place}: it needs a "label" of SATIRE or REAL, or 1 or 0, but has {value!r}.')
        doc = nlp.make_doc(article.text)
        doc.cats = {"SATIRE": float(is_satire), "REAL": float(not is_satire)}
        doc.user_data["outlet"] = str(article.fields.get("outlet") or "").strip().lower() or None
        yield doc
