"""The parts of `doc._.nrg`, with Spans and Tokens in place of indices."""

from dataclasses import dataclass, field

from spacy.tokens import Span, Token

from .graph import EntityKind


@dataclass(frozen=True)
class Entity:
    """A person, a group of people, or an organisation that speaks.

    - `name`: the fullest name, without titles. If the text gives none, it is the first description, or else
      "unnamed man", "unnamed woman" or "the author".
    - `mentions`: every Span that refers to it, in the order of the text.
    - `kind`: "person", "group" or "organisation".
    - `is_named`: false if `name` is only a description, such as "an aide".
    - `members`: for named people who speak together, the entity of each.
    """

    name: str
    mentions: tuple[Span, ...] = field(repr=False)
    kind: EntityKind = "person"
    is_named: bool = field(default=True, repr=False)
    members: tuple[Entity, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Argument:
    """Someone or something that takes part in an action.

    - `role`: as in PropBank. A0 acts, A1 is acted on, and A2 is a recipient or any other complement. TMP, LOC and MNR
      are time, place and manner.
    - `span`: its words.
    - `entity`: whom those words mean, or None for a thing.
    """

    role: str
    span: Span
    entity: Entity | None


@dataclass(frozen=True)
class Predicate:
    """An action or a state. Every main verb is one.

    - `token`: the verb.
    - `negated`: whether the text says that it did not happen.
    - `arguments`: who and what take part, also through passives, relative clauses, "and" and "tried to".
    """

    token: Token
    negated: bool
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Quote:
    """What someone said. Direct speech has one Quote for each pair of outermost quotation marks, or each paragraph.

    - `text`, `start_char`, `end_char`: the exact words, without the marks, and their offsets.
    - `span`: the tokens that overlap them.
    - `cue`: the word that tells of speaking, such as "said", or None.
    - `source`: the words that the text gives as speaking, such as "she", or None. A quote with no cue of its own takes
      the source and the cue of whoever was speaking before.
    - `speaker`: the Entity that the source means, or None where that is in doubt.
    - `part_of`: the same speaker's indirect quote that holds this one, or None.
    """

    text: str
    start_char: int
    end_char: int
    span: Span = field(repr=False)
    cue: Token | None
    source: Span | None
    speaker: Entity | None
    part_of: Quote | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Vertices:
    entities: list[Entity]
    predicates: list[Predicate]
    quotes: list[Quote]
    indirect_quotes: list[Quote]
    coreference: str
