"""The passages of news and speeches on which the presupposition finder is developed, trained and measured."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import sources
from .trigger_documents import part_of

LENGTH = 6000  # characters, which is about as much as can be labelled with care at one reading

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s+(?=[A-Z])")


class Passage(NamedTuple):
    id: str
    part: str  # train, dev, test or written
    text: str


def read_passages(assets: Path) -> Iterator[Passage]:
    """The opening of each article, and all of each speech. No document is in two parts."""
    for article in sources.read_allsides(assets):
        yield Passage(article.id, part_of(article), next(_cut(article.text), ""))
    for speech in sources.read_sotu(assets):
        part = ("train", "dev", "train", "test")[zlib.crc32(speech.id.encode()) % 4]
        for number, text in enumerate(_cut(speech.text)):
            yield Passage(f"{speech.id}#{number}", part, text)


def _cut(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = _SENTENCE_END.search(text, start + LENGTH)
        yield text[start : end.start() if end else len(text)]
        start = end.end() if end else len(text)
