"""Writes the records of a text's triggers, of which annotations.py gives the views."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_satire.core.parse import Parse
from spacy_satire.core.record import write_record

from .finder.adverb_uses import ADVERBS
from .finder.findings import Finding

PRESUPPOSITIONS_KEY = "spacy_presup.presuppositions"  # the finder's
TRIGGERS_KEY = "spacy_presup.triggers"  # the detector's
_TOKEN_SCORE_KEY = ("._.", "trigger_score")  # how spaCy's key for the Token extension starts


class Scores(NamedTuple):
    """What a model makes of a text's candidates, by the tokens of the parse."""

    by_governor: dict[int, float]
    suggested: dict[int, dict[str, float]]  # for some of them, the probability of each adverb


def write_presuppositions(doc: Doc, parse: Parse, findings: Sequence[Finding], component: str) -> None:
    record = {"presuppositions": [_stored_finding(parse, finding) for finding in findings]}
    write_record(doc, parse.text, PRESUPPOSITIONS_KEY, record, component)


def write_triggers(doc: Doc, parse: Parse, findings: Sequence[Finding], scores: Scores, component: str) -> None:
    starts = parse.offsets.starts
    record: dict[str, Any] = {
        "presuppositions": [_stored_finding(parse, finding) for finding in findings],
        "suggestions": [
            {"governor": starts[governor], "score": scores.by_governor[governor], "adverbs": adverbs}
            for governor, adverbs in scores.suggested.items()
        ],
        "candidates": [starts[governor] for governor in scores.by_governor],
        "scores": list(scores.by_governor.values()),
    }
    if write_record(doc, parse.text, TRIGGERS_KEY, record, component):
        _set_token_scores(doc, record["candidates"], record["scores"])


def _stored_finding(parse: Parse, finding: Finding) -> dict[str, Any]:
    offsets, trigger = parse.offsets, finding.trigger
    return {
        "adverb": offsets.starts[trigger.span[0]] if parse.lower[trigger.span[0]] in ADVERBS else None,
        "trigger": list(offsets.chars(*trigger.span)),
        "governor": offsets.starts[trigger.governor],
        "kind": trigger.kind,
        "statement": trigger.statement,
        "confidence": round(finding.confidence, 3),
        "clause": list(offsets.chars(*finding.clause)),
        "antecedent": finding.antecedent and list(offsets.chars(*finding.antecedent)),
    }


def _set_token_scores(doc: Doc, start_chars: Sequence[int], scores: Sequence[float]) -> None:
    """Setting them through `token._` costs as much as the model."""
    data: dict[Any, Any] = doc.user_data
    for key in [key for key in data if isinstance(key, tuple) and key[:2] == _TOKEN_SCORE_KEY]:
        del data[key]
    data.update(((*_TOKEN_SCORE_KEY, char, None), score) for char, score in zip(start_chars, scores, strict=True))
