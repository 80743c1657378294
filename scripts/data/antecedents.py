"""The true antecedents of some triggers in the passages. They are model-labelled, and kept as offsets alone."""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

Labels = dict[int, list[int]]  # by a trigger's offset, that of the verb of each right clause; none if it has none


@cache
def antecedent_labels() -> dict[str, Labels]:
    """By passage."""
    labels: dict[str, Labels] = defaultdict(dict)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            labels[row["passage"]][int(row["trigger"])] = list(map(int, row["antecedents"].split()))
    return dict(labels)
