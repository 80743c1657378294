"""What too, again, also, still and yet take for granted. adverb_uses.py decides which of their uses do."""

import re
from collections.abc import Callable

from spacy_presup.finder import lexicon
from spacy_presup.finder.adverb_uses import KINDS, Use
from spacy_presup.finder.statements.clause import Clause, Subject, join, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, is_finite
from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .trigger import Trigger, is_about_nobody, predicate_above

# Where no clause can be read, as in a fragment, the statement quotes the words.
_OF_A_FRAGMENT = {
    "addition": 'Something else is the case, besides what "{}" says.',
    "continuation": 'What "{}" describes was so before.',
    "expectation": 'What "{}" leaves open is expected to come about.',
    "repetition": 'What "{}" describes has happened before.',
}
_NOT_ONLY = re.compile(r"(.*)\bnot (?:only|just|merely) (.+?),? but ")
_RECENT = 80  # tokens
_MAX_QUOTED = 20  # tokens on either side of the adverb


def find(reader: ClauseReader, use: Use, words: Range) -> Trigger:
    """`words` are those of its clause."""
    kind, parse = KINDS[use.word], reader.parse
    verb = predicate_above(parse, use.governor)
    is_set_off = "," in parse.words[min(verb, use.adverb) : max(verb, use.adverb) - 1]
    statement = _STATEMENTS[kind](reader, use if is_set_off else use._replace(governor=verb))
    if statement is None:
        start, end = max(words[0], use.adverb - _MAX_QUOTED), min(words[1], use.adverb + _MAX_QUOTED)
        statement = _OF_A_FRAGMENT[kind].format(" ".join(parse.text[slice(*parse.offsets.chars(start, end))].split()))
    return Trigger((use.adverb, use.adverb + 1), kind, use.governor, use.governor, statement)


def _read(reader: ClauseReader, use: Use, timeless: bool = True) -> Clause | None:
    parse, verb = reader.parse, use.governor
    head = parse.heads[use.adverb]
    if parse.tags[head] == "JJ" and (holder := parse.child(head, ("nsubj",))) is not None:  # "make it great again"
        subject = reader.subject(holder)
        return subject and Clause(subject, "be", parse.lower[head])
    end = use.adverb if use.adverb > verb + 1 else None
    omit = [use.adverb] if use.adverb not in parse.ancestors(verb) else []
    return reader.read(verb, omit=omit, timeless=timeless, end=end)


def _repetition(reader: ClauseReader, use: Use) -> str | None:
    parse = reader.parse
    is_connective = use.adverb < use.governor and parse.neighbour_word(use.adverb, 1) == ","
    if is_connective and parse.neighbour_word(use.adverb, -1) != "once":  # "Again, we have no plans."
        clause = _read(reader, use, timeless=False)
        return clause and sentence("it has been said before that", clause)
    clause = _read(reader, use)
    if clause is None or is_about_nobody(parse, clause):
        return None
    return clause.affirmed().done().said_of_before()


def _continuation(reader: ClauseReader, use: Use) -> str | None:
    parse, clause = reader.parse, _read(reader, use)
    if clause is None:
        return None
    if _is_concessive(reader, use, clause):
        whole = _read(reader, use, timeless=False)
        return whole and sentence("it might not be expected that", whole)
    if parse.neighbour_word(use.adverb, -1) in ("not", "n't"):
        clause = clause.affirmed()
    if clause.modal in ("can", "could") or clause.is_perfect or clause.is_progressive:
        return clause.backshifted().said_of_before()
    if clause.modal == "must":
        return clause.with_verb("have", f"to {clause.infinitive}").backshifted().said_of_before()
    return clause.simple(is_past=True).said_of_before()


def _is_concessive(reader: ClauseReader, use: Use, clause: Clause) -> bool:
    """ "He still won" means that he won all the same."""
    lasts = clause.is_state or clause.is_progressive or clause.is_passive or clause.negation
    is_one_act = not lasts and (clause.is_past or clause.modal in ("will", "may", "might"))
    return is_finite(reader.parse, use.governor) and (
        is_one_act or (clause.modal in ("would", "should") and not clause.negation)
    )


def _expectation(reader: ClauseReader, use: Use) -> str | None:
    parse, clause = reader.parse, _read(reader, use)
    if clause is None:
        return None
    if parse.neighbour_word(use.adverb, -1) in ("may", "might", "could", "can", "will"):
        return sentence(clause.simple(is_past=False).but(is_perfect=True, negation="not"), "so far")
    if is_about_nobody(parse, clause):
        clause = clause.but(subject=_somebody(clause.subject))
    rest = clause.affirmed().rest
    clause = clause.but(negation="", rest=f"some {rest[3:]}" if rest.startswith("no ") else rest)
    return sentence(clause.with_verb("be", f"expected to {clause.infinitive}"), "at some point")


def _somebody(nobody: Subject) -> Subject:
    first, _, others = nobody.text.partition(" ")
    instead = {"nothing": "something", "nobody": "somebody", "anyone": "someone", "anything": "something"}
    instead["neither"] = "either"
    text = join(instead.get(first.lower(), "some"), others).replace("some one", "someone").replace(" nor ", " or ")
    return nobody._replace(text=text)


def _addition(reader: ClauseReader, use: Use) -> str | None:
    """What is added may be the subject or what is said of it. Where the words do not show which, neither is claimed."""
    parse, verb, clause = reader.parse, use.governor, _read(reader, use, timeless=False)
    if clause is None:
        return _another_act(reader, use)
    subject = clause.subject
    if clause.is_passive and clause.verb in ("know", "call") and not clause.rest.startswith(("to ", "for ", "on ")):
        return sentence(clause.with_verb("have", "another name"))
    if first_part := _NOT_ONLY.match(clause.rest):
        return sentence(clause.but(rest=first_part[1] + first_part[2]))
    if _is_subject_added(reader, use, clause):
        others = "someone" if subject.head in reader.names.entity_at else "someone or something"
        return sentence(clause.but(subject=Subject(f"{others} other than {subject.as_object}")))
    is_speech = parse.lower[verb] in speech_verbs.NEUTRAL and not (clause.is_passive or clause.negation)
    if is_speech and not is_about_nobody(parse, clause):
        return sentence(clause.but(verb="say", rest="something else", adverbs=""))
    if subject.text == "there" and clause.verb == "be" and not clause.negation:
        return sentence(clause.but(subject=Subject("there"), adverbs="", rest=f"something else besides {clause.rest}"))
    if not _is_known(reader, use, subject):
        return sentence("something else is the case, besides the fact that", clause)
    if clause.is_passive and not clause.negation and parse.child(verb, ("agent",)) and " by " in f" {clause.rest}":
        rest = f" {clause.rest}".replace(" by ", " by someone or something else besides ", 1)
        return sentence(clause.but(rest=rest.strip()))
    if _takes_a_thing(parse, verb, clause):
        return sentence(clause.but(adverbs="", rest=f"something else besides {clause.rest}"))
    if clause.is_state or clause.is_passive or clause.negation or not is_finite(parse, verb):
        return sentence(f"something else is true of {subject.as_object}, besides", clause.gerund)
    return sentence(clause.but(verb="do", adverbs="", rest=f"something else besides {clause.gerund}"))


def _another_act(reader: ClauseReader, use: Use) -> str | None:
    """For "Lee also claims that ...", where what follows cannot be read."""
    parse, verb = reader.parse, use.governor
    if parse.child(verb, ("ccomp",)) is None:
        return None
    following = [i for i in parse.children[verb] if i > verb]
    clause = reader.read(verb, omit=[use.adverb, *following], instead={verb: ""})
    if clause is None or clause.verb == "be" or clause.is_passive or clause.negation:
        return None
    return sentence(clause.but(adverbs="", rest="something else"))


def _takes_a_thing(parse: Parse, verb: int, clause: Clause) -> bool:
    """ "She is also a pilot", "we also need schools": something else can stand in that place."""
    thing = parse.child(verb, ("attr", "dobj"))
    if thing is None or not clause.is_state or clause.is_passive or clause.negation:
        return False
    return parse.words[parse.subtrees[thing][0]] == clause.rest.partition(" ")[0]


def _is_subject_added(reader: ClauseReader, use: Use, clause: Clause) -> bool:
    """ "She, too, left", "Lee was also there"."""
    parse, head = reader.parse, clause.subject.head
    if head is None or parse.deps[head] == "expl" or is_about_nobody(parse, clause):
        return False
    first_verb = [*auxiliaries(parse, use.governor), use.governor][0]
    if use.word == "too" and head < use.adverb < first_verb:
        return True
    if _is_known(reader, use, clause.subject) or parse.lower[use.governor] in speech_verbs.NEUTRAL:
        return False
    is_echo = clause.verb not in lexicon.LIGHT_VERBS and _was_just_used(parse, use.governor)
    is_other = clause.subject.text.lower().startswith(("other ", "others", "another "))
    is_brief = parse.tags[head] in ("NNP", "NNS") and len(clause.rest.split()) < 3 and clause.verb != "be"
    return is_echo or is_other or is_brief


def _was_just_used(parse: Parse, i: int) -> bool:
    return parse.lower[i] in parse.lower[max(0, i - _RECENT) : i]


def _is_known(reader: ClauseReader, use: Use, subject: Subject) -> bool:
    """Whether the text was speaking of the subject just now."""
    parse, head = reader.parse, subject.head
    if head is None or parse.deps[head] == "expl" or parse.lower[head] in lexicon.NOBODY:
        return False
    is_dummy = parse.lower[head] == "it" and parse.lower[use.governor] in ("is", "was", "'s", "be", "seems")
    if parse.tags[head] == "PRP" or parse.heads[head] != use.governor:
        return not is_dummy
    determiner = parse.lower[parse.subtrees[head][0]]
    is_definite = parse.tags[head] == "NN" and determiner in ("the", "this", "that", "his", "her", "its", "our", "my")
    return is_definite or _was_just_used(parse, head)


_STATEMENTS: dict[str, Callable[[ClauseReader, Use], str | None]] = {
    "addition": _addition,
    "continuation": _continuation,
    "expectation": _expectation,
    "repetition": _repetition,
}
