"""What `doc._.nrg` returns."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any

from spacy.tokens import Doc, Span

from spacy_satire.core.offsets import Offsets, Range, text_of
from spacy_satire.core.record import read_record

from . import export
from .graph import QuoteVertex
from .record import GRAPH_KEY, read_graph
from .vertices import Argument, Entity, Predicate, Quote, Vertices

_MAX_NESTING = 6


@dataclass(frozen=True)
class NarrativeGraph(Vertices):
    """Who did and said what. Each read of `doc._.nrg` builds it anew, so keep it in a variable.

    - `entities`: each Entity, in the order of its first mention.
    - `predicates`: a Predicate for each main verb.
    - `quotes`: a Quote for each piece of direct speech.
    - `indirect_quotes`: a Quote for each piece of reported speech: "Lee said that ...", "..., according to Lee".
    - `coreference`: "own" or "coreferee", for the resolver that made the entities.
    """

    def to_json(self) -> dict[str, Any]:
        """Plain data, with text and character offsets for Spans, and an entity's number for the entity."""
        return export.to_json(self)

    def to_networkx(self) -> Any:
        """A MultiDiGraph whose edges carry their `role`. It needs the extra `[networkx]`."""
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

    entities = [Entity(e.name, tuple(map(span, e.mentions)), e.kind, e.is_named) for e in graph.entities]
    entities = [
        replace(made, members=tuple(entities[i] for i in e.members)) if e.members else made
        for made, e in zip(entities, graph.entities, strict=True)
    ]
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

    indirect: list[Quote] = []
    for vertex in graph.indirect_quotes:
        indirect.append(_linked(quote(vertex), indirect))
    quotes = [_linked(quote(vertex), indirect) for vertex in graph.quotes]
    return NarrativeGraph(entities, predicates, quotes, indirect, graph.coreference)


def _linked(quote: Quote, indirect: list[Quote]) -> Quote:
    """The quote, with the outermost of these that holds it and is from the same speaker. They are in order."""
    end = bisect_right(indirect, quote.start_char, key=lambda other: other.start_char)
    for other in indirect[max(0, end - _MAX_NESTING) : end]:
        is_same = other.source == quote.source if quote.speaker is None else other.speaker is quote.speaker
        if is_same and quote.end_char <= other.end_char + 1:  # a comma may stand inside the marks
            return replace(quote, part_of=other)
    return quote
