"""Reads the tense, the voice and the subject of a verb, which it may share with a verb above it."""

from itertools import islice
from typing import Any

from spacy_presup.finder import lexicon
from spacy_satire.core.parse import Parse

from .inflection import lemma_of

SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")
FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "sha": "shall", "'d": "would"}
_AFTER_HAS = ("been", "got", "become", "come", "had")
_MAX_DEPTH = 6


def auxiliaries(parse: Parse, verb: int) -> list[int]:
    """In "will stay and fight", "will" is one of "fight" too."""
    for _ in range(_MAX_DEPTH):
        own = [i for i in parse.children[verb] if parse.deps[i] in ("aux", "auxpass") and i < verb]
        head = parse.heads[verb]
        shares = (
            parse.deps[verb] == "conj" and parse.tags[verb] == parse.tags[head] and parse.tags[verb] not in FINITE_TAGS
        )
        if own or not shares or parse.child(verb, SUBJECTS) is not None:
            return own
        verb = head
    return []


def is_finite(parse: Parse, verb: int) -> bool:
    first = [*auxiliaries(parse, verb), verb][0]
    is_mistagged = parse.tags[first] == "VBN" and parse.child(verb, ("nsubj",)) is not None
    return parse.tags[first] in FINITE_TAGS or is_mistagged or parse.lower[first] in ("'s", "'d")


def modal_of(parse: Parse, verb: int) -> str:
    for i in auxiliaries(parse, verb):
        is_would = parse.lower[i] == "'d" and parse.tags[verb] != "VBN"
        if is_would or (parse.tags[i] == "MD" and parse.lower[i] not in ("'d", "'s")):
            return _MODALS.get(parse.lower[i], parse.lower[i])
    return ""


def is_past(parse: Parse, verb: int) -> bool:
    """An infinitive or a gerund has the tense of the nearest verb above it that has one."""
    for i in (verb, *islice(parse.ancestors(verb), _MAX_DEPTH)):
        if parse.tags[i].startswith("VB") and is_finite(parse, i):
            first = [*auxiliaries(parse, i), i][0]
            return parse.tags[first] in ("VBD", "VBN") or (parse.lower[first] == "'d" and not modal_of(parse, i))
    return False


def read_verb_group(parse: Parse, verb: int) -> dict[str, Any]:
    """The fields of a Clause that its auxiliaries settle."""
    helpers, tag = auxiliaries(parse, verb), parse.tags[verb]
    lemmas = [lemma_of(parse.lower[i], parse.tags[i]) for i in helpers]
    is_participle = tag in ("VBN", "VBD") and parse.lower[verb] != "been"
    # "'s" is "has" in "she's won it" and in "it's been won".
    has_clitic = bool(helpers) and parse.lower[helpers[0]] == "'s"
    is_active = bool(helpers) and (parse.deps[helpers[0]] == "aux" or parse.child(verb, ("dobj",)) is not None)
    is_has = has_clitic and (parse.lower[[*helpers, verb][1]] in _AFTER_HAS or (is_participle and is_active))
    if is_has:
        lemmas[0] = "have"
    is_reduced = not helpers and tag == "VBN" and parse.child(verb, ("nsubj", "dobj")) is None
    is_passive = (is_participle and lemmas[-1:] in (["be"], ["get"])) or (is_reduced and parse.deps[verb] != "conj")
    is_ongoing = tag == "VBG" and ("be" in lemmas or (not helpers and parse.deps[verb] in ("acl", "advcl")))
    is_ongoing = is_ongoing and (parse.lower[verb] != "being" or bool(helpers))
    return {
        "modal": modal_of(parse, verb),
        "is_past": is_past(parse, verb),
        "is_perfect": "have" in lemmas and tag != "VB",
        "is_progressive": is_ongoing or (len(helpers) > 1 and parse.lower[helpers[-1]] == "being"),
        "is_passive": is_passive,
    }


def find_subject(parse: Parse, verb: int) -> int | None:
    """Its own, or the phrase that is understood as one."""
    first = verb
    for _ in range(_MAX_DEPTH):
        own, dep, head = _own_subject(parse, verb), parse.deps[verb], parse.heads[verb]
        if own is not None and parse.deps[own] == "expl" and verb != first and parse.lower[first] != "be":
            return None
        if own is not None and verb != first and parse.lower[own] == "it" and parse.child(verb, ("acomp",)):
            return None  # "it is fair to tax them"
        if own is not None:
            is_relative = parse.lower[own] in ("who", "which", "that") and parse.tags[own].startswith("W")
            return _modified_noun(parse, verb) if is_relative else own
        if dep in ("acl", "relcl"):
            return _noun_above(parse, verb)
        if dep == "xcomp" or (dep == "advcl" and not is_finite(parse, verb)):
            told = parse.child(head, ("dobj",))
            if told is not None and lemma_of(parse.lower[head], parse.tags[head]) in lexicon.OBJECT_CONTROL:
                return told
        if dep == "pcomp":
            head = _verb_above_preposition(parse, head)
        elif dep not in ("conj", "xcomp", "advcl", "acomp"):
            return None
        # The parser often joins a verb to the wrong one of two before it.
        has_rival = dep == "conj" and "nsubj" in parse.deps[head + 1 : verb]
        if head == verb or has_rival or not parse.tags[head].startswith(("VB", "JJ")):
            return None
        verb = head
    return None


def _own_subject(parse: Parse, verb: int) -> int | None:
    """Of two, the parser has mistaken the farther."""
    found = [i for i in parse.children[verb] if parse.deps[i] in SUBJECTS and parse.is_word[i]]
    return max((i for i in found if i < verb), default=found[0] if found else None)


def _modified_noun(parse: Parse, verb: int) -> int | None:
    """None where the parser has chosen the wrong noun: their numbers differ, or "who" is no person."""
    pronoun = parse.lower[parse.subtrees[verb][0]]
    first_verb = parse.tags[[*auxiliaries(parse, verb), verb][0]]
    while parse.deps[verb] == "conj":
        verb = parse.heads[verb]
    noun = parse.heads[verb]
    disagrees = (first_verb, parse.tags[noun]) in (("VBZ", "NNS"), ("VBP", "NN"))
    disagrees |= pronoun == "who" and parse.deps[noun] == "pobj" and parse.ents[noun] in ("ORG", "GPE")
    return noun if parse.deps[verb] == "relcl" and not disagrees else None


def _noun_above(parse: Parse, verb: int) -> int | None:
    """ "Lee's plan to resign" is about Lee, and "a man driving a van" about the man."""
    noun = parse.heads[verb]
    if parse.tags[verb] != "VB":
        return noun
    owner = parse.child(noun, ("poss",))
    return owner if owner is not None and parse.lower[noun] in lexicon.PLANS else None


def _verb_above_preposition(parse: Parse, preposition: int) -> int:
    """The verb with the same subject as "leaving" in "after leaving". Other prepositions give themselves."""
    if parse.lower[preposition] not in ("after", "before", "since", "while", "by", "without", "in", "despite"):
        return preposition
    head = parse.heads[preposition]
    return parse.heads[head] if parse.deps[head] in ("npadvmod", "advmod") else head
