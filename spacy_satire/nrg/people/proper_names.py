"""Decides which names are people's. The host's recognizer is one witness among several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core import speech_verbs
from spacy_satire.core.language import english_words
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from . import lexicon as person_words
from .mentions import MODIFIER_DEPS, Mention
from .name_bounds import read_run, without_neighbours
from .name_runs import find_runs, follows_a_given_name
from .names import fold

_PLACES = ("GPE", "LOC", "FAC")
_SHORTEST_HEADLINE = 4  # words with capitals


def find_names(parse: Parse, labels: Sequence[Range]) -> list[Mention]:
    """The recognizer mislabels many names, so one sure sighting vouches for the others."""
    in_label = {i for label in labels for i in range(*label)}
    headlines = _headlines(parse)
    runs = find_runs(parse, in_label)
    names = [read_run(parse, run) for run in runs if parse.roots[run[0]] not in headlines or run[0] in in_label]
    for mention in names:
        mention.is_sure = (
            _is_label_of_person(parse, mention) if mention.head in in_label else _is_person(parse, mention)
        )
    speaking = {m.spelling.words[0] for m in names if len(m.spelling.words) == 1 and _speaks(parse, m)}
    for mention in names:  # "Taras Berezovets", where "Berezovets said"
        if len(mention.spelling.words) > 1 and mention.spelling.words[-1] in speaking:
            mention.is_sure |= _may_be_person(parse, mention) and parse.lower[mention.name[-1]] not in english_words()
    names = without_neighbours(parse, names)
    known = {word for m in names if m.is_sure for word in m.spelling.words if len(word) > 1}
    for run in runs:
        if parse.roots[run[0]] in headlines and run[0] not in in_label:
            names += _names_in_headline(parse, run, known)
    names += _missed_names(parse, {i for run in runs for i in range(run[0], run[-1] + 1)}, known)
    for mention in names:
        mention.is_sure = mention.is_sure or _is_vouched_for(parse, mention, known)
    kept = (m for m in names if (m.is_sure or _may_be_person(parse, m)) and not _modifies_a_thing(parse, m))
    return sorted((m for m in kept if not _is_stage_direction(parse, m)), key=lambda mention: mention.head)


def _headlines(parse: Parse) -> set[int]:
    """The roots of the sentences in Title Case or in capitals."""
    tokens = list(zip(parse.words, parse.lower, parse.roots, strict=True))
    has_lower_case = {
        root for word, lower, root in tokens if len(word) > 3 and word[0].islower() and lower not in STOP_WORDS
    }
    capitals, plain = Counter[int](), set()
    for word, lower, root in tokens:
        if root not in has_lower_case and word[0].isupper():
            capitals[root] += 1
            if lower in english_words() and not (lower in person_words.WEEKDAYS or person_words.title_noun(lower)):
                plain.add(root)
    return {root for root in plain if capitals[root] >= _SHORTEST_HEADLINE}


def _names_in_headline(parse: Parse, run: list[int], known: set[str]) -> list[Mention]:
    """The names that the rest of the text vouches for, or else what is left of the run without its plain words."""
    is_known = [fold(parse.lower[i]) in known for i in run]
    wanted = is_known if any(is_known) else [_may_be_in_name(parse, i) for i in run]
    parts: list[list[int]] = [[]]
    for i, is_wanted in zip(run, wanted, strict=True):
        if is_wanted or (not parts[-1] and person_words.title_noun(parse.words[i])):
            parts[-1].append(i)
        elif parts[-1]:
            parts.append([])
    mentions = [read_run(parse, part) for part in parts if part]
    return [replace(mention, is_sure=_is_person(parse, mention), in_headline=True) for mention in mentions]


def _may_be_in_name(parse: Parse, i: int) -> bool:
    word = parse.lower[i]
    is_plain = any(
        word in words for words in (english_words(), STOP_WORDS, speech_verbs.DIRECT, person_words.NOT_A_GIVEN_NAME)
    )
    return not is_plain or word in person_words.GIVEN_NAMES or follows_a_given_name(parse, i)


def _missed_names(parse: Parse, taken: set[int], known: set[str]) -> list[Mention]:
    """Surnames that the tagger took for plain words: "Bright said"."""
    found = []
    for i, word in enumerate(parse.words):
        if word[0].isupper() and i not in taken and fold(word) in known and parse.lower[i] not in STOP_WORDS:
            beside = parse.neighbour_word(i, -1), parse.neighbour_word(i, 1)
            if parse.lower[i] not in english_words() or not speech_verbs.DIRECT.isdisjoint(beside):
                found.append(replace(read_run(parse, [i]), is_sure=False))
    return found


def _is_vouched_for(parse: Parse, mention: Mention, known: set[str]) -> bool:
    words = mention.spelling.words
    if words[-1] in person_words.NOT_A_SURNAME and parse.child(mention.head, ("det",)) is not None:
        return False
    if len(words) > 1 and words[-1] in person_words.NOT_A_SURNAME - person_words.ALSO_SURNAMES:
        return False
    if len(words) == 1 and words[0] in person_words.PLACES and parse.neighbour_word(mention.span[0], -1) == "in":
        return False
    return words[-1] in known and (words[0] in known or words[0] in person_words.NAME_PARTICLES)


def _is_label_of_person(parse: Parse, mention: Mention) -> bool:
    last = parse.lower[mention.name[-1]]
    is_noun = person_words.person_noun(last, by_ending=False) is not None and len(mention.name) == 1
    return len(last) > 1 and not is_noun and last not in person_words.NOT_A_SURNAME | person_words.GROUP_NOUNS


def _is_person(parse: Parse, mention: Mention) -> bool:
    first, last, head = mention.name[0], mention.name[-1], mention.head
    label, words = parse.ents[last], mention.spelling.words
    has_given_name = words[0] in person_words.GIVEN_NAMES
    is_full = has_given_name and len(words) > 1
    if words[-1] in person_words.NOT_A_SURNAME and not (words[-1] in person_words.ALSO_SURNAMES and is_full):
        return False
    if words[-1] in person_words.ORGANISATION_NOUNS and not is_full:
        return False
    is_described = bool(mention.nouns) and parse.lower[mention.span[0]] not in ("a", "an")  # "a liberal America"
    if words[-1] in person_words.PLACES and not (is_full or is_described):
        return False
    if person_words.title_noun(parse.words[last]) and not (is_full or (mention.nouns and label == "PERSON")):
        return first != last and label == "PERSON"  # "the President" is a noun
    if (article := parse.child(head, ("det", "nummod"))) is not None and not mention.nouns:
        is_counted = parse.lower[article] != "the"  # "a Purple Heart", "two Bronze Stars"
        return label == "PERSON" and (has_given_name or not is_counted or english_words().isdisjoint(words))
    if label == "PERSON" or (is_full and len(words) == 2 and words[-1] not in english_words() and label not in _PLACES):
        return True
    if (parse.tags[last] == "NNPS" and not is_full) or label in ("DATE", "TIME") or len(words) > 3:
        return False
    if mention.nouns or (has_given_name and label not in _PLACES):
        return True
    if len(words) > 1 and english_words().isdisjoint(words[1:]) and words[-1] not in person_words.ORGANISATION_NOUNS:
        is_of_somewhere = parse.neighbour_word(last, 1) == "of" and words[0] not in english_words()
        if is_full or is_of_somewhere or words[0] in person_words.FAMILY_NAMES:
            return True
    for child in parse.children[head]:
        if parse.deps[child] == "appos" and parse.tags[child] == "NN" and person_words.person_noun(parse.lower[child]):
            return True
        if parse.deps[child] == "relcl" and parse.lower[parse.subtrees[child][0]] == "who":
            return True
    return _speaks(parse, mention) and label not in ("ORG", "NORP", *_PLACES)


def _speaks(parse: Parse, mention: Mention) -> bool:
    """As a person would: with no article, and not as initials."""
    head = mention.head
    is_subject = parse.deps[head] == "nsubj" and parse.lower[parse.heads[head]] in speech_verbs.DIRECT
    return is_subject and not _has_determiner(parse, mention) and not parse.words[mention.name[-1]].isupper()


def _has_determiner(parse: Parse, mention: Mention) -> bool:
    """ "The Nation" or "our Nation", but not "CNN's Ann Lee"."""
    is_owned = parse.neighbour_word(mention.name[0], -1) == "our"
    return is_owned or parse.child(mention.head, ("det",)) is not None


def _may_be_person(parse: Parse, mention: Mention) -> bool:
    last, head = mention.name[-1], mention.head
    is_bare = not _has_determiner(parse, mention) and parse.deps[head] not in MODIFIER_DEPS
    is_place = parse.ents[last] in _PLACES and parse.deps[head] in ("pobj", "appos", "conj")
    return (
        is_bare
        and not is_place
        and parse.lower[last] not in STOP_WORDS
        and parse.lower[last] not in person_words.PLACES
        and parse.lower[last] not in person_words.NOT_A_SURNAME
        and parse.lower[last] not in person_words.ORGANISATION_NOUNS
        and (parse.tags[last] == "NNP" or len(mention.name) > 1)
        and (parse.tags[last] != "NNPS" or parse.ents[last] != "NORP")
        and parse.ents[last] not in ("DATE", "TIME", "NORP")
    )


def _is_stage_direction(parse: Parse, mention: Mention) -> bool:
    start, end = mention.span
    return (
        parse.words[end - 1].isupper() and parse.words[start - 1] in "([" and parse.neighbour_word(end - 1, 1) in ")]"
    )


def _modifies_a_thing(parse: Parse, mention: Mention) -> bool:
    """The "Ford" of "Ford Motors" is no mention. The "Obama" of "the Obama administration" is."""
    head = parse.heads[mention.head]
    is_beside = head < mention.span[1] + 3 and all(parse.is_word[mention.span[1] : head])
    is_name = parse.tags[head].startswith("NNP") and parse.ents[head] not in ("", "DATE", "PERSON")
    return parse.deps[mention.head] == "compound" and is_name and is_beside and not mention.in_headline
