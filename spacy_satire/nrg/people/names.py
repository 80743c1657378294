"""Compares people's names as strings, within a text or across a corpus."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from . import lexicon as person_words

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_NICKNAME = re.compile(r"[\"“(][^\"”)]*[\"”)]")


class Name(NamedTuple):
    words: tuple[str, ...]  # folded, less the middle initials. A hyphen parts two words.
    initials: str = ""  # the middle ones
    suffix: str = ""  # "jr", "iii"


@lru_cache(maxsize=2**14)
def fold(word: str) -> str:
    """Without capitals or accents, which writers leave out at will."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=2**14)
def read_name(text: str) -> Name:
    words = _WORD.findall(fold(_NICKNAME.sub(" ", text))) or [fold(text)]
    suffix = words.pop() if len(words) > 1 and words[-1] in person_words.NAME_SUFFIXES else ""
    if text[0].islower() and len(words) > 1 and words[0] in person_words.NAME_PARTICLES:
        words = words[1:]
    first, *others = words
    middle, last = others[:-1], others[-1:]
    kept = [word for word in middle if len(word) > 1]
    return Name((first, *kept, *last), "".join(word for word in middle if len(word) == 1), suffix)


def are_one_person(a: Name, b: Name) -> bool:
    """For names of two words or more: "Liz Ortega" is "Elizabeth Ortega Salinas", and "Ann Lee" is not "Tom Lee"."""
    if a.suffix != b.suffix or (a.initials and b.initials and a.initials != b.initials):
        return False
    short, long = sorted((a.words, b.words), key=len)
    if long[-len(short) :] == short:  # "Van Orden"
        return True
    return short[-1] in long[1:] and _same_given_name(short[0], long[0]) and set(short[1:]) <= set(long[1:])


def _same_given_name(a: str, b: str) -> bool:
    if person_words.GIVEN_NAMES.get(a, "") + person_words.GIVEN_NAMES.get(b, "") in ("mf", "fm"):  # Paul, Paula
        return False
    full_a, full_b = person_words.NICKNAMES.get(a, a), person_words.NICKNAMES.get(b, b)
    return full_a.startswith(full_b) or full_b.startswith(full_a)
