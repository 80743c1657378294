"""Merges the forms of a speaker's name across a corpus. A form that could be either of two speakers stays apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from spacy_satire.core.language import english_words
from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.people.names import Name, are_one_person, read_name
from spacy_satire.nrg.people.organisation_names import Words, read_organisation, short_forms


class Variant(NamedTuple):
    name: str
    kind: str


@dataclass(eq=False)
class _Speaker:
    names: list[str]
    is_fixed: bool = False  # the user named it, so it is none of the others that the user named


def merge_variants(uses: Mapping[Variant, int], fixed: Iterable[str] = ()) -> dict[str, Variant]:
    """For each name, its speaker's. That is the one among `fixed`, or else the full name that has the most `uses`."""
    fixed, kinds, counts = set(fixed), defaultdict[Words, Counter[str]](Counter), Counter[str]()
    for (name, kind), count in uses.items():
        kinds[read_organisation(name)][kind] += count
        counts[name] += count
    # The host takes one name for a person's here and a company's there, so the articles vote.
    kind_of = {name: kinds[read_organisation(name)].most_common(1)[0][0] for name in counts}
    names = sorted(counts, key=lambda name: (name not in fixed, name))
    people = _merge_people([name for name in names if kind_of[name] == "person"], fixed)
    others = _merge_organisations([name for name in names if kind_of[name] != "person"], fixed)

    merged: dict[str, Variant] = {}
    for speaker in [*people, *others]:
        best = max(speaker.names, key=lambda n: (n in fixed, " " in n, not n.isupper(), counts[n], -n.count(" ")))
        merged |= dict.fromkeys(speaker.names, Variant(best, kind_of[best]))
    return merged


class _Index:
    """The speakers so far, by the keys under which a shorter form of their names would look for them."""

    def __init__(self, fixed: set[str]) -> None:
        self.fixed = fixed
        self.speakers: list[_Speaker] = []
        self.by_key: dict[Hashable, list[_Speaker]] = defaultdict(list)
        self.by_spelling: dict[Hashable, _Speaker] = {}

    def add(
        self, name: str, spelling: Hashable, fitting: Callable[[], list[_Speaker]], keys: Iterable[Hashable]
    ) -> None:
        is_fixed = name in self.fixed
        bearers = [self.by_spelling[spelling]] if spelling in self.by_spelling else fitting()
        if len(bearers) == 1 and not (is_fixed and bearers[0].is_fixed):
            speaker = bearers[0]
        else:
            speaker = _Speaker([])
            self.speakers.append(speaker)
            for key in set(keys):
                self.by_key[key].append(speaker)
        speaker.names.append(name)
        speaker.is_fixed |= is_fixed
        self.by_spelling.setdefault(spelling, speaker)


def _merge_people(names: list[str], fixed: set[str]) -> list[_Speaker]:
    """The fullest go first, so that a shorter form meets all who could bear it."""
    index = _Index(fixed)

    def bearers(name: Name) -> list[_Speaker]:
        if len(name.words) == 1:
            return index.by_key[name.words]
        candidates = dict.fromkeys([*index.by_key[_initial(name), name.words[-1]], *index.by_key[name.words]])
        return [speaker for speaker in candidates if _is_surely_one(read_name(speaker.names[0]), name)]

    for text in sorted(names, key=lambda text: _fullness(read_name(text)), reverse=True):
        name = read_name(text)
        ends = [name.words[start:] for start in range(1, len(name.words))]
        surnames = [name.words[:1]] if name.words[0] in person_words.FAMILY_NAMES else []
        keys = [*ends, *surnames, *((_initial(name), word) for word in name.words[1:])]
        index.add(text, name, partial(bearers, name), keys)
    return index.speakers


def _fullness(name: Name) -> tuple[int, int, int]:
    is_short_form = name.words[0] in person_words.NICKNAMES
    return len(name.words) + len(name.initials), not is_short_form, len(name.words[0])


def _initial(name: Name) -> str:
    return person_words.NICKNAMES.get(name.words[0], name.words[0])[:1]


def _is_surely_one(full: Name, other: Name) -> bool:
    """Within one article "J. Lee" is the Jane Lee that it names. Across articles it need not be."""
    return (len(other.words[0]) > 1 or other.words[0] == full.words[0]) and are_one_person(full, other)


def _merge_organisations(names: list[str], fixed: set[str]) -> list[_Speaker]:
    index = _Index(fixed)
    for name in sorted(names, key=lambda name: -len(read_organisation(name))):
        words = read_organisation(name)
        # "The Times" and "the Department" mean another in each article.
        forms = [form for form in short_forms(words) if len(form) > 1 or _is_distinctive(form[0])]
        index.add(name, words, index.by_key[words].copy, forms)
    return index.speakers


def _is_distinctive(word: str) -> bool:
    common = english_words(), person_words.NOT_A_SURNAME, person_words.ORGANISATION_NOUNS
    return len(word) > 2 and not any(word in words for words in common)
