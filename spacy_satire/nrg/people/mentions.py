"""Words that refer to a person, a group or an organisation."""

from dataclasses import dataclass, field
from enum import Enum, auto

from spacy_satire.core.offsets import Range

from .names import Name

_NO_NAME = Name(())
MODIFIER_DEPS = ("compound", "amod", "nmod")


class Kind(Enum):
    NAME = auto()
    NOUN = auto()
    PRONOUN = auto()


@dataclass(eq=False)
class Mention:
    kind: Kind
    head: int
    span: Range
    plural: bool = False
    gender: str | None = None
    is_sure: bool = True  # that it means a person
    name: list[int] = field(default_factory=list)  # the tokens of the name, without titles
    nouns: list[str] = field(default_factory=list)  # its head noun, or the titles before its name
    spelling: Name = _NO_NAME
    in_headline: bool = False  # where every word has a capital, so that a name's ends are in doubt
