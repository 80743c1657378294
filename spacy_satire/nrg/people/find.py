"""Finds the mentions of people and groups: names, nouns and pronouns."""

import re
from collections.abc import Sequence

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from . import lexicon as person_words
from .mentions import MODIFIER_DEPS, Kind, Mention
from .proper_names import find_names

_AGE = re.compile(r"\d+[- ]years?[- ]olds?$")
_NAMES_OF_THINGS = ("ORG", "GPE", "FAC", "WORK_OF_ART", "LAW", "EVENT", "PRODUCT")


def find_mentions(parse: Parse, labels: Sequence[Range] = ()) -> list[Mention]:
    """The mentions, in the order of their heads. `labels` are the tokens that head the turns of a transcript."""
    mentions = find_names(parse, labels)
    named = {i for m in mentions if m.is_sure for i in range(m.name[0], m.span[1])}
    for i, (tag, lower) in enumerate(zip(parse.tags, parse.lower, strict=True)):
        if i in named:
            continue
        if lower in person_words.PRONOUNS and tag.startswith("PRP"):
            refers_to = person_words.PRONOUNS[lower]
            gender = refers_to if refers_to in ("m", "f") else None
            mentions.append(Mention(Kind.PRONOUN, i, (i, i + 1), refers_to == "plural", gender))
        elif (tag.startswith("NN") or lower in ("old", "general")) and (mention := _noun(parse, i)):
            mentions.append(mention)
    for start, end in labels:  # "MODERATOR", which the host takes for anything
        if end - 1 not in named and (noun := person_words.person_noun(parse.lower[end - 1])):
            mentions.append(Mention(Kind.NOUN, end - 1, (start, end), nouns=[noun]))
    titles = {i for m in mentions if m.kind is Kind.NAME and m.is_sure for i in range(m.span[0], m.name[0])}
    mentions = [m for m in mentions if m.kind is not Kind.NOUN or m.head not in titles or parse.deps[m.head] == "poss"]
    by_head = {m.head: m for m in sorted(mentions, key=lambda m: m.is_sure)}
    return [by_head[head] for head in sorted(by_head)]


def _noun(parse: Parse, i: int) -> Mention | None:
    if parse.deps[i] in MODIFIER_DEPS or parse.ents[i] in _NAMES_OF_THINGS:
        return None
    lower, plural = parse.lower[i], parse.tags[i].endswith("S")
    if lower in person_words.GROUP_NOUNS or (plural and parse.ents[i] == "NORP"):
        noun, plural = lower, True
    elif lower == "old" and _AGE.search(parse.text[max(0, parse.offsets.ends[i] - 20) : parse.offsets.ends[i]]):
        if parse.child(i, ("det",)) is None:
            return None
        noun = "year-old"
    elif found := person_words.person_noun(lower, plural, by_ending=not parse.tags[i].startswith("NNP")):
        noun = found
    else:
        return None
    if noun in person_words.ALSO_THINGS and not _means_a_person(parse, i, plural):
        return None
    gender = None if plural else person_words.noun_gender(noun)
    return Mention(Kind.NOUN, i, parse.noun_phrase(i), plural, gender, nouns=[noun])


def _means_a_person(parse: Parse, i: int, plural: bool) -> bool:
    """A "general" does, but not "in general". Nor do "nerve agent", "four-star" and "Bronze Star"."""
    before = parse.neighbour_word(i, -1)
    if before == "-" or before in person_words.THING_MODIFIERS:
        return False
    return plural or parse.child(i, ("det", "poss")) is not None or parse.deps[i] == "nsubj"
