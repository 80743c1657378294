"""What `doc._.nrg` returns: the graph with Spans and Tokens in place of indices."""

from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_satire.core.host import Range, text_of

from . import export
from .graph import QuoteVertex
from .record import read_graph


@dataclass(frozen=True)
class Entity:
    """A person or a group of people, with every mention in the order of the text."""

    name: str
    mentions: tuple[Span, ...] = field(repr=False)


@dataclass(frozen=True)
class Argument:
    role: str  # A0, A1, A2, TMP, LOC or MNR
    span: Span
    entity: Entity | None


@dataclass(frozen=True)
class Predicate:
    token: Token
    negated: bool
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Quote:
    """What someone said. `text` and the offsets are exact; `span` is the tokens that overlap them."""

    text: str
    start_char: int
    end_char: int
    span: Span = field(repr=False)
    cue: Token | None
    source: Span | None
    speaker: Entity | None


@dataclass(frozen=True)
class NarrativeGraph:
    entities: list[Entity]
    predicates: list[Predicate]
    quotes: list[Quote]
    indirect_quotes: list[Quote]
    coreference: str  # which resolver made the entities: "own" or "coreferee"

    def to_json(self) -> dict[str, Any]:
        """Plain data, with text and character offsets for Spans, and an entity's number for the entity."""
        return export.to_json(self)

    def to_networkx(self) -> Any:
        """A MultiDiGraph with the vertices and edges of the paper's figures."""
        return export.to_networkx(self)


def get_nrg(doc: Doc) -> NarrativeGraph | None:
    graph = read_graph(doc)
    if graph is None:
        return None

    def span(tokens: Range) -> Span:
        return Span(doc, *tokens)

    def entity(index: int | None) -> Entity | None:
        return None if index is None else entities[index]

    text = text_of(doc)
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
