"""Finds the stretches of words that could each hold one name, with its titles."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core.language import english_words
from spacy_satire.core.parse import Parse

from . import lexicon as person_words

_LONGEST_SYLLABLE = 5  # letters after the hyphen of "Soo-ah"
_GLUED = re.compile(r"—|\w['’](?:ve|m|re|ll)$")


def find_runs(parse: Parse, in_label: set[int]) -> list[list[int]]:
    """The stretches of proper nouns."""
    runs: list[list[int]] = []
    words = parse.words
    for i in [i for i, word in enumerate(words) if word[0].isupper() or words[i - 1] == "-"]:
        word, lower, tag = words[i], parse.lower[i], parse.tags[i]
        if lower in person_words.CREDIT_WORDS or ":" in word or is_glued(word):
            is_part = False
        elif word[0].isupper():
            is_name = parse.ents[i] == "PERSON" or i in in_label or _may_be_given_name(lower)
            is_part = tag.startswith("NNP") or (is_name and lower not in STOP_WORDS) or _precedes_an_initial(parse, i)
            is_part = is_part or (
                bool(runs) and runs[-1][-1] == parse.neighbour(i, -1) and follows_a_given_name(parse, i)
            )
        else:
            is_part = bool(runs) and _is_last_syllable(parse, runs[-1], i)
        if is_part and runs and _continues(parse, runs[-1][-1], i):
            runs[-1].append(i)
        elif is_part:
            runs.append([i])
    return [_without_echo(parse, run) for run in runs]


def is_glued(word: str) -> bool:
    """Beside a dash, the tokenizer leaves "I've" and "Fund—(applause)—the" whole, and they pass for proper nouns."""
    return _GLUED.search(word) is not None


def _may_be_given_name(word: str) -> bool:
    return word in person_words.GIVEN_NAMES and word not in english_words()


def _without_echo(parse: Parse, run: list[int]) -> list[int]:
    """Some sites' pop-ups are saved in the text, as in "Ann Lee Ann Marie LeeSenate passes"."""
    words = [parse.words[i] for i in run]
    if words[-1] in words[:-2] and words[-1].lower() in person_words.GIVEN_NAMES:  # "Ann Lee Ann (Annie) Lee"
        return run[:-1]
    for count, word in enumerate(words[:-1] if len(run) > 3 else (), 1):
        if len(word) > 2 and any(
            later.startswith(word) and later[len(word) :][:1].isupper() for later in words[count:]
        ):
            return run[:count]
    return run


def follows_a_given_name(parse: Parse, i: int) -> bool:
    return parse.neighbour_word(i, -1) in person_words.GIVEN_NAMES and parse.lower[i] not in STOP_WORDS


def _precedes_an_initial(parse: Parse, i: int) -> bool:
    following = parse.words[i + 1] if i + 1 < len(parse) else ""
    return parse.lower[i] in person_words.GIVEN_NAMES and len(following) == 2 and following.endswith(".")


def _is_last_syllable(parse: Parse, run: list[int], i: int) -> bool:
    """The "ah" of "Lim Soo-ah", and not the "era" of "Barack Obama-era"."""
    if len(run) < 2 or run[-1] != i - 2 or parse.words[i - 1] != "-":
        return False
    word, is_glued = parse.words[i], parse.offsets.starts[i] == parse.offsets.ends[i - 2] + 1
    is_short = word.isalpha() and len(word) <= _LONGEST_SYLLABLE and len(parse.words[i - 2]) <= _LONGEST_SYLLABLE
    return is_glued and is_short and word not in person_words.NAME_ENDINGS


def _continues(parse: Parse, last: int, i: int) -> bool:
    """Whether token i belongs to the same name as the proper noun before it."""
    if i - last > 4 or parse.lower[i] in person_words.WEEKDAYS or parse.lower[last] in person_words.WEEKDAYS:
        return False
    between = parse.lower[last + 1 : i]
    if between == ["-"]:
        return parse.offsets.starts[i] == parse.offsets.ends[last] + 1
    if between == ["."]:  # the tokenizer knows only some abbreviations
        return parse.lower[last] in person_words.TITLE_ABBREVIATIONS
    if between == [","]:
        return parse.lower[i].rstrip(".") in ("jr", "sr")
    if between == ['"'] or between in (["“"], ["”"]):  # Jack "Lucky" Moran
        return parse.deps[last] in ("compound", "nmod")
    is_bound = parse.lower[last] in person_words.GIVEN_NAMES or parse.lower[i] in person_words.NAME_SUFFIXES
    is_bound = is_bound or parse.deps[last] == "compound" or person_words.title_noun(parse.words[last]) is not None
    if parse.ents[i] in ("DATE", "TIME") and parse.ents[last] != parse.ents[i] and not is_bound:
        return False
    if (
        parse.ents[last] == "PERSON"
        and (parse.starts_ent[i] or parse.ents[i] != "PERSON")
        and not (is_bound or between)
    ):
        return False
    if any("\n" in word for word in between) and not is_bound:  # the end of a line may be that of a paragraph
        return False
    return all(
        word == "-" or word in person_words.NAME_PARTICLES or (word.isspace() and word.count("\n") < 2)
        for word in between
    )
