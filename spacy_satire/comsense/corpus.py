"""Labelled articles for `spacy train`: the reader."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_presup.base.jsonl import read_texts

from .labels import gold_label
from .potentials import LABELS

_load_host = cache(spacy.load)


def create_corpus(path: str | list[str] | None, host: str = "en_core_web_sm") -> Callable[[Language], list[Example]]:
    """Reads .spacy and .jsonl files, or folders of them. `host` parses, once, the texts that have no parse."""

    def read(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("The corpus has no path. Pass --paths.train and --paths.dev.")
        paths = [path] if isinstance(path, str) else path
        return [example for each in paths for example in _read_files(_stamped_files(Path(each)), host)]

    return read


def _stamped_files(path: Path) -> tuple[tuple[Path, int], ...]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    files = [file for file in files if file.suffix.lower() in (".spacy", ".jsonl")]
    if not files:
        raise ValueError(f"{path} is neither a .spacy or .jsonl file nor a folder that holds one.")
    return tuple((file.resolve(), file.stat().st_mtime_ns) for file in files)


@lru_cache(maxsize=8)  # spaCy asks for the training set twice, and for the development set at every evaluation
def _read_files(files: tuple[tuple[Path, int], ...], host: str) -> list[Example]:
    vocab = spacy.blank("en").vocab
    examples = []
    for file, _ in files:
        if file.suffix.lower() == ".jsonl":
            docs = list(_read_jsonl(file, _load_host(host)))
        else:
            docs = list(DocBin().from_disk(file).get_docs(vocab))
        for number, doc in enumerate(docs, 1):
            if gold_label(doc) is None:
                raise ValueError(f"Text {number} of {file} has the cats {doc.cats}, and needs 'SATIRE': 1.0 or 0.0.")
        unparsed = [i for i, doc in enumerate(docs) if not doc.has_annotation("DEP")]
        if unparsed:
            parsed = _load_host(host).pipe((docs[i].text for i in unparsed), batch_size=32)
            for i, doc in zip(unparsed, parsed, strict=True):
                doc.cats, docs[i] = docs[i].cats, doc
        for doc in docs:
            predicted = doc.copy()
            predicted.cats = {}
            examples.append(Example(predicted, doc))
    return examples


def _read_jsonl(file: Path, nlp: Language) -> Iterator[Doc]:
    for place, row in read_texts(file):
        label = str(row.get("label")).strip().upper()
        if label not in LABELS:
            raise ValueError(f'{place} needs a "label" of SATIRE or REAL, but has {row.get("label")!r}.')
        doc = nlp.make_doc(row["text"])
        doc.cats = {name: float(name == label) for name in LABELS}
        yield doc
