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
    """Something that the text takes for granted, as "stopped lying" takes for granted that someone lied.

    - `trigger`, `kind`: the words that do so, and their kind, such as "change".
    - `statement`: what is taken for granted, as a sentence. "He" or "she" becomes a name where that is sure.
    - `confidence`: from 0 to 1, how likely the statement is to be faithful.
    - `speaker`: the Entity whose quote, reported speech or turn in a transcript holds the trigger. It is None for the
      writer, and for an unknown speaker.
    - `voice`: "writer", "direct" or "indirect", which tells those cases apart.
    - `antecedent`: the earlier clause that said so. It is None if there is none, or if that is in doubt.
    - `clause`, `governor`: the clause that holds the trigger, and its main word.
    - `adverb`: the trigger's token if it is too, again, also, still or yet, and else None.
    """

    adverb: Token | None
    governor: Token
    kind: str
    clause: Span
    antecedent: Span | None
    trigger: Span
    statement: str | None  # None only on a Doc that release 0.1 or 0.2 annotated, as is the next
    confidence: float | None
    speaker: Entity | None
    voice: Voice


@dataclass(frozen=True)
class Suggestion:
    """A place where the writer could have used one of the five adverbs.

    - `governor`, `score`: as in TriggerScore.
    - `adverbs`: the probability of each adverb, the likeliest first. It is empty for a model with no second head.
    """

    governor: Token
    score: float
    adverbs: dict[str, float]


class TriggerScore(NamedTuple):
    """How well one of the five adverbs would fit a word.

    - `governor`: the verb or the adjective.
    - `score`: the probability, at even odds.
    """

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
