"""Reads the gold label of a Doc."""

from spacy.tokens import Doc


def gold_label(doc: Doc) -> bool | None:
    """Whether `doc.cats` says satire, or None if it says neither."""
    satire, real = doc.cats.get("SATIRE"), doc.cats.get("REAL")
    if satire is None:
        return None if real is None else real < 0.5
    if real is not None and (satire >= 0.5) == (real >= 0.5):
        raise ValueError(f"A text is satire or real, but the cats of {doc[:10].text!r}... are {doc.cats}.")
    return satire >= 0.5
