"""The true speakers of some quotations in PolNeAR and allsides. They are model-labelled, and kept as offsets alone."""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

NAMED = ("person", "organisation")


class SpeakerLabel(NamedTuple):
    """`kind` is one of NAMED, or "unnamed", "nobody" (not given, or never said) or "no speech" (a title or a term)."""

    part: str  # train, dev or test
    quote: tuple[int, int]
    kind: str
    names: list[tuple[int, int]]  # each form of the name, or else the words that describe the speaker


@cache
def speaker_labels() -> dict[str, list[SpeakerLabel]]:
    """By article."""
    labels = defaultdict(list)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            names = list(map(_to_range, row["names"].split()))
            labels[row["article"]].append(SpeakerLabel(row["part"], _to_range(row["quote"]), row["kind"], names))
    return dict(labels)


def _to_range(cell: str) -> tuple[int, int]:
    start, end = cell.split("-")
    return int(start), int(end)
