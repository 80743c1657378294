""" "Lee rebuilt the wall": it had been built before."""

from spacy_presup.finder import lexicon
from spacy_presup.finder.statements.clause import Clause, Subject, join
from spacy_presup.finder.statements.inflection import inflect, lemma_of
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import SUBJECTS, find_subject, is_past, read_verb_group
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list

from .trigger import Trigger, is_about_nobody

_VERBS = read_word_list(__file__, "re_verbs.txt")  # by what follows the "re"
_STEMS = {f"re{inflect(stem, tag)}": stem for stem in _VERBS for tag in ("VBD", "VBN")}
_STEMS |= {f"re{form}": stem for stem in _VERBS for form in verb_forms([stem])}
_EARLIER_STATES = {"existed": ("exist", ""), "opened": ("be", "open"), "changed": ("be", "different")}
_NOT_VERBS = ("amod", "compound", "pobj", "nsubj", "dobj", "nmod")

WORDS = frozenset([*_STEMS, "re"])


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    if parse.lower[i] != "re":
        verb, end, stem = i, i + 1, _STEMS[parse.lower[i]]
        if not parse.tags[i].startswith("VB"):
            return None
    elif (hyphenated := _hyphenated(parse, i)) is not None:
        (verb, stem), end = hyphenated, i + 3
    else:
        return None
    if parse.deps[verb] in _NOT_VERBS or parse.lower[verb] == "recurring":
        return None
    pattern, *other_verb = _VERBS.get(stem) or ["object"]
    clause = _earlier(reader, verb, range(i, end), pattern, other_verb[0] if other_verb else stem)
    if clause is None or is_about_nobody(parse, clause):
        return None
    return Trigger((i, end), "repetition", verb, verb, clause.said_of_before())


def _hyphenated(parse: Parse, i: int) -> tuple[int, str] | None:
    """The parser makes any of the three tokens of "re-elect" the verb."""
    if parse.words[i + 1 : i + 2] != ["-"] or i + 2 >= len(parse) or not parse.tags[i + 2].startswith("VB"):
        return None
    stem = lemma_of(parse.lower[i + 2], parse.tags[i + 2])
    return None if stem is None else (i + 2, stem)


def _earlier(reader: ClauseReader, verb: int, tokens: range, pattern: str, stem: str) -> Clause | None:
    """re_verbs.txt explains the patterns."""
    parse = reader.parse
    is_passive = read_verb_group(parse, verb)["is_passive"]
    thing = next((noun for i in tokens if (noun := parse.child(i, ("dobj",))) is not None and noun > verb), None)
    if pattern in ("subject", "owner") and not is_passive:
        clause = reader.read(verb, omit=[i for i in tokens if parse.heads[i] == verb != i], timeless=True)
        if clause is not None and (thing is not None or pattern == "subject"):
            rest = _without_adjuncts(reader, verb, thing, clause)
            return clause.but(verb=stem, adverbs="", rest=rest).affirmed().done()
        return None
    own = next((noun for i in tokens if (noun := parse.child(i, SUBJECTS)) is not None), find_subject(parse, verb))
    head = own if thing is None else thing
    subject = None if head is None else reader.subject(head, verb)
    if head is None or subject is None or subject.text.endswith(("self", "selves")) or parse.deps[head] == "expl":
        return None
    if pattern == "existed" and parse.lower[head] in ("i", "we", "you"):
        return None
    if pattern == "existed" and (
        parse.ents[head] in ("GPE", "LOC", "ORG") or parse.lower[head] in lexicon.LASTING_THINGS
    ):
        return Clause(subject, "be", "in a better state", is_past=True)
    return _of_the_thing(subject, stem, pattern, is_acted_on=is_passive or thing is not None, past=is_past(parse, verb))


def _without_adjuncts(reader: ClauseReader, verb: int, thing: int | None, clause: Clause) -> str:
    """How and where it was done this time says nothing of the last time."""
    parse = reader.parse
    if thing is not None:
        return reader.text(reader.noun_phrase(thing)) or clause.rest
    is_needed = parse.neighbour_word(verb, 1) in ("that", "with", "to", "into") or parse.child(verb, ("ccomp",))
    return join(clause.rest if is_needed else "")


def _of_the_thing(subject: Subject, stem: str, pattern: str, is_acted_on: bool, past: bool) -> Clause | None:
    if pattern in _EARLIER_STATES:
        return Clause(subject, *_EARLIER_STATES[pattern], is_past=True)
    if not is_acted_on and pattern != "either":
        return None
    return Clause(subject, "hold" if stem == "have" else stem, is_passive=is_acted_on, is_past=past, is_perfect=True)
