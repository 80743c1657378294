"""The Doc extensions that the classifier sets, as views of one stored record."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_satire.core.offsets import Offsets, Range
from spacy_satire.core.parse import Parse
from spacy_satire.core.record import read_record, write_record
from spacy_satire.nrg.vertices import Entity, Quote
from spacy_satire.nrg.views import get_nrg
from spacy_satire.screen.stage import Score

from .explanation import FiredPattern

VERDICT_KEY = "spacy_satire.comsense"


class Word(NamedTuple):
    """A word that counted in a Pattern.

    - `span`: the word.
    - `contribution`: its share of the pattern's. A pair of words is credited half to each.
    """

    span: Span
    contribution: float


@dataclass(frozen=True)
class Pattern:
    """A passage that counted for or against satire: a sentence, a person, an action or a quote.

    A text that the screen cleared has only sentences, from its first 700 words or so.

    - `spans`: the passage. There are two for a person with an action or a quote.
    - `categories`: for each span, a letter for entity, action, quote or sentence, and the number of a class that the
      model learned, as in ("E0", "Q2").
    - `role`: how two spans are tied: "A0", "A1", "other" or "speaker". For one span it is None.
    - `contribution`: what it adds to the margin. It is positive for satire.
    - `words`: for one span, each Word of the five that gave most of the contribution, strongest first.
    """

    spans: tuple[Span, ...]
    categories: tuple[str, ...]
    role: str | None
    contribution: float
    words: tuple[Word, ...] = ()

    def __str__(self) -> str:
        parts = (f"{c} {' '.join(s.text.split())!r}" for c, s in zip(self.categories, self.spans, strict=True))
        words = ", ".join(f"{word.span.text} {word.contribution:+.3f}" for word in self.words)
        return f"{self.contribution:+.3f} " + f" -{self.role}-> ".join(parts) + (words and f" ({words})")


class QuoteScore(NamedTuple):
    """How likely one quote is to be satire, from its words and from its speaker's name and surroundings alone.

    - `quote`, `speaker`: the Quote and its Entity.
    - `score`: the probability, at the same prior as the text's.
    """

    quote: Quote
    speaker: Entity
    score: float


class Verdict(NamedTuple):
    score: Score
    fired: list[FiredPattern] | None  # None where it was not wanted, as is the next
    quote_scores: list[tuple[Range, float]] | None


def write_verdict(doc: Doc, parse: Parse, verdict: Verdict, threshold: float, component: str) -> None:
    chars, score = parse.offsets.chars, verdict.score
    record: dict[str, Any] = {
        "score": score.probability,
        "is_satire": score.reaches(threshold),
        "margin": score.margin,
        "stage": score.stage,
    }
    if verdict.fired is not None:
        record["patterns"] = [
            {
                "spans": [list(chars(*span)) for span in p.spans],
                "categories": p.categories,
                "role": p.role,
                "contribution": p.contribution,
                "words": [[*chars(token, token + 1), value] for token, value in p.words],
            }
            for p in verdict.fired
        ]
    if verdict.quote_scores is not None:
        record["quotes"] = [{"span": list(chars(*span)), "score": value} for span, value in verdict.quote_scores]
    if write_record(doc, parse.text, VERDICT_KEY, record, component):
        doc.cats.update(SATIRE=score.probability, REAL=1 - score.probability)


def _get_field(name: str, doc: Doc, component: str | None) -> Any:
    record = read_record(doc, VERDICT_KEY, component)
    return None if record is None else record.get(name)


def get_satire_explanation(doc: Doc, component: str | None) -> list[Pattern] | None:
    patterns = _get_field("patterns", doc, component)
    if patterns is None:
        return None
    tokens = Offsets(doc).tokens
    return [
        Pattern(
            tuple(Span(doc, *tokens(*s)) for s in p["spans"]),
            tuple(p["categories"]),
            p["role"],
            p["contribution"],
            tuple(Word(Span(doc, *tokens(start, end)), value) for start, end, value in p.get("words", ())),
        )
        for p in patterns
    ]


def get_quote_scores(doc: Doc, component: str | None) -> list[QuoteScore] | None:
    scored, graph = _get_field("quotes", doc, component), get_nrg(doc)
    if scored is None or graph is None:
        return None
    # By place, not by number: a builder that runs after the classifier may give the Doc another graph.
    tokens = Offsets(doc).tokens
    scores = {tokens(*quote["span"]): quote["score"] for quote in scored}
    return [
        QuoteScore(quote, quote.speaker, scores[span])
        for quote in graph.quotes
        if quote.speaker is not None and (span := (quote.span.start, quote.span.end)) in scores
    ]


get_satire_score = partial(_get_field, "score")
get_is_satire = partial(_get_field, "is_satire")
get_satire_stage = partial(_get_field, "stage")
get_satire_margin = partial(_get_field, "margin")
