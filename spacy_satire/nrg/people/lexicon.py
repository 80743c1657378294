"""The nouns, titles and given names that mark a person, and their usual gender. data/ has the lists."""

from spacy_satire.core.words import of_class, read_word_list

_NOUNS = read_word_list(__file__, "nouns.txt")
_PERSON_NOUNS = of_class(_NOUNS, "person")
_MALE_NOUNS = of_class(_NOUNS, "male")
_FEMALE_NOUNS = of_class(_NOUNS, "female")
_NOT_PEOPLE = of_class(_NOUNS, "thing")
GROUP_NOUNS = of_class(_NOUNS, "group")

_NAME_PARTS = read_word_list(__file__, "name_parts.txt")
NAME_SUFFIXES = of_class(_NAME_PARTS, "suffix")
NAME_PARTICLES = of_class(_NAME_PARTS, "particle")
NOT_A_SURNAME = of_class(_NAME_PARTS, "not-surname")

_GENDERS = {"male": "m", "female": "f"}
GIVEN_NAMES = {name: _GENDERS[gender] for name, (gender,) in read_word_list(__file__, "given_names.txt").items()}
NICKNAMES = {nickname: name for nickname, (name,) in read_word_list(__file__, "nicknames.txt").items()}
_TITLE_ABBREVIATIONS = {title: noun for title, (noun,) in read_word_list(__file__, "titles.txt").items()}

_IRREGULAR_PLURALS = {"children": "child", "grandchildren": "child", "wives": "wife", "thieves": "thief"}
_PERSON_ENDINGS = ("ist", "ician", "arian", "orian", "edian", "man", "person", "grapher", "goer", "alyst")

PRONOUNS = {
    **dict.fromkeys("he him his himself".split(), "m"),
    **dict.fromkeys("she her hers herself".split(), "f"),
    **dict.fromkeys("they them their theirs themselves".split(), "plural"),
    **dict.fromkeys("i me my mine myself".split(), "speaker"),
}
RELATIVE_PRONOUNS = frozenset("who whom that which".split())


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


def title_noun(word: str) -> str | None:
    """The noun for a word that can stand before a name as its title. "Goodman" is a surname, "Chairman" is not."""
    lower = word.lower().rstrip(".")
    is_office = lower.startswith(("chair", "congress", "council", "spokes", "assembly"))
    return _TITLE_ABBREVIATIONS.get(lower) or person_noun(lower, by_ending=word.islower() or is_office)


def noun_gender(noun: str) -> str | None:
    if noun in _FEMALE_NOUNS or noun.endswith("woman"):
        return "f"
    if noun in _MALE_NOUNS:
        return "m"
    return None
