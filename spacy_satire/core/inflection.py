"""The forms of English words, so that no result depends on the host's lemmatizer."""

from collections.abc import Iterable

from .words import read_word_list

_IRREGULAR_VERBS = read_word_list(__file__, "irregular_verbs.txt")


def verb_forms(verbs: Iterable[str]) -> frozenset[str]:
    """Every spelling that the regular endings could give, and the irregular ones. The spare ones match no verb."""
    forms = set()
    for verb in verbs:
        stems = {verb, verb.removesuffix("e"), verb + verb[-1], verb.removesuffix("y") + "i"}
        forms |= {verb, verb + "s", *_IRREGULAR_VERBS.get(verb, ())}
        forms |= {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
    return frozenset(forms)
