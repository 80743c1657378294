"""What `doc._.nrg` returns: the graph with Spans and Tokens in place of indices."""

from dataclasses import dataclass, field

from spacy.tokens import Doc, Span, Token

from .parse import Range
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
    """Direct speech. `text` and the offsets are exact; `span` is the tokens that overlap them."""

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


def get_nrg(doc: Doc) -> NarrativeGraph | None:
    graph = read_graph(doc)
    if graph is None:
        return None

    def span(tokens: Range) -> Span:
        return Span(doc, *tokens)

    def entity(index: int | None) -> Entity | None:
        return None if index is None else entities[index]

    text = doc.text
    entities = [Entity(e.name, tuple(map(span, e.mentions))) for e in graph.entities]
    predicates = [
        Predicate(
            doc[p.token],
            p.negated,
            tuple(Argument(a.role, span(a.span), entity(a.entity)) for a in p.arguments),
        )
        for p in graph.predicates
    ]
    quotes = [
        Quote(
            text[slice(*q.chars)],
            *q.chars,
            span=span(q.span),
            cue=None if q.cue is None else doc[q.cue],
            source=None if q.source is None else span(q.source),
            speaker=entity(q.speaker),
        )
        for q in graph.quotes
    ]
    return NarrativeGraph(entities, predicates, quotes)


Doc.set_extension("nrg", getter=get_nrg, force=True)
