"""The Doc extensions that the detector sets, as views of one stored record."""

from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_satire.core.offsets import Offsets
from spacy_satire.core.record import read_record

from .record import TRIGGERS_KEY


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


class TriggerScore(NamedTuple):
    governor: Token
    score: float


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


def get_trigger_scores(doc: Doc, component: str | None) -> list[TriggerScore] | None:
    scores = read_scores(doc, component)
    if scores is None:
        return None
    offsets = Offsets(doc)
    return [TriggerScore(doc[offsets.token(char)], score) for char, score in scores.items()]


def read_scores(doc: Doc, component: str | None) -> dict[int, float] | None:
    """Each candidate's score, by the offset of its first character."""
    record = read_record(doc, TRIGGERS_KEY, component)
    if record is None:
        return None
    if "scores" not in record:  # release 0.2 kept them on the tokens alone
        return {token.idx: score for token in doc if (score := token._.trigger_score) is not None}
    return dict(zip(record["candidates"], record["scores"], strict=True))
