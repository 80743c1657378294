"""The forms of words, from LemmInflect's tables. Its models for unknown words are pickles, so they are never loaded."""

from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType

from spacy.tokens import Token

from spacy_satire.core.inflection import base_form

_ITS_EXTENSIONS = ("lemma", "inflect")
_REGULAR_FORMS = {"VBZ": 0, "VBD": 1, "VBN": 1, "VBG": 2}
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "ai": "be", "'ve": "have", "'d": "have", "gon": "go"}


@cache
def _library() -> ModuleType:
    """Importing it registers two Token extensions, and fails if the user has their own under those names."""
    own = {name: Token.remove_extension(name) for name in _ITS_EXTENSIONS if Token.has_extension(name)}
    try:
        return import_module("lemminflect")
    finally:
        for name, (default, method, getter, setter) in own.items():
            definition = {"method": method} if method else {"getter": getter, "setter": setter} if getter else None
            Token.set_extension(name, force=True, **(definition or {"default": default}))


@lru_cache(maxsize=2**14)
def lemma_of(word: str, tag: str) -> str | None:
    """Of a lower-cased verb, or None if the tagger has taken something else for one."""
    if word in _CLITICS:
        return _CLITICS[word]
    guess, known = base_form(word, tag), _library().getAllLemmas(word, "VERB").get("VERB", ())
    if known:
        if tag in ("VB", "VBP") and word in known:  # "lay" is also the past of "lie"
            return word
        return guess if guess in known else known[0]
    return guess if word.isalpha() and (word.endswith(("ed", "ing")) or not _library().getAllLemmas(word)) else None


@lru_cache(maxsize=2**14)
def verb_tag_of(word: str) -> str | None:
    """The tag that a lower-cased word has as a verb. None for a bare form, which is as likely to be a noun."""
    for lemma in _library().getAllLemmas(word, "VERB").get("VERB", ()):
        for tag in "VBZ", "VBD", "VBG":
            if word == inflect(lemma, tag) != lemma:
                return tag
    return None


@lru_cache(maxsize=2**14)
def inflect(lemma: str, tag: str, is_regular: bool = False) -> str:
    """`is_regular` is for a verb that has both kinds of form, as "lie" has."""
    if tag == "VB":
        return lemma
    forms = {} if is_regular and tag in ("VBD", "VBN") else _library().getAllInflections(lemma, "VERB")
    if spellings := forms.get(tag) or (tag == "VBN" and forms.get("VBD")):
        return spellings[0]
    return _library().core.InflectionRules.InflectionRules.buildRegVerb(lemma)[_REGULAR_FORMS[tag]]


def plural_of(noun: str) -> str:
    known = _library().getAllInflections(noun, "NOUN").get("NNS")
    return known[0] if known else _library().core.InflectionRules.InflectionRules.buildRegNoun(noun)[0]
