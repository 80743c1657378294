"""The Doc extensions that the finder and the detector set, as views of their stored records."""

from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_satire.core.offsets import Offsets
from spacy_satire.core.record import Record, read_record
from spacy_satire.nrg.vertices import Entity

from .record import PRESUPPOSITIONS_KEY, TRIGGERS_KEY
from .speakers import Speakers, Voice


@dataclass(frozen=True)
class Presupposition:
    adverb: Token | None  # if the trigger is one of the five
    governor: Token
    kind: str
    clause: Span
    antecedent: Span | None
    trigger: Span
    statement: str | None  # None only on a Doc that release 0.1 or 0.2 annotated, as is the next
    confidence: float | None  # that the statement is faithful
    speaker: Entity | None
    voice: Voice


@dataclass(frozen=True)
class Suggestion:
    governor: Token
    score: float
    adverbs: dict[str, float]  # the likeliest first


class TriggerScore(NamedTuple):
    governor: Token
    score: float


def get_presuppositions(doc: Doc, component: str | None) -> list[Presupposition] | None:
    """The finder's, whether it ran before the detector or after it."""
    record = read_record(doc, PRESUPPOSITIONS_KEY, component) or read_record(doc, TRIGGERS_KEY, component)
    if record is None:
        return None
    offsets, speakers = Offsets(doc), Speakers(doc)
    return [_presupposition(doc, stored, offsets, speakers) for stored in record["presuppositions"]]


def _presupposition(doc: Doc, stored: Record, offsets: Offsets, speakers: Speakers) -> Presupposition:
    def span(chars: list[int]) -> Span:
        return Span(doc, *offsets.tokens(*chars))

    adverb = stored["adverb"]
    trigger = span(stored.get("trigger") or [adverb, adverb + 1])
    return Presupposition(
        None if adverb is None else doc[offsets.token(adverb)],
        doc[offsets.token(stored["governor"])],
        stored["kind"],
        span(stored["clause"]),
        stored["antecedent"] and span(stored["antecedent"]),
        trigger,
        stored.get("statement"),
        stored.get("confidence"),
        *speakers.of(trigger),
    )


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
