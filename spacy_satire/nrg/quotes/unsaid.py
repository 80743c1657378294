"""Tells a saying that happened from one that the text negates, denies or only supposes."""

from spacy_satire.core import speech_verbs
from spacy_satire.core.inflection import verb_forms
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.roles.propositions import Proposition

_MODALS = frozenset("would 'd could might should may must".split())
_MAKES_WOULD_REAL = frozenset("later often always sometimes eventually then only regularly frequently".split())
_CONDITIONS = ("if", "unless", "whether", "lest")
_INSTEAD = ("without", "instead", "short", "than")  # "stopped short of saying"
_PREVENTING = verb_forms(["refrain", "stop", "prevent", "keep", "bar", "ban"]) | {"kept", "away", "far"}  # with "from"
_SUPPOSING = verb_forms(["imagine", "suppose", "wish", "pretend", "dream"])
_MISQUOTING = {"falsely", "wrongly", "incorrectly"}
_MAX_DEPTH = 3  # of verbs that govern one another


def is_unsaid(parse: Parse, propositions: dict[int, Proposition], verb: int) -> bool:
    for _ in range(_MAX_DEPTH):
        if verb not in propositions:
            return False
        if propositions[verb].negated or _is_supposed(parse, propositions[verb]):
            return True
        head, dep = parse.heads[verb], parse.deps[verb]
        if dep == "pcomp":
            return _is_ruled_out_by(parse, head)
        if dep == "ccomp" and verb > head:
            return _is_doubted_by(parse, propositions, head)
        if dep not in ("xcomp", "dobj") or parse.neighbour_word(verb, -1) in (",", '"', "”"):
            return False
        if parse.lower[head] in speech_verbs.UNREAL:
            return True
        verb = head
    return False


def _is_ruled_out_by(parse: Parse, preposition: int) -> bool:
    word = parse.lower[preposition]
    if word == "from":
        return parse.lower[parse.heads[preposition]] in _PREVENTING
    return (parse.neighbour_word(preposition, -1) if word == "of" else word) in _INSTEAD


def _is_doubted_by(parse: Parse, propositions: dict[int, Proposition], verb: int) -> bool:
    """ "Denied that she said", "it is not true that", "nobody heard her say", "does not recall that"."""
    word = parse.lower[verb]
    if word in speech_verbs.DENYING or word in _SUPPOSING:
        return True
    if verb in propositions and propositions[verb].negated:
        return (
            word in speech_verbs.HEARING
            or word in ("think", "believe", "recall")
            or "true" in parse.lower[verb : verb + 3]
        )
    return "untrue" in parse.lower[verb : verb + 2] or "false" in parse.lower[verb : verb + 2]


def _is_supposed(parse: Parse, proposition: Proposition) -> bool:
    verb = proposition.verb
    adverbs = {parse.lower[i] for i in parse.children[verb] if parse.deps[i] == "advmod"}
    for i in parse.children[verb]:
        word, dep = parse.lower[i], parse.deps[i]
        if dep not in ("mark", "aux") or not 0 < verb - i < 12 or {'"', "”"}.intersection(parse.words[i:verb]):
            continue
        if dep == "mark" and word in _CONDITIONS:
            return True
        if dep == "aux" and word in _MODALS and parse.tags[verb] != "VBD":
            means_had = word == "'d" and parse.tags[verb] == "VBN"
            return not means_had and adverbs.isdisjoint(_MAKES_WOULD_REAL)
        if dep == "aux" and word in ("did", "does"):  # "Did Lee say"
            return any(i < subject < verb for subject in proposition.subjects)
    return parse.lower[verb] == "quoted" and not adverbs.isdisjoint(_MISQUOTING)
