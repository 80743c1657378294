"""The forms of English words, so that no result depends on the host's lemmatizer."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from .words import WordList, read_word_list

_IRREGULAR_VERBS = read_word_list(__file__, "irregular_verbs.txt")
_BAR = "|"  # that list explains it


def _bases_by_form(words: WordList) -> dict[str, str]:
    return {form: base for base, forms in words.items() for form in forms if form != _BAR}


_VERB_BASES = _bases_by_form(_IRREGULAR_VERBS)
_OTHER_BASES = _bases_by_form(read_word_list(__file__, "irregular_words.txt"))

# What is left of a word without -ed, -ing, -er or -est, where the ending doubled its last letter...
_DOUBLED = re.compile(r"..([bdgkmnprtv])\1$|[aeiou].*(?:[bcdnpsuv]e|tro)ll$")
# ...and where it took the place of an e.
_LOST_AN_E = re.compile(
    r"""(?: [cuv] | [^s]s | [^zt]z | [^n]g | (?:cha|ra|e|[lp]u|[fc]ri)ng | [^aeilorwu]l | [aeio]th
        | (?:[^aeo]|cre)at | (?:[^aeiou]|[gqs]u)(?:[aiou][bdfk]|[aiu][mr]|[iu][ln]|[ao]p|[ou]t)
        | ^[^aeiou]*(?:qu)?[aeiouy][^aeiouwxy] | (?:[cnv]i|[lp]e)t | [cp]ed | [rn]ven | rfer
        | (?:p|d|thr)on | (?:pl|st|gn|sc)or | (?:[tw]a|^pa)st | com
    )$""",
    re.VERBOSE,
)


def verb_forms(verbs: Iterable[str]) -> frozenset[str]:
    """Every spelling that the regular endings could give, and the irregular ones. The spare ones match no verb."""
    forms = set()
    for verb in verbs:
        stems = {verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i"}
        forms |= {verb, verb + "s", *takewhile(_BAR.__ne__, _IRREGULAR_VERBS.get(verb, ()))}
        forms |= {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
    return frozenset(forms)


@lru_cache(maxsize=2**16)
def base_form(word: str, tag: str) -> str:
    """The dictionary form of a lower-cased word with this Penn tag. It goes by spelling, so a rare word may be off."""
    if tag in ("VB", "VBP") and word not in ("am", "are") and word.isalpha():  # "to found", "they lay"
        return word
    if tag.startswith("VB") or tag == "MD":
        if word in _VERB_BASES:
            return _VERB_BASES[word]
        if tag != "MD":
            return _without_s(word) if tag == "VBZ" else _without_ending(word, "ed", "ing")
    if tag == "NNS":
        return _OTHER_BASES.get(word) or _without_s(word)
    if tag in ("JJR", "JJS", "RBR", "RBS"):
        return _OTHER_BASES.get(word) or _without_ending(word, "er", "est")
    return word


def _without_s(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes", "zzes", "oes")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_ending(word: str, *endings: str) -> str:
    ending = next(filter(word.endswith, endings), None)
    if ending is None or not re.search("[aeiouy]", rest := word.removesuffix(ending)):  # "shed", "bring"
        return word
    if ending != "ing" and rest.endswith(("e", "i")):  # "agreed", "died", "tried"
        return rest[:-1] + "y" if rest.endswith("i") and len(rest) > 2 else rest + "e"
    if _DOUBLED.search(rest):
        return rest[:-1]
    return rest + "e" if _LOST_AN_E.search(rest) else rest


def rough_stem(word: str) -> str:
    """What most forms of a word, and some of its derivatives, have in common. Stored weights depend on it."""
    for ending in "ing", "ed", "es", "s", "e":
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word.removesuffix(ending)[:6]
    return word[:6]
