"""Finds reported speech: "Lee said that the road is shut", "Lee accused the council of neglect".

One ranker decides whether a word reports something, and another which of the phrases around it is reported.
"""

from collections.abc import Iterator
from itertools import islice

from spacy_satire.core import speech_verbs
from spacy_satire.core.inflection import base_form
from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.rankers import Option, Rankers, bucket

from .contents import Complement, find_complements, propose_contents
from .cues import SPEECH_NOUNS, Cues
from .speech import Attribution, Speech

MIN_PROBABILITY = 0.6  # that a word reports something
_CLAUSES = ("ccomp", "xcomp", "acl")
_ISSUERS = person_words.DOCUMENT_NOUNS | person_words.ORGANISATION_NOUNS
_CLASSES = {
    "neutral": speech_verbs.NEUTRAL,
    "direct": speech_verbs.DIRECT,
    "attitude": speech_verbs.ATTITUDE,
    "stance": speech_verbs.STANCE,
}


def find_indirect_speech(cues: Cues, rankers: Rankers) -> tuple[list[Speech], dict[int, float]]:
    """The speech, and for each cue the probability that it reports something, directly or not.

    It may hold a partial quote. What is wholly inside quotation marks is direct speech, and is not here.
    """
    parse, found, reporting = cues.parse, [], {}
    for attribution in [*cues.all, *_owned_nouns(cues)]:
        cue = attribution.cue or 0
        if parse.lower[cue] in speech_verbs.DENYING or not (complements := find_complements(parse, cue)):
            continue
        options = [Option(False, "reporting", []), Option(True, "reporting", _features(cues, attribution, complements))]
        reporting[cue] = rankers.weigh(attribution, options)[1]
        if reporting[cue] > MIN_PROBABILITY and (contents := list(propose_contents(cues, attribution, complements))):
            span = rankers.choose(attribution, contents)
            if sum(parse.is_word[i] and not cues.quoted[i] for i in range(*span)) > 1:
                found.append(Speech(parse.offsets.chars(*span), span, [(attribution, 1.0)], is_direct=False))
    return found, reporting


def _owned_nouns(cues: Cues) -> Iterator[Attribution]:
    """ "Lee's insistence that". The nouns of speech are among the cues already."""
    parse = cues.parse
    for owner in cues.people:
        noun = parse.heads[owner]
        is_new = parse.lower[noun] not in SPEECH_NOUNS and parse.tags[noun] in ("NN", "NNS")
        if parse.deps[owner] == "poss" and is_new and not cues.quoted[owner]:
            yield Attribution(noun, owner)


def _features(cues: Cues, attribution: Attribution, complements: list[Complement]) -> list[str]:
    parse, cue, source = cues.parse, attribution.cue or 0, attribution.source or 0
    tag, dep, head = parse.tags[cue], parse.deps[cue], parse.heads[cue]
    word = base_form(parse.lower[cue], tag) + " (noun)" * (cue not in cues.propositions)
    known = next((name for name, forms in _CLASSES.items() if parse.lower[cue] in forms), "")
    who = _kind_of_source(cues, source)
    is_stated = parse.heads[source] == cue
    first_kind = next((kind for kind, child in complements if child > cue), "")
    features = [
        "bias",
        f"word {word}",
        f"word {word} first {first_kind}",
        f"word {word} {who in ('person', 'name')}",
        f"form {tag} {dep} {is_stated}",
        f"form {known} {tag} {is_stated}",
        f"who {who}",
        f"who {who} {known}",
        f"source {parse.lower[source] if who != 'name' else ''}",
        f"distance {bucket(abs(cue - source))} {source < cue}",
        f"before {parse.lower[cue - 1] if cue and parse.tags[cue - 1][:2] != 'NN' else ''}",
        f"form {tag} {dep} {first_kind}",
        f"particle {word} {parse.neighbour_word(cue, 1) if parse.child(cue, ('prt',)) else ''}",
        f"clauses {known} {first_kind} {who in ('person', 'name')}",
        f"quotes {known} {any(cues.quoted[cue : cue + 15])} {any(cues.quoted[max(0, cue - 8) : cue])}",
        f"inside {any(parse.lower[i] in speech_verbs.NEUTRAL for i in islice(parse.ancestors(cue), 4))} {known}",
        f"under {dep} {parse.lower[head] in speech_verbs.DIRECT and head != cue} {known}",
    ]
    for kind, child in complements:
        features += [f"with {kind} {known} {child < cue}", f"word {word} with {kind}"]
        if kind in ("dobj", "acomp", "attr"):
            has_clause = parse.child(child, _CLAUSES) is not None
            noun = parse.lower[child]
            features.append(f"object of speech {noun in SPEECH_NOUNS or noun in person_words.DOCUMENT_NOUNS} {known}")
            features += [f"object {noun}", f"object {kind} {has_clause} {known} {child in cues.people}"]
        elif kind == "ccomp":
            mark = parse.child(child, ("mark",))
            features.append(f"clause {'' if mark is None else parse.lower[mark]} {parse.tags[child]} {known}")
    return features


def _kind_of_source(cues: Cues, source: int) -> str:
    parse = cues.parse
    if source in cues.people:
        return "name" if source in cues.name_at else "person"
    if parse.lower[source] in _ISSUERS:
        return "issuer"
    return parse.ents[source] or parse.tags[source]
