"""NOPE (Parrish et al., 2021): natural sentences, each with its presupposition as a person wrote it."""

import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_WHOLE, _OURS = "nli_corpus.main.jsonl", "nli_corpus.main.even.jsonl"
_HAS_EVEN_ID = re.compile(rb'"uid": "\d*[02468]\b')


class NopeSentence(NamedTuple):
    part: str  # dev or test
    trigger_class: str
    text: str  # it ends with the sentence
    sentence: str
    presupposition: str


def nope_files(folder: Path) -> list[Path]:
    """We use the lines whose id is even. They are taken from the whole file, where that is what was fetched."""
    if not (folder / _OURS).exists() and (folder / _WHOLE).exists():
        lines = (folder / _WHOLE).read_bytes().splitlines(keepends=True)
        (folder / _OURS).write_bytes(b"".join(filter(_HAS_EVEN_ID.search, lines)))
    return list(folder.glob(_OURS))


def read_nope(assets: Path) -> Iterator[NopeSentence]:
    """The original sentences whose presupposition people accepted."""
    for path in nope_files(assets / "nope"):
        for row in map(json.loads, path.read_bytes().splitlines()):
            about = row["metadata"]
            if about["type"] == "original" and row["label"] == "E":
                part = "test" if zlib.crc32(row["uid"].encode()) % 3 else "dev"
                text, sentence = row["premise"].strip(), about["target_sentence"].strip()
                yield NopeSentence(part, about["trigger_type"], text, sentence, row["hypothesis"])
