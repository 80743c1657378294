"""What `doc._.nrg` returns."""

from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span

from spacy_satire.core.offsets import Offsets, Range, text_of
from spacy_satire.core.record import read_record

from . import export
from .graph import QuoteVertex
from .record import GRAPH_KEY, read_graph
from .vertices import Argument, Entity, Predicate, Quote, Vertices


@dataclass(frozen=True)
class NarrativeGraph(Vertices):
    def to_json(self) -> dict[str, Any]:
        """Plain data, with text and character offsets for Spans, and an entity's number for the entity."""
        return export.to_json(self)

    def to_networkx(self) -> Any:
        """A MultiDiGraph with the vertices and edges of the paper's figures."""
        return export.to_networkx(self)


def get_nrg(doc: Doc, component: str | None = None) -> NarrativeGraph | None:
    text = text_of(doc)
    record = read_record(doc, GRAPH_KEY, component, text)
    if record is None:
        return None
    graph = read_graph(record, Offsets(doc))

    def span(tokens: Range) -> Span:
        return Span(doc, *tokens)

    def entity(index: int | None) -> Entity | None:
        return None if index is None else entities[index]

    entities = [Entity(e.name, tuple(map(span, e.mentions))) for e in graph.entities]
    predicates = [
        Predicate(
            doc[p.token],
            p.negated,
            tuple(Argument(a.role, span(a.span), entity(a.entity)) for a in p.arguments),
        )
        for p in graph.predicates
    ]

    def quote(q: QuoteVertex) -> Quote:
        cue, source = None if q.cue is None else doc[q.cue], None if q.source is None else span(q.source)
        return Quote(text[slice(*q.chars)], *q.chars, span(q.span), cue, source, entity(q.speaker))

    quotes, indirect = [quote(q) for q in graph.quotes], [quote(q) for q in graph.indirect_quotes]
    return NarrativeGraph(entities, predicates, quotes, indirect, graph.coreference)
