""" "Lee managed to leave": leaving would take effort. "Lee forgot to leave": she was supposed to."""

from spacy_presup.finder.statements.clause import Subject, join, sentence
from spacy_presup.finder.statements.reader import COMPLEMENTS, ClauseReader
from spacy_presup.finder.statements.verb_groups import is_past
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list
from spacy_satire.nrg.people.lexicon import ORGANISATION_NOUNS

from .trigger import WH_TAGS, Trigger, first_word, gerund_after, infinitive_after, is_about_nobody, verb_at

_VERBS = read_word_list(__file__, "implicatives.txt")  # a verb's complement, and what it takes for granted
_OF_THE_ACT = {
    "effort": "it would take effort for {} to {}",
    "courage": "it would take courage for {} to {}",
    "pride": "it would be beneath {} to {}",
    "chance": "there was no plan for {} to {}",
}
_OF_THE_SUBJECT = {
    "attempt": "expected to",
    "duty": "supposed to",
    "request": "asked to",
    "demand": "asked or expected to",
    "risk": "in a position to",
    "temptation": "tempted or pressed to",
}

# These tell why or for how long someone declined, and are no part of what was asked.
_OF_THE_TRIGGER = ("without", "until", "because", "despite")
_ACTORS = ("PERSON", "ORG", "GPE", "NORP")

WORDS = verb_forms(_VERBS)


def find(reader: ClauseReader, i: int) -> Trigger | None:
    parse = reader.parse
    lemma = verb_at(parse, i)
    if lemma not in _VERBS or parse.child(i, ("auxpass",)) is not None:
        return None
    form, meaning = _VERBS[lemma]
    content = _complement(parse, i, form)
    if content is None or _has_lost_its_object(parse, i, content):
        return None
    is_refusal = meaning in ("request", "demand")
    reasons = [j for j in parse.children[content] if is_refusal and j > content and parse.lower[j] in _OF_THE_TRIGGER]
    clause = reader.read(content, omit=reasons, timeless=True)
    if clause is None or is_about_nobody(parse, clause) or clause.subject.text.lower().startswith(("whose", "those")):
        return None
    if meaning == "demand" and parse.tags[i] == "VBP" and clause.subject.text in ("I", "we", "We"):
        return None  # "I refuse to lose" is a vow
    if meaning in _OF_THE_ACT:
        is_idiom = (lemma, clause.verb) == ("venture", "say") or (lemma == "happen" and clause.is_state)
        if is_idiom or clause.subject.text == "there":
            return None
        statement = _OF_THE_ACT[meaning].format(clause.subject.as_object, clause.infinitive)
    else:
        clause = clause.affirmed().but(negation=clause.negation, is_past=_is_over(parse, i))
        expectation = clause.with_verb("be", f"{_OF_THE_SUBJECT[meaning]} {clause.infinitive}")
        is_attempt = meaning == "attempt" and _can_try(reader, clause.subject)
        statement = join(clause.with_verb("attempt", "or"), expectation.predicate) if is_attempt else str(expectation)
    return Trigger((i, i + 1), "implicative", i, content, sentence(statement))


def _has_lost_its_object(parse: Parse, i: int, content: int) -> bool:
    """ "What they failed to achieve", "a topic that he avoids speaking about", "failed to admit or regret it"."""
    if any(j > content and parse.deps[j] in COMPLEMENTS for j in parse.children[content]):
        return False
    subject, opening = parse.child(i, ("nsubj",)), first_word(parse, i)
    is_relative = parse.deps[i] == "relcl" or parse.lower[opening] == "what"
    has_gap = is_relative and subject is not None and parse.tags[subject] not in WH_TAGS
    return has_gap or parse.neighbour_word(content, 1) in ("and", "or")


def _can_try(reader: ClauseReader, subject: Subject) -> bool:
    """A plan that failed to work did not attempt to."""
    parse, head = reader.parse, subject.head
    if head is None or head in reader.names.entity_at or parse.ents[head] in _ACTORS:
        return True
    is_one_that_acts = parse.lower[head] in ORGANISATION_NOUNS or parse.tags[head] in ("PRP", "NNP", "NNPS")
    return is_one_that_acts and parse.lower[head] != "it"


def _is_over(parse: Parse, i: int) -> bool:
    """ "If she failed to" is not past, and "by failing to" mostly is."""
    if parse.tags[i] == "VBD" and parse.lower[first_word(parse, i)] == "if":
        return False
    return is_past(parse, i) or parse.tags[i] == "VBN" or parse.deps[i] == "pcomp"


def _complement(parse: Parse, i: int, form: str) -> int | None:
    if form == "gerund":
        return gerund_after(parse, i)
    if form != "to":
        return gerund_after(parse, i + 1) if parse.lower[i + 1 : i + 2] == [form] else None
    is_bare = parse.lower[i].startswith("dare") and parse.tags[i + 1 : i + 2] == ["VB"]
    return i + 1 if is_bare and parse.lower[i + 1] != "say" else infinitive_after(parse, i)
