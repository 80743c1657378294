"""Tells the uses of too, again, also, still and yet that presuppose from those that do not."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

from spacy_satire.core.keys import is_one_of

KINDS = {
    "again": "repetition",
    "also": "addition",
    "still": "continuation",
    "too": "addition",
    "yet": "expectation",
}
ADVERBS = tuple(KINDS)
ADVERB_HASHES = np.array([get_string_id(adverb) for adverb in ADVERBS], dtype=np.uint64)

_CLAUSE_EDGES = frozenset(["", *'.,;:?!()[]"“”—–…', "-", "--", "..."])
_POSTURES = frozenset(
    """stand stands stood standing sit sits sat sitting lie lies lay lying hold holds held holding keep keeps
    kept keeping stay stays stayed staying""".split()
)
_DEGREE_WORDS = frozenset("many much few little often far long late soon big close early fast hard well".split())
_NEGATIVES = frozenset("not n't n’t no never none nothing nobody neither nor without whether if".split())
_AUXILIARIES = frozenset(
    """am is are was were be been has have had having 's ’s 've ’ve 're ’re may might could can will would
    do does did""".split()
)


class Use(NamedTuple):
    adverb: Token
    governor: Token
    presupposes: bool


def find_uses(doc: Doc) -> list[Use]:
    """Every occurrence of the five words, in order."""
    adverbs = [doc[i] for i in np.flatnonzero(is_one_of(doc.to_array("LOWER"), ADVERB_HASHES)).tolist()]
    return [Use(adverb, governor_of(adverb), _presupposes(adverb)) for adverb in adverbs]


def governor_of(adverb: Token) -> Token:
    """The word whose event or state is presupposed: the adverb's head, or the verb that its head only serves."""
    governor = adverb.head
    if adverb.lower_ == "yet" and word_at(adverb, 1) == "to":  # "has yet to reply"
        following = adverb.doc[adverb.i + 2 : adverb.i + 6]
        verbs = (t for t in following if t.tag_.startswith("VB") and t.dep_ not in ("aux", "auxpass"))
        return next(verbs, governor)
    while governor.head != governor and (
        governor.dep_ in ("aux", "auxpass", "neg", "cc", "preconj", "advmod", "det", "prep", "mark", "punct")
        or (governor.tag_ == "JJ" and governor.dep_ in ("acomp", "oprd", "ccomp"))  # "make it great again"
        or (governor.tag_ == "PRP" and governor.dep_.startswith("nsubj"))
    ):
        governor = governor.head
    return governor


def neighbour(token: Token, step: int) -> Token | None:
    """The token `step` places away within the paragraph, passing over white space."""
    doc, direction = token.doc, 1 if step > 0 else -1
    for i in range(token.i + direction, len(doc) if step > 0 else -1, direction):
        if not doc[i].is_space:
            step -= direction
            if not step:
                return doc[i]
        elif doc[i].text.count("\n") > 1:
            break
    return None


def word_at(token: Token, step: int) -> str:
    other = neighbour(token, step)
    return "" if other is None else other.lower_


def _tag_at(token: Token, step: int) -> str:
    other = neighbour(token, step)
    return "" if other is None else other.tag_


def _presupposes(adverb: Token) -> bool:
    before, after = word_at(adverb, -1), word_at(adverb, 1)
    is_hyphenated = (after == "-" and not adverb.whitespace_) or (before == "-" and not adverb.nbor(-1).whitespace_)
    if is_hyphenated:  # "born-again", "also-ran"; but "still-unsolved", "yet-to-be-named"
        return adverb.lower_ in ("still", "yet") and after == "-" and word_at(adverb, 2) not in ("life", "born")
    return _TESTS[adverb.lower_](adverb, before, after)


def _again(adverb: Token, before: str, after: str) -> bool:
    two_before = word_at(adverb, -2)
    is_idiom = (
        (before == "and" and two_before in ("again", "time", "now"))
        or (before in ("over", "time") and two_before == "and")
        or (after == "and" and word_at(adverb, 2) == "again")
        or before == "born"
    )
    # "Then again, he may not", against "and then again in May"
    opens_clause = two_before in _CLAUSE_EDGES or two_before in ("but", "and")
    is_connective = before == "then" and opens_clause and _tag_at(adverb, 1) not in ("IN", "CD", ".")
    return not (is_idiom or is_connective)


def _too(adverb: Token, before: str, after: str) -> bool:
    following = neighbour(adverb, 1)
    if before == "me" and (word_at(adverb, -2) in ("#", "the") or adverb.is_title):  # the movement's name
        return False
    if following is None or after in _CLAUSE_EDGES:
        opens_quote = after in ('"', "“") and bool(adverb.whitespace_)
        return not opens_quote and (after, word_at(adverb, 2)) != (",", "too")
    if after in _DEGREE_WORDS or before in ("way", "far", "all", "much", "bit", "little", "none", "only"):
        return False
    if following.tag_.startswith(("VBN", "VBG", "VBD", "NN", "RB")):  # "too tired", against "he too left"
        follows_subject = _tag_at(adverb, -1).startswith(("PRP", "NN")) or before in (
            ",",
            "this",
            "these",
            "here",
        )
        return follows_subject and not (following.tag_ == "RB" and adverb.head == following)
    return not following.tag_.startswith("JJ")


def _still(adverb: Token, before: str, after: str) -> bool:
    is_motionless = (before in _POSTURES and adverb.head.i < adverb.i) or before in (
        "perfectly",
        "very",
        "stock",
    )
    is_picture = after in ("life", "photo", "photos", "photograph", "photographs", "image", "images", "frame")
    is_noun = before in ("a", "the") and (after in _CLAUSE_EDGES or _tag_at(adverb, 1) in ("IN", "NN", "NNS"))
    # A connective, like "even so"
    opens_clause = before in _CLAUSE_EDGES or (before in ("but", "and") and word_at(adverb, -2) in _CLAUSE_EDGES)
    precedes_subject = _tag_at(adverb, 1).startswith(("PRP", "DT", "NN", "EX")) and after not in (
        "no",
        "nothing",
    )
    is_connective = opens_clause and (after == "," or (adverb.is_title and precedes_subject))
    # "still more", "higher still"
    is_even = before in ("better", "worse") or (after in _CLAUSE_EDGES and _tag_at(adverb, -1) in ("JJR", "RBR"))
    is_even |= after in ("more", "others", "further") and not adverb.head.tag_.startswith("VB")
    return not (is_motionless or is_picture or is_noun or is_connective or is_even)


def _yet(adverb: Token, before: str, after: str) -> bool:
    if after in ("again", "another", "more"):  # it only stresses them
        return False
    if before in _NEGATIVES or before in _AUXILIARIES or before in ("as", "just", "quite"):
        return True
    if before == "of" and word_at(adverb, -2) == "as":
        return True
    is_pending = after == "to" and _tag_at(adverb, 2) == "VB"
    if before in _CLAUSE_EDGES or before in ("and", "but", "better", "worse"):  # mostly the conjunction
        return (is_pending and not adverb.is_title) or (after in (".", "?") and before != "and")
    for distance, token in enumerate(reversed(adverb.doc[max(0, adverb.i - 25) : adverb.i])):
        if token.lower_ in _NEGATIVES:
            joins_two = adverb.dep_ == "cc" or (distance > 3 and _tag_at(adverb, 1).startswith(("VB", "JJ")))
            return not joins_two or after in _CLAUSE_EDGES or _tag_at(adverb, 1) in ("IN", "CC")
        if token.tag_ in ("JJS", "RBS") and not (is_pending and distance > 3):  # "the best yet" means "so far"
            return False
        if token.text in ".;?!":
            break
    return is_pending or after in (".", "?", "!") or (adverb.dep_ == "advmod" and _tag_at(adverb, -1) == "PRP")


_TESTS: dict[str, Callable[[Token, str, str], bool]] = {
    "again": _again,
    "also": lambda adverb, before, after: True,
    "still": _still,
    "too": _too,
    "yet": _yet,
}
