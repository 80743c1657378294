"""The parts of `doc._.nrg`, with Spans and Tokens in place of indices."""

from dataclasses import dataclass, field

from spacy.tokens import Span, Token

from .graph import EntityKind


@dataclass(frozen=True)
class Entity:
    """A person, a group of people or an organisation that speaks, with every mention in the order of the text."""

    name: str
    mentions: tuple[Span, ...] = field(repr=False)
    kind: EntityKind = "person"
    is_named: bool = field(default=True, repr=False)  # false if `name` is a description, such as "an aide"
    members: tuple[Entity, ...] = field(default=(), repr=False)  # of named people who speak together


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
    part_of: Quote | None = field(default=None, repr=False)  # the same speaker's indirect quote that holds it


@dataclass(frozen=True)
class Vertices:
    entities: list[Entity]
    predicates: list[Predicate]
    quotes: list[Quote]
    indirect_quotes: list[Quote]
    coreference: str  # which resolver made the entities: "own" or "coreferee"
