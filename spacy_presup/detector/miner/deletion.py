"""Deletes a trigger from a text so that it reads as if the trigger had never been written.

A scar, such as a stranded comma or a lower-case sentence start, would mark every positive sample and no negative.
"""

from typing import NamedTuple

from spacy.tokens import Token

from spacy_presup.finder.adverbs import Use, neighbour, word_at

_OPENERS = frozenset(["", *'.?!:"“‘([', "…", "..."])
_CLOSERS = frozenset(".?!;:)]")
_CONJUNCTIONS = frozenset(["and", "but", "or", "so", "yet"])
# Words that lean on the adverb, and go with it.
_LEANING = {"again": ("once", "yet"), "yet": ("just", "as", "quite")}
# What is left of "has yet to", "all over again" or "never again" is broken, or is itself a giveaway.
_INSEPARABLE_BEFORE = frozenset(["a", "an", "over", "of", "ever", "never", "here", "then", "-", "—", "–", "--"])


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def is_mined(use: Use) -> bool:
    """The paper takes any use that modifies a governor, bar "too" of degree; so "Still, he won" counts."""
    adverb = use.adverb
    is_connective = adverb.lower_ == "still" and word_at(adverb, 1) == "," and use.governor.i > adverb.i
    return (use.presupposes or is_connective) and use.governor != adverb


def deletion(adverb: Token) -> Edit | None:
    """The edit that removes an adverb, or None if that cannot be done cleanly."""
    first = adverb
    while word_at(first, -1) in _LEANING.get(adverb.lower_, ()):
        first = neighbour(first, -1) or first
    previous, following = neighbour(first, -1), neighbour(adverb, 1)
    before, after = word_at(first, -1), word_at(adverb, 1)
    if following is None or before in _INSEPARABLE_BEFORE or after in ("-", "—", "–", "--"):
        return None
    if adverb.lower_ == "yet" and (after == "to" or word_at(adverb, -1) in ("may", "might", "could")):
        return None

    if previous is None or before in _OPENERS or (first.text[0].isupper() and first.is_sent_start):
        # "Also, he left" -> "He left"
        kept = neighbour(adverb, 2) if after == "," else following
        if kept is None or not kept.text[0].isalnum():
            return None
        letter = kept.text[0].upper() if first.text[0].isupper() else kept.text[0]
        return Edit(first.idx, kept.idx + 1, letter)
    previous_end, adverb_end = previous.idx + len(previous), adverb.idx + len(adverb)
    if before == ",":
        if after in _CLOSERS:  # "left, too." -> "left."
            return Edit(previous.idx, adverb_end, "")
        if after == ",":
            # "He, too, left" loses both commas, and "left, too," he said keeps one.
            is_after_subject = adverb.head.i > adverb.i and any(
                child.dep_.startswith("nsubj") and child.right_edge.i >= previous.i - 1 and child.i < adverb.i
                for child in adverb.head.children
            )
            is_after_verb = word_at(first, -2) in ("is", "are", "was", "were", "that", *_CONJUNCTIONS)
            return Edit(previous.idx, following.idx + 1 if is_after_subject or is_after_verb else adverb_end, "")
        return Edit(first.idx, following.idx, "")
    if after == "," and (before in _CONJUNCTIONS or before == ";"):  # "But still, he won" -> "But he won"
        return Edit(previous_end, following.idx + 1, "")
    if not following.text[0].isalnum() and not adverb.whitespace_:
        if before in ("not", *_CONJUNCTIONS):  # "Not yet."
            return None
        return Edit(previous_end, adverb_end, "")
    return Edit(first.idx, following.idx, "")
