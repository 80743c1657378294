"""The graph as the algorithms see it: token indices only."""

from typing import Literal, NamedTuple

from spacy_satire.core.offsets import Range

EntityKind = Literal["person", "group", "organisation"]


class EntityVertex(NamedTuple):
    name: str
    mentions: list[Range]
    kind: EntityKind
    is_named: bool
    members: list[int]


class ArgumentEdge(NamedTuple):
    role: str
    span: Range
    entity: int | None


class PredicateVertex(NamedTuple):
    token: int
    negated: bool
    arguments: list[ArgumentEdge]


class QuoteVertex(NamedTuple):
    chars: Range  # a mark can be glued to a word, so tokens cannot say where a quote ends
    span: Range
    cue: int | None
    source: Range | None
    speaker: int | None


class Graph(NamedTuple):
    entities: list[EntityVertex]
    predicates: list[PredicateVertex]
    quotes: list[QuoteVertex]
    indirect_quotes: list[QuoteVertex]
    coreference: str  # "own" or "coreferee"
