"""Graph <-> its stored record."""

from spacy.tokens import Doc

from spacy_satire.core.host import Offsets
from spacy_satire.core.record import Record, read_record, write_record

from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex

GRAPH_KEY = "spacy_satire.nrg"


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

    def quote(q: QuoteVertex) -> Record:
        cue = None if q.cue is None else offsets.starts[q.cue]
        return {"span": list(q.chars), "cue": cue, "source": q.source and chars(*q.source), "speaker": q.speaker}

    record = {
        "entities": entities,
        "predicates": predicates,
        "quotes": [quote(q) for q in graph.quotes],
        "indirect_quotes": [quote(q) for q in graph.indirect_quotes],
        "coreference": graph.coreference,
    }
    write_record(doc, GRAPH_KEY, record)


def read_graph(doc: Doc) -> Graph | None:
    record = read_record(doc, GRAPH_KEY)
    if record is None:
        return None
    offsets = Offsets(doc)
    token, tokens = offsets.token, offsets.tokens
    entities = [EntityVertex(e["name"], [tokens(*m) for m in e["mentions"]]) for e in record["entities"]]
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
    return Graph(entities, predicates, quotes, indirect, record["coreference"])
