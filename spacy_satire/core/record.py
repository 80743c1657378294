"""Keeps annotations in Doc.user_data, in a shape that DocBin, to_bytes and pickle all preserve.

A record is JSON-shaped and holds character offsets, which stay right when the Doc is retokenised. The one that the
Doc's attributes show is under the plain key. That of any other component of the same kind is under "KEY/NAME".
"""

import zlib
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from .offsets import text_of

RECORD_FORMAT = 1

Record = dict[str, Any]

# By key. It is not stored with the Doc, so a Doc from a DocBin shows the results of whichever component reads it next.
_first_writers: WeakKeyDictionary[Doc, dict[str, str]] = WeakKeyDictionary()


def write_record(doc: Doc, text: str, key: str, record: Record, component: str | None) -> bool:
    """Whether the Doc's attributes show this record, as they do for the first component to write under `key`.

    A record with no `component` is a by-product, such as the graph that the classifier builds, and claims nothing.
    """
    stored = {"format": RECORD_FORMAT, "text_crc": _crc(text), "component": component, **record}
    if component is not None:
        if _first_writers.setdefault(doc, {}).setdefault(key, component) != component:
            doc.user_data[f"{key}/{component}"] = stored
            return False
        doc.user_data.pop(f"{key}/{component}", None)
        if (previous := doc.user_data.get(key, {}).get("component")) not in (None, component):
            doc.user_data[f"{key}/{previous}"] = doc.user_data[key]
    doc.user_data[key] = stored
    return True


def read_record(doc: Doc, key: str, component: str | None = None, text: str | None = None) -> Record | None:
    """The record, or None if the Doc has none of its own: Span.as_doc can copy one in from another text.

    `text` is the Doc's, where the caller has it at hand.
    """
    record = doc.user_data.get(key)
    if component is not None and (record is None or record.get("component") != component):
        record = doc.user_data.get(f"{key}/{component}")
    if record is None:
        return None
    if record["format"] > RECORD_FORMAT:
        raise ValueError(
            f"This Doc's annotations have format {record['format']}, and this release of spacy-satire reads "
            f"formats up to {RECORD_FORMAT}. Upgrade spacy-satire."
        )
    return record if record["text_crc"] == _crc(text_of(doc) if text is None else text) else None


def writers_of(doc: Doc) -> list[str]:
    """The names of our components that have a record on this Doc."""
    records = (value for value in doc.user_data.values() if isinstance(value, dict) and "text_crc" in value)
    return list(dict.fromkeys(record["component"] for record in records if record.get("component")))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode("utf8", "surrogatepass"))
