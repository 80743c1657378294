"""The nouns, titles and given names that mark a person, and their usual gender. data/ has the lists."""

from functools import lru_cache

from spacy_satire.core.words import of_class, read_word_list

_NOUNS = read_word_list(__file__, "nouns.txt")
_PERSON_NOUNS = of_class(_NOUNS, "person")
_MALE_NOUNS = of_class(_NOUNS, "male")
_FEMALE_NOUNS = of_class(_NOUNS, "female")
_NOT_PEOPLE = of_class(_NOUNS, "thing")
GROUP_NOUNS = of_class(_NOUNS, "group")
ORGANISATION_NOUNS = of_class(_NOUNS, "organisation")
DOCUMENT_NOUNS = of_class(_NOUNS, "document")
DISPLAY_NOUNS = of_class(_NOUNS, "display")
BUSINESS_NOUNS = of_class(_NOUNS, "business")
ALIKE_NOUNS = [BUSINESS_NOUNS] + [
    of_class(_NOUNS, name) for name in ("leader", "lawmaker", "contender", "player", "artist")
]
NAMELESS_NOUNS = of_class(_NOUNS, "nameless")
KIN_NOUNS = of_class(_NOUNS, "kin")
ALSO_THINGS = of_class(_NOUNS, "also-thing")
THING_MODIFIERS = of_class(_NOUNS, "makes-thing")

_NAME_PARTS = read_word_list(__file__, "name_parts.txt")
NAME_SUFFIXES = of_class(_NAME_PARTS, "suffix")
NAME_PARTICLES = of_class(_NAME_PARTS, "particle")
NOT_A_SURNAME = of_class(_NAME_PARTS, "not-surname")
ALSO_SURNAMES = of_class(_NAME_PARTS, "also-surname")
FAMILY_NAMES = of_class(_NAME_PARTS, "family")
NOT_A_GIVEN_NAME = of_class(_NAME_PARTS, "not-given")
CREDIT_WORDS = of_class(_NAME_PARTS, "credit")
NAME_ENDINGS = of_class(_NAME_PARTS, "ending")
NOT_SPEAKERS = of_class(_NAME_PARTS, "mute") | DOCUMENT_NOUNS
WEEKDAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
PLACES = frozenset(read_word_list(__file__, "places.txt"))

_GENDERS = {"male": "m", "female": "f"}
GIVEN_NAMES = {name: _GENDERS[gender] for name, (gender,) in read_word_list(__file__, "given_names.txt").items()}
NICKNAMES = {nickname: name for nickname, (name,) in read_word_list(__file__, "nicknames.txt").items()}
TITLE_ABBREVIATIONS = {title: noun for title, (noun,) in read_word_list(__file__, "titles.txt").items()}

_IRREGULAR_PLURALS = {"children": "child", "grandchildren": "child", "wives": "wife", "thieves": "thief"}
_PERSON_ENDINGS = ("ist", "ician", "arian", "orian", "edian", "man", "person", "grapher", "goer", "alyst")

PRONOUNS = {
    **dict.fromkeys("he him his himself".split(), "m"),
    **dict.fromkeys("she her hers herself".split(), "f"),
    **dict.fromkeys("they them their theirs themselves".split(), "plural"),
    **dict.fromkeys("i me my mine myself".split(), "speaker"),
}
INDEFINITE = frozenset("a an another some any no other every each many several".split())
RELATIVE_PRONOUNS = frozenset("who whom that which".split())


@lru_cache(maxsize=2**14)
def person_noun(word: str, plural: bool = False, by_ending: bool = True) -> str | None:
    """The singular of a lower-cased noun if it denotes a person, else None."""
    word = word.rstrip(".").rpartition("-")[2]
    forms = [word]
    if plural:
        endings = {"s": "", "es": "", "ies": "y", "men": "man"}
        forms = [word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)]
        forms += [word, _IRREGULAR_PLURALS.get(word, word)]
    for form in forms:
        if form in _PERSON_NOUNS:
            return form
    if by_ending and word not in _NOT_PEOPLE:
        return next((f for f in forms if f.endswith(_PERSON_ENDINGS) and f not in _NOT_PEOPLE), None)
    return None


@lru_cache(maxsize=2**14)
def title_noun(word: str) -> str | None:
    """The noun for a word that can stand before a name as its title. "Goodman" is a surname, "Chairman" is not."""
    lower = word.lower().rstrip(".")
    is_office = lower.startswith(("chair", "congress", "council", "spokes", "assembly"))
    return TITLE_ABBREVIATIONS.get(lower) or person_noun(lower, by_ending=word.islower() or is_office)


def noun_gender(noun: str) -> str | None:
    if noun in _FEMALE_NOUNS or noun.endswith("woman"):
        return "f"
    if noun in _MALE_NOUNS:
        return "m"
    return None
