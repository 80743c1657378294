"""The true antecedents of some triggers.

antecedents.tsv has them for passages of news and speeches, model-labelled and kept as offsets alone. There, a text
seldom establishes what "again" or a factive takes for granted, so antecedent_examples.txt adds short texts that a
language model wrote.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

Labels = dict[int, list[int]]  # by a trigger's offset, that of the verb of each right clause; none if it has none

_MARKS = re.compile(r"[][{}]")


class Example(NamedTuple):
    id: str
    text: str
    labels: Labels


@cache
def antecedent_labels() -> dict[str, Labels]:
    """By passage or example."""
    labels: dict[str, Labels] = defaultdict(dict)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["passage"]][int(row["trigger"])] = list(map(int, row["antecedents"].split()))
    return dict(labels) | {example.id: example.labels for example in read_examples()}


def read_examples() -> Iterator[Example]:
    """Most are put after an unrelated one, or standing at the start of a text would itself count as evidence."""
    lines = Path(__file__).with_name("antecedent_examples.txt").read_text("utf8").splitlines()
    lines = [line for line in lines if not line.startswith("#")]
    for number, own in enumerate(lines):
        unrelated = _MARKS.sub("", lines[number - len(lines) // 2])
        headline = unrelated.partition(". ")[0]
        line = [own, f"{headline}\n\n{own}", f"{unrelated}\n\n{own}"][number % 3]
        offsets = defaultdict(list)
        for marks_before, mark in enumerate(_MARKS.finditer(line)):
            offsets[mark[0]].append(mark.start() - marks_before)
        yield Example(f"written/{number}", _MARKS.sub("", line), {offsets["["][0]: offsets["{"]})
