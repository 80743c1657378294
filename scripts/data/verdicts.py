"""Model-labelled verdicts on the finder's statements in the passages.

A verdict is right, no-trigger, unfaithful or ungrammatical. It holds only for the statement that was read, so it is
kept with that statement's checksum.
"""

import csv
import zlib
from functools import cache
from pathlib import Path

from spacy.tokens import Doc

Key = tuple[str, str, str]  # the passage, the trigger's offset and the statement's checksum


def key_of(doc: Doc, trigger_offset: int, statement: str) -> Key:
    return doc.user_data["id"], str(trigger_offset), str(zlib.crc32(statement.encode()))


@cache
def verdicts() -> dict[Key, str]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["passage"], row["trigger"], row["statement"]): row["verdict"] for row in rows}
