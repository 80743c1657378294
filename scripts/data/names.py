"""Hides a training text's names. Whom a few outlets liked to mock says little about satire from any other."""

import re

PLACEHOLDER = "X"

_AFTER_LOWER_CASE = re.compile(r"\b[a-z]+,?((?: [A-Z][a-z]+)+)")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_PLACEHOLDERS = re.compile(rf"\b{PLACEHOLDER}(?: {PLACEHOLDER}\b)+")


def hide_names(text: str) -> str:
    """A name is a word that has a capital in mid-sentence, and that the text never has in lower case."""
    common = set(_LOWER_CASE.findall(text))
    names = {word for run in _AFTER_LOWER_CASE.findall(text) for word in run.split() if word.lower() not in common}
    hidden = _CAPITALISED.sub(lambda word: PLACEHOLDER if word[0] in names else word[0], text)
    return _PLACEHOLDERS.sub(PLACEHOLDER, hidden)
