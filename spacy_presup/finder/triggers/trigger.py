"""What every class of trigger gives, and the tests of a clause that several of them make."""

from typing import NamedTuple

from spacy_presup.finder import lexicon
from spacy_presup.finder.statements.clause import Clause
from spacy_presup.finder.statements.inflection import lemma_of
from spacy_presup.finder.statements.verb_groups import SUBJECTS
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

WH_TAGS = ("WP", "WRB", "WDT", "WP$")


class Trigger(NamedTuple):
    span: Range
    kind: str
    governor: int  # the head of the clause that it is in
    content: int  # the head of the words that say what is taken for granted
    statement: str


def verb_at(parse: Parse, i: int) -> str | None:
    """Its lemma, if it is a clause's main verb."""
    is_verb = parse.tags[i].startswith("VB") and parse.deps[i] not in ("amod", "compound", "aux", "auxpass", "pobj")
    return lemma_of(parse.lower[i], parse.tags[i]) if is_verb else None


def predicate_above(parse: Parse, i: int) -> int:
    return next((j for j in (i, *parse.ancestors(i)) if parse.tags[j].startswith("VB")), parse.roots[i])


def first_word(parse: Parse, head: int) -> int:
    return parse.subtrees[head][0]


def infinitive_after(parse: Parse, i: int) -> int | None:
    """ "Leave" in "failed to leave", with an adverb or two on either side of "to"."""
    following = [j for j in range(i + 1, min(i + 7, len(parse))) if not _is_passed_over(parse, j)][:2]
    if len(following) < 2 or parse.lower[following[0]] != "to" or not parse.tags[following[1]].startswith("VB"):
        return None
    return _main_verb(parse, following[1])


def gerund_after(parse: Parse, i: int) -> int | None:
    following = next((j for j in range(i + 1, min(i + 4, len(parse))) if not _is_passed_over(parse, j)), None)
    if following is None or parse.tags[following] != "VBG" or parse.deps[following] in ("amod", "compound"):
        return None
    return _main_verb(parse, following)


def _is_passed_over(parse: Parse, i: int) -> bool:
    return parse.tags[i] == "RB" or parse.words[i].isspace() or parse.words[i] in '"“'


def _main_verb(parse: Parse, i: int) -> int:
    return parse.heads[i] if parse.deps[i] in ("aux", "auxpass") and parse.heads[i] > i else i


def is_about_nobody(parse: Parse, clause: Clause) -> bool:
    """ "Nobody has stopped smoking" does not say who smoked."""
    head = clause.subject.head
    if head is None:
        return False
    words = {parse.lower[i] for i in (head, *parse.children[head]) if i == head or parse.deps[i] in ("det", "amod")}
    is_some = "few" in words and not words.isdisjoint(("a", "the", "these", "those"))
    return not is_some and not words.isdisjoint(lexicon.NOBODY)


def has_condition(parse: Parse, verb: int) -> bool:
    """Whether it depends on an "if" or a "when" that a statement would lose."""
    for child in parse.children[verb]:
        start = first_word(parse, child)
        is_set_off = child < verb or parse.neighbour_word(start, -1) in (",", "—", "--", "–")
        if parse.deps[child] in ("advcl", "prep") and is_set_off:
            opening = parse.lower[start : start + 2]
            if not lexicon.CONDITIONS.isdisjoint(opening):
                return True
    return False


def has_own_subject(parse: Parse, verb: int) -> bool:
    return parse.child(verb, SUBJECTS) is not None
