"""Verbs that the host has tagged as nouns, though its own parse shows them to be verbs."""

from copy import copy

from spacy_satire.core.parse import Parse

from .statements.inflection import verb_tag_of

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_BEFORE_A_GERUND = frozenset(
    "stop stops stopped quit quits begins began begun starts started keeps kept continues regrets admits".split()
)


def with_verbs_mended(parse: Parse) -> Parse:
    """Other components share the parse, so the changes are made to a copy."""
    raw, parse = parse.raw, copy(parse)
    parse.raw = raw
    parse.tags, parse.deps = list(parse.tags), list(parse.deps)
    for i, word in enumerate(parse.lower[:-1]):
        if word in _BEFORE_A_GERUND and parse.heads[i + 1] == i and verb_tag_of(parse.lower[i + 1]) == "VBG":
            _mend_gerund(parse, i)
    for i, dep in enumerate(parse.deps):
        if dep == "nsubj" and parse.deps[parse.heads[i]] == "ROOT" and i < parse.heads[i]:
            _retag(parse, parse.heads[i])
    return parse


def _mend_gerund(parse: Parse, verb: int) -> None:
    """As in "quit smoking", and in the headline "Mayor Stops Taking Bribes"."""
    if parse.tags[verb] in _NOUNS and parse.deps[verb] != "ROOT":
        return
    if parse.deps[verb + 1] in ("dobj", "acl"):
        parse.tags[verb + 1], parse.deps[verb + 1] = "VBG", "xcomp"
        if verb and parse.deps[verb - 1] == "compound" and parse.heads[verb - 1] == verb:
            parse.deps[verb - 1] = "nsubj"


def _retag(parse: Parse, i: int) -> None:
    if parse.tags[i] in _NOUNS:
        parse.tags[i] = verb_tag_of(parse.lower[i]) or parse.tags[i]
