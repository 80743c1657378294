"""Graph <-> its stored record."""

from spacy.tokens import Doc

from spacy_satire.core.offsets import Offsets
from spacy_satire.core.parse import Parse
from spacy_satire.core.record import Record, write_record

from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex
from .people import lexicon as person_words

GRAPH_KEY = "spacy_satire.nrg"


def write_graph(doc: Doc, parse: Parse, graph: Graph, component: str | None) -> None:
    offsets = parse.offsets

    def chars(start: int, end: int) -> list[int]:
        return list(offsets.chars(start, end))

    entities = [e._asdict() | {"mentions": [chars(*m) for m in e.mentions]} for e in graph.entities]
    predicates = [
        {
            "token": offsets.starts[p.token],
            "negated": p.negated,
            "arguments": [{"role": a.role, "span": chars(*a.span), "entity": a.entity} for a in p.arguments],
        }
        for p in graph.predicates
    ]

    def quote(q: QuoteVertex) -> Record:
        cue = None if q.cue is None else offsets.starts[q.cue]
        return {"span": list(q.chars), "cue": cue, "source": q.source and chars(*q.source), "speaker": q.speaker}

    record = {
        "entities": entities,
        "predicates": predicates,
        "quotes": [quote(q) for q in graph.quotes],
        "indirect_quotes": [quote(q) for q in graph.indirect_quotes],
        "coreference": graph.coreference,
        "parse_crc": parse.checksum,
    }
    write_record(doc, parse.text, GRAPH_KEY, record, component)


def is_built_from(record: Record, parse: Parse) -> bool:
    """Whether a stored graph is still that of this parse and its entities.

    Release 0.2 did not note the parse. Of its graphs only coreferee's are trusted, since a DocBin loses their chains.
    """
    if "parse_crc" not in record:
        return record["coreference"] == "coreferee"
    return record["parse_crc"] == parse.checksum


def read_entities(record: Record, offsets: Offsets) -> list[EntityVertex]:
    return [
        EntityVertex(e["name"], [offsets.tokens(*m) for m in e["mentions"]], e["kind"], e["is_named"], e["members"])
        for e in map(_with_kind, record["entities"])
    ]


def read_graph(record: Record, offsets: Offsets) -> Graph:
    token, tokens = offsets.token, offsets.tokens
    predicates = [
        PredicateVertex(
            token(p["token"]),
            p["negated"],
            [ArgumentEdge(a["role"], tokens(*a["span"]), a["entity"]) for a in p["arguments"]],
        )
        for p in record["predicates"]
    ]

    def quote(q: Record) -> QuoteVertex:
        cue, source = None if q["cue"] is None else token(q["cue"]), q["source"] and tokens(*q["source"])
        return QuoteVertex(tuple(q["span"]), tokens(*q["span"]), cue, source, q["speaker"])

    quotes, indirect = ([quote(q) for q in record[key]] for key in ("quotes", "indirect_quotes"))
    return Graph(read_entities(record, offsets), predicates, quotes, indirect, record["coreference"])


def _with_kind(entity: Record) -> Record:
    """Releases 0.1 and 0.2 stored only a name, whose last word shows the rest. They had no organisations."""
    if "kind" in entity:
        return entity
    word = entity["name"].rpartition(" ")[2]
    is_one = person_words.person_noun(word.lower(), by_ending=word.islower()) is not None
    is_several = word.lower() in person_words.GROUP_NOUNS or (
        not is_one and person_words.person_noun(word.lower(), plural=True, by_ending=word.islower()) is not None
    )
    is_named = not (is_one or is_several or word.islower())
    return entity | {"kind": "group" if is_several else "person", "is_named": is_named, "members": []}
