"""The simple alternatives that nrg_builder's figures stand beside."""

from collections import defaultdict

from spacy.tokens import Doc, Span, Token

from spacy_satire.core import speech_verbs
from spacy_satire.nrg.people import lexicon as person_words

from .measures import Chars, Quotes, marked_spans, overlaps
from .names import Names

_DEP_ROLES = {
    "nsubj": "A0",
    "agent": "A0",
    "nsubjpass": "A1",
    "dobj": "A1",
    "ccomp": "A1",
    "xcomp": "A1",
    "npadvmod": "TMP",
}


def chars(span: Span) -> Chars:
    return span.start_char, span.end_char


def subtree(token: Token) -> Chars:
    return chars(token.doc[token.left_edge.i : token.right_edge.i + 1])


def textacy_quotes(doc: Doc) -> list[tuple[Chars, Chars | None]]:
    """An article on which it raises an error has no quotes."""
    from textacy.extract.triples import direct_quotations

    try:
        return [(chars(q.content), chars(doc[q.speaker[0].i : q.speaker[-1].i + 1])) for q in direct_quotations(doc)]
    except ValueError:
        return []


def _speech_verbs(doc: Doc) -> list[tuple[Token, Token]]:
    return [(verb, c) for verb in doc if verb.lower_ in speech_verbs.DIRECT for c in verb.children if c.dep_ == "nsubj"]


def nearest_speech_verb(doc: Doc) -> list[tuple[Chars, Chars | None]]:
    """It is told where the quotes are."""
    quotes = marked_spans(doc)
    cues = [
        (verb.idx, subject) for verb, subject in _speech_verbs(doc) if not any(a <= verb.idx < b for a, b in quotes)
    ]
    return [((a, b), subtree(min(cues, key=lambda cue: max(a - cue[0], cue[0] - b))[1])) for a, b in quotes if cues]


def with_names(system: Quotes) -> Names:
    """The recognizer's person or organisation in the source, and for "he" or "she" the nearest person before it."""

    def names(doc: Doc) -> list[tuple[Chars, str | None]]:
        bearers = [ent for ent in doc.ents if ent.label_ in ("PERSON", "ORG")]
        text = doc.text

        def name(source: Chars) -> str | None:
            if text[slice(*source)].lower() in ("he", "she"):
                return next(
                    (e.text for e in reversed(bearers) if e.label_ == "PERSON" and e.end_char <= source[0]), None
                )
            inside = [ent for ent in bearers if overlaps(chars(ent), source)]
            return min(inside, key=lambda ent: ent.label_ != "PERSON").text if inside else None

        return [(span, None if source is None else name(source)) for span, source in system(doc)]

    return names


def speech_verb_clauses(doc: Doc) -> list[tuple[Chars, Chars | None]]:
    return [
        (subtree(c), subtree(subject))
        for verb, subject in _speech_verbs(doc)
        for c in verb.children
        if c.dep_ == "ccomp"
    ]


def nearest_name(doc: Doc) -> list[list[Chars]]:
    names = [ent for ent in doc.ents if ent.label_ == "PERSON"]
    pronouns = [token for token in doc if person_words.PRONOUNS.get(token.lower_) in ("m", "f")]
    return [[*[chars(name) for name in names if name.end <= p.i][-1:], (p.idx, p.idx + len(p))] for p in pronouns]


def string_match(doc: Doc) -> list[list[Chars]]:
    """The recognizer's people by their last word, and each personal pronoun by its kind."""
    chains = defaultdict(list)
    for ent in doc.ents:
        if ent.label_ == "PERSON":
            chains[ent[-1].lower_].append(chars(ent))
    for token in doc:
        if token.lower_ in person_words.PRONOUNS:
            chains[f"<{person_words.PRONOUNS[token.lower_]}>"].append((token.idx, token.idx + len(token)))
    return list(chains.values())


def dependency_roles(doc: Doc) -> list[tuple[int, str, Chars]]:
    return [(token.head.idx, _DEP_ROLES[token.dep_], subtree(token)) for token in doc if token.dep_ in _DEP_ROLES]
