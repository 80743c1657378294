"""Loads a host pipeline for our own commands, which can leave out what our components never read."""

import re
from typing import Any

import spacy
from spacy.language import Language
from thinc.api import use_ops

from .host import STOCK_HOSTS

_LONGEST_SUFFIX = 12  # characters


def is_stock(name: str) -> bool:
    """Whether `spacy.load(name)` means one of spaCy's own English packages, and not a folder of that name."""
    return name in STOCK_HOSTS and (spacy.util.is_package(name) or not spacy.util.ensure_path(name).exists())


def load_trimmed(name: str, *, lemmas: bool) -> Language:
    """The same tags, parse and entities as `spacy.load` gives, sooner. Without `lemmas`, no coarse tags either.

    Only a stock package is trimmed. In any other pipeline, some rule or component may read what we do not.
    """
    is_known = is_stock(name)
    # NumPy's BLAS multiplies these small matrices about twice as fast as the BLIS that Thinc bundles.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load(name, exclude=["lemmatizer"] if is_known and not lemmas else [])
    if is_known:
        _look_only_at_the_ends(nlp.tokenizer)
    if is_known and not lemmas:
        ruler = nlp.get_pipe("attribute_ruler")
        kept = [rule for rule in ruler.patterns if _changes_the_parse(rule)]  # type: ignore[attr-defined]
        ruler.clear()  # type: ignore[attr-defined]
        ruler.add_patterns(kept)  # type: ignore[attr-defined]
    return nlp


def _look_only_at_the_ends(tokenizer: Any) -> None:
    """The tokenizer searches all of a run of marks for each one that it splits off, which takes the square of its
    length. A stock host's prefixes are anchored, and its only long suffix is a row of dots."""
    prefixes, suffixes = tokenizer.prefix_search.__self__, tokenizer.suffix_search.__self__

    def find_suffix(run: str) -> re.Match[str] | None:
        return suffixes.search(run, max(len(run.rstrip(".")) - _LONGEST_SUFFIX, 0))

    tokenizer.prefix_search, tokenizer.suffix_search = prefixes.match, find_suffix


def _changes_the_parse(rule: dict) -> bool:
    return any(name.upper() not in ("POS", "MORPH", "LEMMA") for name in rule["attrs"])
