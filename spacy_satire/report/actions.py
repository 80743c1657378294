"""The graph's predicates, as who did what to whom."""

from typing import NamedTuple

from spacy.tokens import Span, Token

from spacy_satire.nrg.vertices import Argument, Predicate

_LONGEST = 120  # characters of an argument


class Action(NamedTuple):
    who: str
    verb: str
    whom: str
    span: Span  # of the verb
    roles: str  # in PropBank's terms


def actions_of(predicates: list[Predicate]) -> list[Action]:
    """Those that a person, a group or an organisation takes part in."""
    return [_action(p) for p in predicates if any(argument.entity for argument in p.arguments)]


def _action(predicate: Predicate) -> Action:
    verb, arguments = predicate.token, predicate.arguments
    doers = [argument for argument in arguments if argument.role == "A0"]
    others = [argument for argument in arguments if argument.role in ("A1", "A2")]
    if not doers and not _is_passive(verb):  # in "the driver fell", the subject's role is A1
        doers = [argument for argument in others if argument.span.end <= verb.i]
        others = [argument for argument in others if argument.span.end > verb.i]
    roles = "; ".join(f"{argument.role}: {_words(argument)}" for argument in arguments)
    who, whom = (", ".join(map(_words, part)) for part in (doers, others))
    return Action(who, _verb_phrase(predicate), whom, verb.doc[verb.i : verb.i + 1], roles)


def _is_passive(verb: Token) -> bool:
    helpers = {child.dep_ for child in verb.children}
    return "auxpass" in helpers or (verb.tag_ == "VBN" and not helpers & {"aux", "nsubj"})


def _verb_phrase(predicate: Predicate) -> str:
    """With the words that show that it may not have happened: "would not sign", "denied taking"."""
    verb = predicate.token
    if verb.dep_ == "xcomp" and not _has(verb.head, "dobj"):
        return " ".join(_with_its_helpers(part, _has(part, "neg")) for part in (verb.head, verb))
    return _with_its_helpers(verb, predicate.negated)


def _has(verb: Token, dep: str) -> bool:
    return any(child.dep_ == dep for child in verb.children)


def _with_its_helpers(verb: Token, is_negated: bool) -> str:
    before = [child.text for child in verb.lefts if child.tag_ in ("MD", "TO") and child.dep_ == "aux"]
    before = [{"wo": "will", "ca": "can"}.get(word.lower(), word) for word in before]
    particles = [child.text for child in verb.rights if child.dep_ == "prt"]
    return " ".join([*before, *["not"] * is_negated, verb.text, *particles])


def _words(argument: Argument) -> str:
    text = " ".join(argument.span.text[: 2 * _LONGEST].split())
    text = text if len(text) <= _LONGEST else f"{text[:_LONGEST].rpartition(' ')[0]}…"
    entity = argument.entity
    is_pronoun = len(argument.span) == 1 and argument.span[0].tag_ in ("PRP", "WP")
    return f"{text} ({entity.name})" if is_pronoun and entity and entity.name.lower() != text.lower() else text
