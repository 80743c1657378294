"""Tells the uses of too, again, also, still and yet that presuppose from those that do not."""

from collections.abc import Callable
from typing import NamedTuple

from spacy_satire.core.parse import Parse, RawParse

from . import lexicon
from .neighbours import Neighbours

KINDS = {
    "again": "repetition",
    "also": "addition",
    "still": "continuation",
    "too": "addition",
    "yet": "expectation",
}
ADVERBS = tuple(KINDS)

_CLAUSE_EDGES = frozenset(["", *'.,;:?!()[]"“”—–…', "-", "--", "..."])
_FUNCTIONAL = frozenset(["aux", "auxpass", "neg", "cc", "preconj", "advmod", "det", "prep", "mark", "punct"])
_MAX_NEGATION_DISTANCE = 25  # tokens before "yet"


class Use(NamedTuple):
    word: str  # in lower case
    adverb: int  # a token of the parse, as is the next
    governor: int
    presupposes: bool


def find_uses(parse: Parse) -> list[Use]:
    """Every occurrence of the five words, in order."""
    return [
        Use(word, i, _governor(parse.raw, i), _presupposes(parse.raw, i))
        for i, word in enumerate(parse.lower)
        if word in KINDS
    ]


def _governor(parse: RawParse, adverb: int) -> int:
    """The word whose event or state is presupposed: the adverb's head, or the verb that its head only serves."""
    tags, deps, governor = parse.tags, parse.deps, parse.heads[adverb]
    if parse.words[adverb].lower() == "yet" and Neighbours(parse, adverb).word(1) == "to":  # "has yet to reply"
        following = range(adverb + 2, min(adverb + 6, len(parse)))
        return next((i for i in following if tags[i].startswith("VB") and deps[i] not in ("aux", "auxpass")), governor)
    while parse.heads[governor] != governor and (
        deps[governor] in _FUNCTIONAL
        or (tags[governor] == "JJ" and deps[governor] in ("acomp", "oprd", "ccomp"))  # "make it great again"
        or (tags[governor] == "PRP" and deps[governor].startswith("nsubj"))
    ):
        governor = parse.heads[governor]
    return governor


def _presupposes(parse: RawParse, adverb: int) -> bool:
    near, word, has_space = Neighbours(parse, adverb), parse.words[adverb].lower(), parse.columns.spacy
    before, after = near.word(-1), near.word(1)
    is_hyphenated = (after == "-" and not has_space[adverb]) or (before == "-" and not has_space[adverb - 1])
    if is_hyphenated:  # "born-again", "also-ran"; but "still-unsolved", "yet-to-be-named"
        return word in ("still", "yet") and after == "-" and near.word(2) not in ("life", "born")
    return _TESTS[word](near, before, after)


def _again(near: Neighbours, before: str, after: str) -> bool:
    two_before = near.word(-2)
    is_idiom = (
        (before == "and" and two_before in ("again", "time", "now"))
        or (before in ("over", "time") and two_before == "and")
        or (after == "and" and near.word(2) == "again")
        or before == "born"
    )
    # "Then again, he may not", against "and then again in May"
    opens_clause = two_before in _CLAUSE_EDGES or two_before in ("but", "and")
    is_connective = before == "then" and opens_clause and near.tag(1) not in ("IN", "CD", ".")
    return not (is_idiom or is_connective)


def _too(near: Neighbours, before: str, after: str) -> bool:
    parse, adverb = near
    if before == "me" and (near.word(-2) in ("#", "the") or parse.words[adverb].istitle()):  # the movement's name
        return False
    if after in _CLAUSE_EDGES:
        opens_quote = after in ('"', "“") and bool(parse.columns.spacy[adverb])
        return not opens_quote and (after, near.word(2)) != (",", "too")
    if after in lexicon.DEGREE_WORDS or before in lexicon.EXCESS_WORDS:
        return False
    if near.tag(1).startswith(("VBN", "VBG", "VBD", "NN", "RB")):  # "too tired", against "he too left"
        follows_subject = near.tag(-1).startswith(("PRP", "NN")) or before in (",", "this", "these", "here")
        return follows_subject and not (near.tag(1) == "RB" and parse.heads[adverb] == near.token(1))
    return not near.tag(1).startswith("JJ")


def _still(near: Neighbours, before: str, after: str) -> bool:
    parse, adverb = near
    head = parse.heads[adverb]
    is_motionless = (before in lexicon.POSTURES and head < adverb) or before in ("perfectly", "very", "stock")
    is_noun = before in ("a", "the") and (after in _CLAUSE_EDGES or near.tag(1) in ("IN", "NN", "NNS"))
    # A connective, like "even so"
    opens_clause = before in _CLAUSE_EDGES or (before in ("but", "and") and near.word(-2) in _CLAUSE_EDGES)
    precedes_subject = near.tag(1).startswith(("PRP", "DT", "NN", "EX")) and after not in ("no", "nothing")
    is_connective = opens_clause and (after == "," or (parse.words[adverb].istitle() and precedes_subject))
    # "still more", "higher still"
    is_even = before in ("better", "worse") or (after in _CLAUSE_EDGES and near.tag(-1) in ("JJR", "RBR"))
    is_even |= after in ("more", "others", "further") and not parse.tags[head].startswith("VB")
    return not (is_motionless or after in lexicon.PICTURES or is_noun or is_connective or is_even)


def _yet(near: Neighbours, before: str, after: str) -> bool:
    parse, adverb = near
    if after in ("again", "another", "more"):  # it only stresses them
        return False
    if before in lexicon.NEGATIVES or before in lexicon.AUXILIARIES or before in ("as", "just", "quite"):
        return True
    if before == "of" and near.word(-2) == "as":
        return True
    is_pending = after == "to" and near.tag(2) == "VB"
    if before in _CLAUSE_EDGES or before in ("and", "but", "better", "worse"):  # mostly the conjunction
        return (is_pending and not parse.words[adverb].istitle()) or (after in (".", "?") and before != "and")
    for distance, i in enumerate(reversed(range(max(0, adverb - _MAX_NEGATION_DISTANCE), adverb))):
        if parse.words[i].lower() in lexicon.NEGATIVES:
            joins_two = parse.deps[adverb] == "cc" or (distance > 3 and near.tag(1).startswith(("VB", "JJ")))
            return not joins_two or after in _CLAUSE_EDGES or near.tag(1) in ("IN", "CC")
        if parse.tags[i] in ("JJS", "RBS") and not (is_pending and distance > 3):  # "the best yet" means "so far"
            return False
        if parse.words[i] in ".;?!":
            break
    return is_pending or after in (".", "?", "!") or (parse.deps[adverb] == "advmod" and near.tag(-1) == "PRP")


_TESTS: dict[str, Callable[[Neighbours, str, str], bool]] = {
    "again": _again,
    "also": lambda near, before, after: True,
    "still": _still,
    "too": _too,
    "yet": _yet,
}
