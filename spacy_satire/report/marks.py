"""Cuts a text into pieces that no mark starts or ends inside, since marks overlap and HTML elements cannot."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Span


class Mark(NamedTuple):
    start: int
    end: int
    kind: str = ""  # a CSS class; with none, it only gives a link somewhere to land
    link: str = ""  # the key of the item that it leads to

    @classmethod
    def of(cls, span: Span, kind: str = "", link: str = "") -> Mark:
        return cls(span.start_char, span.end_char, kind, link)


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    kinds: str
    link: str


def cut(text: str, marks: Iterable[Mark]) -> list[Piece]:
    starting = defaultdict(list)
    bounds = {0, len(text)}
    for mark in marks:
        starting[mark.start].append(mark)
        bounds.update(mark[:2])
    pieces = []
    active: list[Mark] = []
    for start, end in pairwise(sorted(bounds)):
        active = [mark for mark in (*active, *starting[start]) if mark.end > start]
        kinds = dict.fromkeys(mark.kind for mark in active if mark.kind)
        link = next((mark.link for mark in active if mark.link), "")
        pieces.append(Piece(start, end, text[start:end], " ".join(kinds), link))
    return pieces
