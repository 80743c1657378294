"""Deletes a trigger from a text so that it reads as if the trigger had never been written.

A scar, such as a stranded comma or a lower-case sentence start, would mark every positive sample and no negative.
"""

from typing import NamedTuple

from spacy_presup.finder.adverb_uses import Use
from spacy_presup.finder.neighbours import Neighbours
from spacy_satire.core.parse import Parse, RawParse
from spacy_satire.core.words import of_class, read_word_list

_WORDS = read_word_list(__file__, "words.txt")
_MODIFIERS = {"again": of_class(_WORDS, "with-again"), "yet": of_class(_WORDS, "with-yet")}
_INSEPARABLE = of_class(_WORDS, "inseparable")
_CONJUNCTIONS = of_class(_WORDS, "conjunction")
_LINKS = of_class(_WORDS, "link")
_OPENERS = frozenset(["", *'.?!:"“‘([', "…", "..."])
_CLOSERS = frozenset(".?!;:)]")
_DASHES = frozenset(["-", "—", "–", "--"])


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def is_mined(parse: Parse, use: Use) -> bool:
    """The paper takes any use that modifies a governor, bar "too" of degree; so "Still, he won" counts."""
    is_connective = (
        use.word == "still" and Neighbours(parse.raw, use.adverb).word(1) == "," and use.governor > use.adverb
    )
    return (use.presupposes or is_connective) and use.governor != use.adverb


def deletion(parse: Parse, use: Use) -> Edit | None:
    """The edit that removes an adverb with its modifiers, or None if that cannot be done cleanly."""
    words, starts, ends = parse.words, parse.offsets.starts, parse.offsets.ends
    adverb, first = use.adverb, _first_modifier(parse.raw, use)
    left, right = Neighbours(parse.raw, first), Neighbours(parse.raw, adverb)
    previous, following = left.token(-1), right.token(1)
    before, after = left.word(-1), right.word(1)
    if following is None or before in _INSEPARABLE or before in _DASHES or after in _DASHES:
        return None
    if use.word == "yet" and (after == "to" or right.word(-1) in ("may", "might", "could")):
        return None

    is_capital = words[first][0].isupper()
    if previous is None or before in _OPENERS or (is_capital and parse.columns.sent_start[first] == 1):
        # "Also, he left" -> "He left"
        kept = right.token(2) if after == "," else following
        if kept is None or not words[kept][0].isalnum():
            return None
        return Edit(starts[first], starts[kept] + 1, words[kept][0].upper() if is_capital else words[kept][0])
    if before == ",":
        if after in _CLOSERS:  # "left, too." -> "left."
            return Edit(starts[previous], ends[adverb], "")
        if after == ",":
            # "He, too, left" loses both commas, and "left, too," he said keeps one.
            loses_both = _follows_subject(parse.raw, adverb, previous) or left.word(-2) in _LINKS
            return Edit(starts[previous], ends[following] if loses_both else ends[adverb], "")
        return Edit(starts[first], starts[following], "")
    if after == "," and (before in _CONJUNCTIONS or before == ";"):  # "But still, he won" -> "But he won"
        return Edit(ends[previous], ends[following], "")
    if not words[following][0].isalnum() and not parse.columns.spacy[adverb]:
        if before in ("not", *_CONJUNCTIONS):  # "Not yet."
            return None
        return Edit(ends[previous], ends[adverb], "")
    return Edit(starts[first], starts[following], "")


def _first_modifier(parse: RawParse, use: Use) -> int:
    """The "once" of "once again", or else the adverb itself."""
    first, modifiers = use.adverb, _MODIFIERS.get(use.word, frozenset())
    while (previous := Neighbours(parse, first).token(-1)) is not None and parse.words[previous].lower() in modifiers:
        first = previous
    return first


def _follows_subject(parse: RawParse, adverb: int, comma: int) -> bool:
    head = parse.heads[adverb]
    return head > adverb and any(
        parse.deps[child].startswith("nsubj") and parse.extents[child][1] >= comma and child < adverb
        for child in parse.children[head]
    )
