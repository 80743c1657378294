"""What "also" and "too" take for granted.

What is added may be the subject or what is said of it. It is the subject only where the words show that.
"""

import re

from spacy_presup.finder import lexicon
from spacy_presup.finder.adverb_uses import Use
from spacy_presup.finder.statements.clause import Clause, Subject, sentence
from spacy_presup.finder.statements.reader import ClauseReader
from spacy_presup.finder.statements.verb_groups import auxiliaries, is_finite
from spacy_satire.core import speech_verbs
from spacy_satire.core.parse import Parse

from .trigger import is_about_nobody

BESIDES = "something else is the case, besides the fact that"

_NOT_ONLY = re.compile(r"(.*)\bnot (?:only|just|merely) (.+?)(?:,? but |$)")
_NOT_ONLY_ALONE = re.compile(r"\bnot (?:only|just|merely) ")
_LIMITERS = ("only", "just", "merely")
_WISHES = ("like", "want", "need", "have", "hope", "plan", "intend", "wish")
_DEFINITE = ("the", "this", "that", "his", "her", "its", "our", "my")
_RECENT, _EARLIER = 80, 1000  # tokens


def statement_of(reader: ClauseReader, use: Use, clause: Clause) -> str:
    parse, subject = reader.parse, clause.subject
    if clause.is_passive and clause.verb in ("know", "call") and not clause.rest.startswith(("to ", "for ", "on ")):
        return sentence(clause.with_verb("have", "another name"))
    if first_part := _NOT_ONLY.match(clause.rest):
        return sentence(clause.but(rest=first_part[1] + first_part[2]))
    if _is_subject_added(parse, use, clause):
        others = "someone" if subject.head in reader.names.entity_at else "someone or something"
        return sentence(clause.but(subject=Subject(f"{others} other than {subject.as_object}")))
    if clause.negation or is_about_nobody(parse, clause):
        return sentence(BESIDES, clause)
    if parse.lower[use.governor] in speech_verbs.NEUTRAL and not clause.is_passive:
        return sentence(clause.but(verb="say", rest="something else", adverbs=""))
    if subject.text == "there" and clause.verb == "be":
        return sentence(clause.but(subject=Subject("there"), adverbs="", rest=f"something else besides {clause.rest}"))
    if subject.text == "it" and (quality := parse.child(use.governor, ("acomp",))) is not None:
        if parse.neighbour_word(quality, 1) in ("that", "to"):  # "it is also possible that"
            return sentence(clause.but(subject=Subject("something else"), rest=parse.lower[quality]))
        return sentence(BESIDES, clause)
    if subject.head is None or subject.text == "there":
        return sentence(BESIDES, clause)
    other = _with_another_predicate(parse, use.governor, clause)
    return sentence(other or f"something else is true of {subject.as_object}, besides {clause.gerund}")


def first_of_two(reader: ClauseReader, adverb: int) -> str | None:
    """In "sang, but also danced", it is the singing that is taken for granted."""
    parse = reader.parse
    if adverb < 3 or parse.lower[adverb - 1 : adverb + 1] not in (["but", "also"], ["and", "also"], ["&", "also"]):
        return None
    verb = parse.heads[adverb - 1]
    if verb >= adverb or not parse.tags[verb].startswith("VB"):
        return None
    limiters = [i for i in parse.children[verb] if parse.lower[i] in _LIMITERS]
    clause = reader.read(verb, omit=[adverb, *limiters])
    if clause is None:
        return None
    return sentence(clause.but(negation="" if limiters else clause.negation, rest=_NOT_ONLY_ALONE.sub("", clause.rest)))


def opens_an_aside(parse: Parse, adverb: int) -> bool:
    """ "France, also a member", "the plan, also known as"."""
    noun, following = adverb - 2, parse.lower[adverb + 1 : adverb + 3]
    if noun < 0 or parse.words[adverb - 1] not in (",", "(", "--", "—") or not parse.tags[noun].startswith("NN"):
        return False
    return following == ["known", "as"] or following[:1] in (["a"], ["an"], ["called"])


def of_an_aside(reader: ClauseReader, adverb: int) -> str | None:
    parse, noun, following = reader.parse, adverb - 2, reader.parse.lower[adverb + 1 : adverb + 3]
    if not opens_an_aside(parse, adverb):
        return None
    name = reader.text(range(*parse.noun_phrase(noun)))
    if following[0] in ("known", "called"):
        return sentence("there is another name for", name)
    head = parse.heads[adverb + 1]
    tokens = reader.noun_phrase(head) if head > adverb and parse.deps[head] in ("appos", "attr", "npadvmod") else []
    description = reader.text([i for i in tokens if i > adverb])
    return sentence("someone or something other than", name, "is", description) if description else None


def another_act(reader: ClauseReader, use: Use) -> str | None:
    """For "Lee also claims that ...", where what follows cannot be read."""
    parse, verb = reader.parse, use.governor
    if parse.child(verb, ("ccomp",)) is None:
        return None
    following = [i for i in parse.children[verb] if i > verb]
    clause = reader.read(verb, omit=[use.adverb, *following], instead={verb: ""})
    if clause is None or clause.verb == "be" or clause.is_passive or clause.negation:
        return None
    return sentence(clause.but(adverbs="", rest="something else"))


def _with_another_predicate(parse: Parse, verb: int, clause: Clause) -> Clause | None:
    if clause.is_passive:
        if parse.child(verb, ("agent",)) is not None and " by " in f" {clause.rest}":
            rest = f" {clause.rest}".replace(" by ", " by someone or something else besides ", 1)
            return clause.but(rest=rest.strip())
        link, _, what = clause.rest.partition(" ")
        return clause.but(rest=f"{link} something else besides {what}") if link in ("with", "of", "for", "as") else None
    if clause.verb in _WISHES and clause.rest.startswith("to ") and not clause.rest.startswith("to be "):
        return clause.but(adverbs="", rest=f"to do something else, and not only {clause.rest}")
    if clause.is_state:  # "she is also a pilot", "we also need schools"
        thing = parse.child(verb, ("attr", "dobj"))
        comes_first = thing is not None and parse.words[parse.subtrees[thing][0]] == clause.rest.partition(" ")[0]
        return clause.but(adverbs="", rest=f"something else besides {clause.rest}") if comes_first else None
    if not is_finite(parse, verb):
        return clause.with_verb("be", f"to do something else besides {clause.gerund}")
    return clause.but(verb="do", adverbs="", rest=f"something else besides {clause.gerund}")


def _is_subject_added(parse: Parse, use: Use, clause: Clause) -> bool:
    """ "She, too, left", or "Lee also left" where Lee is new or leaving is not."""
    head = clause.subject.head
    if head is None or parse.deps[head] == "expl" or is_about_nobody(parse, clause):
        return False
    first_verb = [*auxiliaries(parse, use.governor), use.governor][0]
    if use.word == "too" and head < use.adverb < first_verb:
        return True
    if parse.lower[use.governor] in speech_verbs.NEUTRAL:
        return False
    is_echo = clause.verb not in lexicon.LIGHT_VERBS and was_just_used(parse, use.governor)
    is_fresh = parse.heads[head] == use.governor and parse.tags[head][:2] == "NN" and not was_just_used(parse, head)
    if use.word == "too" and is_fresh and (is_echo or parse.child(use.governor, ("prep",)) is None):
        return True  # "Voters have a duty too", but not "the split shows in polling too"
    if _is_known(parse, use, clause.subject):
        return False
    is_other = clause.subject.text.lower().startswith(("other ", "others", "another "))
    is_newcomer = parse.ents[head] == "PERSON" and parse.lower[head] not in parse.lower[max(0, head - _EARLIER) : head]
    return is_echo or is_other or is_newcomer


def _is_known(parse: Parse, use: Use, subject: Subject) -> bool:
    """Whether the text was speaking of the subject just now."""
    head = subject.head
    if head is None or parse.deps[head] == "expl" or parse.lower[head] in lexicon.NOBODY:
        return False
    is_dummy = parse.lower[head] == "it" and parse.neighbour_word(use.adverb, 1) in ("time", "seems", "appears")
    if parse.tags[head] == "PRP" or parse.heads[head] != use.governor:
        return not is_dummy
    is_definite = parse.tags[head] == "NN" and parse.lower[parse.subtrees[head][0]] in _DEFINITE
    return is_definite or was_just_used(parse, head)


def was_just_used(parse: Parse, i: int) -> bool:
    return parse.lower[i] in parse.lower[max(0, i - _RECENT) : i]
