"""Keeps annotations in Doc.user_data, in a shape that DocBin, to_bytes and pickle all preserve.

A record is JSON-shaped and holds character offsets, which stay right when the Doc is retokenised.
"""

import zlib
from typing import Any

from spacy.tokens import Doc

from .host import text_of

RECORD_FORMAT = 1

Record = dict[str, Any]


def write_record(doc: Doc, key: str, record: Record) -> None:
    doc.user_data[key] = {"format": RECORD_FORMAT, "text_crc": _text_crc(doc), **record}


def read_record(doc: Doc, key: str) -> Record | None:
    """The record, or None if the Doc has none of its own: Span.as_doc can copy one in from another text."""
    record = doc.user_data.get(key)
    if record is None:
        return None
    if record["format"] > RECORD_FORMAT:
        raise ValueError(
            f"This Doc's annotations have format {record['format']}, and this release of spacy-satire reads "
            f"formats up to {RECORD_FORMAT}. Upgrade spacy-satire."
        )
    return record if record["text_crc"] == _text_crc(doc) else None


def _text_crc(doc: Doc) -> int:
    return zlib.crc32(text_of(doc).encode("utf8", "surrogatepass"))
