"""Tells a name from its titles, and from the words that merely stand beside it."""

from dataclasses import replace

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core.language import english_words
from spacy_satire.core.parse import Parse

from . import lexicon as person_words
from .mentions import MODIFIER_DEPS, Kind, Mention
from .names import fold, read_name


def read_run(parse: Parse, run: list[int]) -> Mention:
    """Split a run such as "Texas Gov. Ann Lee Jr." into its titles and its name."""
    end = run[-1] + 1
    while len(run) > 1 and parse.lower[run[-1]] in person_words.NAME_SUFFIXES:
        run = run[:-1]
    titles = {i: noun for i in run[:-1] if (noun := person_words.title_noun(parse.words[i]))}
    name = [i for i in run if i > max(titles, default=-1)]
    name = name[_start_of_name(parse, name) :]
    head = next((i for i in reversed(run) if not run[0] <= parse.heads[i] < end), None)
    head = next((i for i in range(run[0], end) if parse.heads[i] == i), run[-1]) if head is None else head
    first = run[0] if titles or not _is_object_of_its_own(parse, run, name) else name[0]
    head = head if head >= first else name[-1]
    nouns = list(titles.values())
    before = parse.neighbour(first, -1)
    start = first if first > run[0] else min(first, parse.noun_phrase(head)[0])
    if before is not None and parse.words[before].islower() and (noun := person_words.title_noun(parse.words[before])):
        is_modifier = parse.deps[before] in MODIFIER_DEPS or parse.heads[head] == before
        if is_modifier and not parse.tags[before].startswith("VB"):
            nouns.append(noun)
            start = min(start, parse.noun_phrase(before)[0])
            if parse.heads[head] == before:
                head = before
    name = [*_particles_before(parse, name[0]), *name]
    genders = [*map(person_words.noun_gender, nouns), person_words.GIVEN_NAMES.get(fold(parse.lower[name[0]]))]
    gender = next(filter(None, genders), None)
    spelling = read_name(parse.text[slice(*parse.offsets.chars(name[0], end))])
    return Mention(
        Kind.NAME, head, (min(start, name[0]), end), gender=gender, name=name, nouns=nouns, spelling=spelling
    )


def _start_of_name(parse: Parse, tokens: list[int]) -> int:
    """How many of these words are a neighbour of the name, as in "envoy to Moldova Karl Brenner"."""
    is_person = parse.ents[tokens[-1]] == "PERSON"
    for count, i in enumerate(tokens[:-1]):
        word, rest = parse.lower[i], tokens[count + 1 :]
        if parse.words[i + 1] in ('"', "“"):  # Charles "Pete" Stith
            return count
        has_full_name = len(rest) > 1 and parse.lower[rest[0]] in person_words.GIVEN_NAMES
        if word in person_words.GIVEN_NAMES and not (has_full_name and word in person_words.PLACES):
            return count if is_person or count == 0 or parse.lower[rest[-1]] not in person_words.NOT_A_SURNAME else 0
        is_stray = word in person_words.NOT_A_GIVEN_NAME or word in person_words.PLACES or parse.ents[i] == "NORP"
        is_labelled = is_person and parse.ents[i] == "PERSON"
        is_noun = word in english_words() or word.endswith(("er", "ist", "ian", "ite"))
        if is_labelled and not is_stray and not (has_full_name and is_noun):
            return count
        if is_person and len(rest) == 1 and not (is_stray or word in english_words()):
            return count
    return len(tokens) - 1 if is_person else 0


def _is_object_of_its_own(parse: Parse, run: list[int], name: list[int]) -> bool:
    """Whether the words before the name belong to an earlier phrase, and so are no part of its mention."""
    return name[0] > run[0] and parse.neighbour_word(run[0], -1) in ("to", "of", "for")


def _particles_before(parse: Parse, first: int) -> list[int]:
    """The "van" of "van Drell", and the "al" of "al-Assad"."""
    found: list[int] = []
    i = first - 1 - (first > 1 and parse.words[first - 1] == "-")
    while i >= 0 and parse.words[i] in person_words.NAME_PARTICLES and parse.neighbour_word(i, -1) not in ("a", "the"):
        found.insert(0, i)
        i -= 1
    return found


def _from(parse: Parse, mention: Mention, first: int) -> Mention:
    """The mention, with a name that starts at this token."""
    name = [i for i in mention.name if i >= first]
    return replace(
        mention, name=name, spelling=read_name(parse.text[slice(*parse.offsets.chars(first, mention.span[1]))])
    )


def without_neighbours(parse: Parse, names: list[Mention]) -> list[Mention]:
    """In a text that names Donald Trump, a plain word before "Trump" is not another person's given name."""
    surnames = {m.spelling.words[-1] for m in names if m.is_sure and m.spelling.words[0] in person_words.GIVEN_NAMES}
    bare = {m.spelling.words[0] for m in names if m.is_sure and len(m.spelling.words) == 1}

    written = set(parse.words)  # "Kidnapper", where the text also has "kidnapper"

    def trimmed(mention: Mention) -> Mention:
        first, *others = mention.spelling.words
        if not others or len(mention.name) == 1 or first in person_words.GIVEN_NAMES:
            return mention
        i = mention.name[0]
        is_stray = first in person_words.NOT_A_GIVEN_NAME or first in person_words.PLACES or first in STOP_WORDS
        is_plain = (first in english_words() or first in written) and first not in person_words.FAMILY_NAMES
        has_capital_anyway = (i == 0 or not parse.is_word[i - 1]) and (parse.ents[i] != "PERSON" or first in written)
        if others[-1] in surnames:
            is_neighbour = is_stray or is_plain
        else:
            is_neighbour = others[-1] in bare and (is_stray or (is_plain and has_capital_anyway))
        return trimmed(_from(parse, mention, mention.name[1])) if is_neighbour else mention

    return list(map(trimmed, names))
