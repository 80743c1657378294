"""What is said and what is taken for granted in one article, each with who it is from."""

from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_satire.nrg.vertices import Entity, Quote

UNKNOWN, WRITER = "Unknown speaker", "The writer"

KINDS = {
    "addition": "Something besides",
    "change": "A change",
    "cleft": "Someone or something did it",
    "continuation": "Still so",
    "counterfactual": "What did not happen",
    "expectation": "Expected",
    "factive": "Treated as fact",
    "focus": "“Only” or “even”",
    "implicative": "An effort or a duty",
    "number": "A number",
    "question": "Assumed by a question",
    "repetition": "It happened before",
    "temporal": "Used to tell the time",
}


class Said(NamedTuple):
    key: str  # unique in its article
    who: str
    names: list[str]  # each of those who speak together
    quote: Quote
    is_reported: bool


class Granted(NamedTuple):
    key: str
    who: str
    names: list[str]
    is_reported: bool
    kind: str  # in plain words
    statement: str
    trigger: Span
    clause: Span
    antecedent: Span | None


def what_is_said(doc: Doc, indirect: bool) -> list[Said]:
    """In the order of the text. With `indirect`, reported speech stands for the quotes inside it."""
    graph = doc._.nrg
    if graph is None:
        return []
    quotes = [(quote, False) for quote in graph.quotes if not (indirect and quote.part_of)]
    quotes += [(quote, True) for quote in graph.indirect_quotes if indirect and not quote.part_of]
    quotes.sort(key=lambda pair: pair[0].start_char)
    return [
        Said(f"q{number}", *_who(quote.speaker, _unnamed(quote)), quote, is_reported)
        for number, (quote, is_reported) in enumerate(quotes)
    ]


def what_is_granted(doc: Doc) -> list[Granted]:
    return [_granted(f"t{number}", found) for number, found in enumerate(doc._.presuppositions or ())]


def _granted(key: str, found: Any) -> Granted:
    """A Doc from release 0.1 or 0.2 has no statement."""
    who, names = _who(found.speaker, WRITER if found.voice == "writer" else UNKNOWN)
    statement, is_reported = found.statement or found.clause.text, found.voice == "indirect"
    spans = found.trigger, found.clause, found.antecedent
    return Granted(key, who, names, is_reported, KINDS[found.kind], statement, *spans)


def _unnamed(quote: Quote) -> str:
    return UNKNOWN if quote.source is None else f"“{quote.source.text[:80]}” (unconfirmed)"


def _who(speaker: Entity | None, otherwise: str) -> tuple[str, list[str]]:
    if speaker is None:
        return otherwise, [WRITER if otherwise == WRITER else UNKNOWN]
    return speaker.name, [member.name for member in speaker.members or [speaker]]
