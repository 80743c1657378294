"""Loads a host pipeline for our own commands, which can leave out what our components never read."""

from collections.abc import Collection

import spacy
from spacy.language import Language
from thinc.api import use_ops


def load_trimmed(name: str, *, lemmas: bool, exclude: Collection[str] = ()) -> Language:
    """The same tags, parse and entities as `spacy.load` gives, sooner. Without `lemmas`, no coarse tags either."""
    # NumPy's BLAS multiplies these small matrices about twice as fast as the BLIS that Thinc bundles.
    with use_ops("numpy", use_blis=False):
        nlp = spacy.load(name, exclude=[*exclude, *([] if lemmas else ["lemmatizer"])])
    if not lemmas and "attribute_ruler" in nlp.pipe_names:
        ruler = nlp.get_pipe("attribute_ruler")
        kept = [rule for rule in ruler.patterns if _changes_the_parse(rule)]  # type: ignore[attr-defined]
        ruler.clear()  # type: ignore[attr-defined]
        ruler.add_patterns(kept)  # type: ignore[attr-defined]
    return nlp


def _changes_the_parse(rule: dict) -> bool:
    return any(name.upper() not in ("POS", "MORPH", "LEMMA") for name in rule["attrs"])
