"""How many findings in running text are real presuppositions with a faithful statement.

verdicts.tsv has a model-labelled verdict on a random sample of each class. A verdict holds only for the statement
that was read, so each has that statement's checksum.
"""

import csv
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc

from scripts.report import Rows
from spacy_presup.annotations import Presupposition

VERDICTS = Path(__file__).with_name("verdicts.tsv")


def class_of(found: Presupposition) -> str:
    return found.kind if found.adverb is None else "adverb"


def key_of(doc: Doc, found: Presupposition) -> tuple[str, str, str]:
    return doc.user_data["id"], str(found.trigger.start_char), str(zlib.crc32(str(found.statement).encode()))


def measure(docs: Iterable[Doc]) -> Rows:
    """The last row weights each class by how often it is found."""
    with VERDICTS.open(encoding="utf8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        verdicts = {(row["passage"], row["trigger"], row["statement"]): row["verdict"] for row in rows}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for doc in docs:
        for found in doc._.presuppositions:
            verdict = verdicts.pop(key_of(doc, found), None)
            counts[class_of(found)].update(found=1, judged=verdict is not None, right=verdict == "right")
    table: Rows = {
        name: {"found": count["found"], "judged": count["judged"], "right": count["right"] / count["judged"]}
        for name, count in sorted(counts.items())
        if count["judged"]
    }
    total = {name: sum(row[name] for row in table.values()) for name in ("found", "judged")}
    right = sum(row["right"] * row["found"] for row in table.values()) / max(1, total["found"])
    return table | {"all": total | {"right": right, "verdicts on statements no longer given": len(verdicts)}}
