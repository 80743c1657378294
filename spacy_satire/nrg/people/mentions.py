"""Finds the mentions of people and groups: names, nouns and pronouns."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from . import lexicon as person_words


class Kind(Enum):
    NAME = auto()
    NOUN = auto()
    PRONOUN = auto()


@dataclass
class Mention:
    kind: Kind
    head: int
    span: Range
    plural: bool = False
    gender: str | None = None
    is_sure: bool = True  # that it means a person
    name: list[int] = field(default_factory=list)  # the tokens of the name, without titles
    nouns: list[str] = field(default_factory=list)  # its head noun, or the titles before its name


_AGE = re.compile(r"\d+[- ]years?[- ]olds?$")
_MODIFIER_DEPS = ("compound", "amod", "nmod")


def find_mentions(parse: Parse) -> list[Mention]:
    """The mentions, in the order of their heads."""
    mentions = _names(parse)
    named = {i for m in mentions if m.is_sure for i in range(m.name[0], m.span[1])}
    for i, tag in enumerate(parse.tags):
        lower = parse.lower[i]
        if i in named:
            continue
        if tag.startswith("PRP") and lower in person_words.PRONOUNS:
            refers_to = person_words.PRONOUNS[lower]
            gender = refers_to if refers_to in ("m", "f") else None
            mentions.append(Mention(Kind.PRONOUN, i, (i, i + 1), refers_to == "plural", gender))
        elif (tag.startswith("NN") or lower == "old") and (mention := _noun(parse, i)):
            mentions.append(mention)
    titles = {i for m in mentions if m.kind is Kind.NAME and m.is_sure for i in range(m.span[0], m.name[0])}
    mentions = [m for m in mentions if m.kind is not Kind.NOUN or m.head not in titles or parse.deps[m.head] == "poss"]
    by_head = {m.head: m for m in sorted(mentions, key=lambda m: m.is_sure)}
    return [by_head[head] for head in sorted(by_head)]


def _noun(parse: Parse, i: int) -> Mention | None:
    if parse.deps[i] in _MODIFIER_DEPS or parse.ents[i] in (
        "ORG",
        "GPE",
        "FAC",
        "WORK_OF_ART",
        "LAW",
        "EVENT",
    ):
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
    if noun in ("justice", "general", "star") and not (plural or parse.child(i, ("det", "poss"))):
        return None
    gender = None if plural else person_words.noun_gender(noun)
    return Mention(Kind.NOUN, i, parse.noun_phrase(i), plural, gender, nouns=[noun])


def _names(parse: Parse) -> list[Mention]:
    """The recognizer mislabels many names, so one sure sighting vouches for the others."""
    candidates = [_name(parse, run) for run in _proper_noun_runs(parse)]
    candidates = [m for m in candidates if parse.lower[m.name[-1]] not in person_words.NOT_A_SURNAME]
    sure = [_is_person(parse, mention) for mention in candidates]
    known = {parse.lower[m.name[end]] for m, s in zip(candidates, sure, strict=True) if s for end in (0, -1)}
    for mention, is_sure in zip(candidates, sure, strict=True):
        mention.is_sure = is_sure or all(parse.lower[mention.name[end]] in known for end in (0, -1))
    return [m for m in candidates if (m.is_sure or _may_be_person(parse, m)) and not _modifies_a_thing(parse, m)]


def _may_be_person(parse: Parse, mention: Mention) -> bool:
    last, head = mention.name[-1], mention.head
    is_bare = parse.child(head, ("det",)) is None and parse.deps[head] not in _MODIFIER_DEPS
    is_place = parse.ents[last] in ("GPE", "LOC", "FAC") and parse.deps[head] in ("pobj", "appos", "conj")
    return (
        is_bare
        and not is_place
        and parse.lower[last] not in STOP_WORDS
        and parse.tags[last] == "NNP"
        and parse.ents[last] not in ("DATE", "TIME", "NORP")
    )


def _proper_noun_runs(parse: Parse) -> list[list[int]]:
    runs: list[list[int]] = []
    for i, tag in enumerate(parse.tags):
        capitalised = parse.words[i][0].isupper() and parse.lower[i] not in STOP_WORDS
        if not (tag.startswith("NNP") or (capitalised and parse.ents[i] == "PERSON")):
            continue
        if runs and _continues(parse, runs[-1][-1], i):
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs


def _continues(parse: Parse, last: int, i: int) -> bool:
    """Whether token i belongs to the same name as the proper noun before it."""
    if parse.ents[i] in ("DATE", "TIME") and parse.ents[last] != parse.ents[i]:
        return False
    if parse.ents[last] == "PERSON" and (parse.starts_ent[i] or parse.ents[i] != "PERSON"):
        is_title = person_words.title_noun(parse.words[last]) is not None
        if not is_title and parse.deps[last] != "compound" and parse.lower[i] not in person_words.NAME_SUFFIXES:
            return False
    between = parse.lower[last + 1 : min(i, last + 5)]
    if between == ['"'] or between in (["“"], ["”"]):  # Jack "Lucky" Moran
        return parse.deps[last] in ("compound", "nmod")
    return len(between) < 4 and all(
        word == "-" or word in person_words.NAME_PARTICLES or (word.isspace() and word.count("\n") < 2)
        for word in between
    )


def _name(parse: Parse, run: list[int]) -> Mention:
    """Split a run such as "Texas Gov. Ann Lee Jr." into its titles and its name."""
    end = run[-1] + 1
    while len(run) > 1 and parse.lower[run[-1]] in person_words.NAME_SUFFIXES:
        run = run[:-1]
    titles = {i: noun for i in run[:-1] if (noun := person_words.title_noun(parse.words[i]))}
    name = [i for i in run if i > max(titles, default=-1)]
    if parse.ents[name[-1]] == "PERSON":
        name = [i for i in name if parse.ents[i] == "PERSON" or parse.lower[i] in person_words.GIVEN_NAMES]
    head = next((i for i in reversed(run) if not run[0] <= parse.heads[i] < end), None)
    head = next((i for i in range(run[0], end) if parse.heads[i] == i), run[-1]) if head is None else head
    nouns = list(titles.values())
    before = parse.neighbour(run[0], -1)
    start = min(run[0], parse.noun_phrase(head)[0])
    if before is not None and parse.words[before].islower() and (noun := person_words.title_noun(parse.words[before])):
        is_modifier = parse.deps[before] in _MODIFIER_DEPS or parse.heads[head] == before
        if is_modifier and not parse.tags[before].startswith("VB"):
            nouns.append(noun)
            start = min(start, parse.noun_phrase(before)[0])
            if parse.heads[head] == before:
                head = before
    genders = [*map(person_words.noun_gender, nouns), person_words.GIVEN_NAMES.get(parse.lower[name[0]])]
    gender = next(filter(None, genders), None)
    return Mention(Kind.NAME, head, (start, end), gender=gender, name=name, nouns=nouns)


def _is_person(parse: Parse, mention: Mention) -> bool:
    first, last, head = mention.name[0], mention.name[-1], mention.head
    label = parse.ents[last]
    if person_words.title_noun(parse.words[last]) and first == last and not mention.nouns:
        return False  # "the President" is a noun
    if label == "PERSON":
        return True
    if parse.tags[last] == "NNPS" or label in ("DATE", "TIME") or len(mention.name) > 3:
        return False
    if parse.child(head, ("det",)) is not None and not mention.nouns:
        return False
    if person_words.title_noun(parse.words[last]):
        return False
    if mention.nouns or (parse.lower[first] in person_words.GIVEN_NAMES and label not in ("GPE", "FAC", "LOC")):
        return True
    for child in parse.children[head]:
        if parse.deps[child] == "appos" and parse.tags[child] == "NN" and person_words.person_noun(parse.lower[child]):
            return True
        if parse.deps[child] == "relcl" and parse.lower[parse.subtrees[child][0]] == "who":
            return True
    speaks = parse.deps[head] == "nsubj" and parse.lower[parse.heads[head]] in speech_verbs.DIRECT
    return speaks and label not in ("ORG", "GPE", "NORP") and not parse.words[last].isupper()


def _modifies_a_thing(parse: Parse, mention: Mention) -> bool:
    """The "Ford" of "Ford Motors" is no mention. The "Obama" of "the Obama administration" is."""
    head = parse.heads[mention.head]
    return parse.deps[mention.head] == "compound" and parse.tags[head].startswith("NNP") and parse.ents[head] != ""
