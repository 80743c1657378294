"""Keeps annotations in Doc.user_data, in a shape that DocBin, to_bytes and pickle all preserve.

A record is JSON-shaped and holds character offsets, which stay right when the Doc is retokenised.
"""

import zlib
from typing import Any

from spacy.tokens import Doc

from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex
from .parse import Offsets

RECORD_FORMAT = 1
GRAPH_KEY = "spacy_satire.nrg"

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


def write_graph(doc: Doc, graph: Graph) -> None:
    offsets = Offsets(doc)

    def chars(start: int, end: int) -> list[int]:
        return list(offsets.chars(start, end))

    entities = [{"name": e.name, "mentions": [chars(*m) for m in e.mentions]} for e in graph.entities]
    predicates = [
        {
            "token": offsets.starts[p.token],
            "negated": p.negated,
            "arguments": [{"role": a.role, "span": chars(*a.span), "entity": a.entity} for a in p.arguments],
        }
        for p in graph.predicates
    ]
    quotes = [
        {
            "span": list(q.chars),
            "cue": None if q.cue is None else offsets.starts[q.cue],
            "source": q.source and chars(*q.source),
            "speaker": q.speaker,
        }
        for q in graph.quotes
    ]
    write_record(doc, GRAPH_KEY, {"entities": entities, "predicates": predicates, "quotes": quotes})


def read_graph(doc: Doc) -> Graph | None:
    record = read_record(doc, GRAPH_KEY)
    if record is None:
        return None
    tokens = Offsets(doc).tokens

    def token(char: int) -> int:
        return tokens(char, char + 1)[0]

    entities = [EntityVertex(e["name"], [tokens(*m) for m in e["mentions"]]) for e in record["entities"]]
    predicates = [
        PredicateVertex(
            token(p["token"]),
            p["negated"],
            [ArgumentEdge(a["role"], tokens(*a["span"]), a["entity"]) for a in p["arguments"]],
        )
        for p in record["predicates"]
    ]
    quotes = [
        QuoteVertex(
            tuple(q["span"]),
            tokens(*q["span"]),
            None if q["cue"] is None else token(q["cue"]),
            q["source"] and tokens(*q["source"]),
            q["speaker"],
        )
        for q in record["quotes"]
    ]
    return Graph(entities, predicates, quotes)


def _text_crc(doc: Doc) -> int:
    return zlib.crc32(doc.text.encode("utf8", "surrogatepass"))
