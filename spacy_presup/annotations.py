"""The extensions that the detector sets: two views of one stored record, and a score on each candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_satire.core.offsets import Offsets
from spacy_satire.core.record import read_record, write_record

from .finder.adverbs import KINDS, Use
from .finder.antecedents import Clauses

TRIGGERS_KEY = "spacy_presup.triggers"


@dataclass(frozen=True)
class Presupposition:
    adverb: Token
    governor: Token
    kind: str  # repetition, addition, continuation or expectation
    clause: Span
    antecedent: Span | None


@dataclass(frozen=True)
class Suggestion:
    governor: Token
    score: float
    adverbs: dict[str, float]  # the likeliest first


def write_triggers(doc: Doc, uses: list[Use], suggestions: Sequence[Suggestion]) -> None:
    def chars(span: Span | None) -> list[int] | None:
        return None if span is None else [span.start_char, span.end_char]

    clauses = Clauses(doc, uses)
    presuppositions = [
        {
            "adverb": use.adverb.idx,
            "governor": use.governor.idx,
            "kind": KINDS[use.adverb.lower_],
            "clause": chars(clauses.span(use.governor, use.adverb)),
            "antecedent": chars(clauses.antecedent(use)),
        }
        for use in uses
        if use.presupposes
    ]
    suggested = [{"governor": s.governor.idx, "score": s.score, "adverbs": s.adverbs} for s in suggestions]
    write_record(doc, doc.text, TRIGGERS_KEY, {"presuppositions": presuppositions, "suggestions": suggested}, None)


def write_scores(doc: Doc, governors: Sequence[int], scores: Sequence[float]) -> None:
    """These are the keys of the Token extension. Setting them through `token._` costs as much as the model."""
    data: dict[Any, Any] = doc.user_data
    for key in [key for key in data if isinstance(key, tuple) and key[:2] == ("._.", "trigger_score")]:
        del data[key]
    data.update((("._.", "trigger_score", doc[i].idx, None), s) for i, s in zip(governors, scores, strict=True))


def get_presuppositions(doc: Doc, component: str | None) -> list[Presupposition] | None:
    record = read_record(doc, TRIGGERS_KEY, component)
    if record is None:
        return None
    offsets = Offsets(doc)
    return [
        Presupposition(
            doc[offsets.token(p["adverb"])],
            doc[offsets.token(p["governor"])],
            p["kind"],
            Span(doc, *offsets.tokens(*p["clause"])),
            p["antecedent"] and Span(doc, *offsets.tokens(*p["antecedent"])),
        )
        for p in record["presuppositions"]
    ]


def get_trigger_suggestions(doc: Doc, component: str | None) -> list[Suggestion] | None:
    record = read_record(doc, TRIGGERS_KEY, component)
    if record is None:
        return None
    offsets = Offsets(doc)
    return [
        Suggestion(doc[offsets.token(s["governor"])], s["score"], dict(s["adverbs"])) for s in record["suggestions"]
    ]
