"""Compares organisations' names as strings, within a text or across a corpus."""

import re
from collections.abc import Iterator

from spacy_satire.core.language import english_words

from . import lexicon as person_words
from .names import fold

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_MINOR_WORDS = frozenset("the of for and on s inc corp co ltd plc llc".split())
# "The Lee campaign" is not called "Lee".
_OF_A_PERSON = frozenset("campaign administration team office foundation organization government".split())


def read_organisation(name: str) -> Words:
    """The words that tell it from others."""
    words = _WORD.findall(fold(name).replace(".", ""))
    return tuple(word for word in words if word not in _MINOR_WORDS) or (fold(name),)


def short_forms(words: Words) -> Iterator[Words]:
    """Its initials, "the Times" for "The New York Times", "Norvane" for "Norvane Motors", and the like."""
    if len(words) < 2:
        return
    yield ("".join(word[0] for word in words),)
    yield from (words[start:] for start in range(1, len(words)))
    is_distinctive = words[0] not in english_words() and words[0] not in person_words.PLACES
    if is_distinctive and words[-1] not in _OF_A_PERSON:
        yield from (words[:end] for end in range(1, len(words)))
    if len(words) == 2:
        yield words[::-1]  # "the Justice Department" for "the Department of Justice"
