"""Cuts a text into pieces that no mark starts or ends inside, since marks overlap and HTML elements cannot."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple


class Mark(NamedTuple):
    start: int
    end: int
    kind: str = ""  # a CSS class; with none, it only gives a link somewhere to land
    note: str = ""


class Piece(NamedTuple):
    start: int
    text: str
    kinds: str
    note: str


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
        notes = dict.fromkeys(mark.note for mark in active if mark.note)
        pieces.append(Piece(start, text[start:end], " ".join(kinds), "\n".join(notes)))
    return pieces
