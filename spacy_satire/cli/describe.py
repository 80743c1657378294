"""An annotated Doc -> the fields of a record."""

from collections import Counter, defaultdict
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_satire.files.article import Article, encodable
from spacy_satire.files.records import SPEAKER_COUNTS, Record
from spacy_satire.nrg.vertices import Entity, Quote

from .task import Task


def describe(task: Task, article: Article, doc: Doc) -> Record:
    def place(start: int, end: int) -> Record:
        field, start, end = article.locate(start, end)
        words = (article.title if field == "title" else article.body)[start:end]
        field = f"extracted_{field}" if article.is_extracted else field
        return {"text": encodable(words), "field": field, "start_char": start, "end_char": end}

    def quote(q: Quote) -> Record:
        who = {"speaker": q.speaker and q.speaker.name, "source": _words(q.source), "cue": _words(q.cue)}
        return who | place(q.start_char, q.end_char)

    def with_kind(q: Quote, kind: str) -> Record:
        return quote(q) | {"kind": kind, "part_of": q.part_of and quote(q.part_of)["start_char"]}

    if task.command == "speakers":
        return {"speakers": count_speakers_in(doc, task.indirect)}
    if task.command == "quotes" and task.indirect:
        graph = doc._.nrg
        found = [*((q, "indirect") for q in graph.indirect_quotes), *((q, "direct") for q in graph.quotes)]
        return {"quotes": [with_kind(*pair) for pair in sorted(found, key=lambda pair: pair[0].start_char)]}
    if task.command == "quotes":
        return {"quotes": [quote(q) for q in doc._.nrg.quotes]}
    if task.command == "triggers":
        return {
            "triggers": [_trigger(p) | place(p.clause.start_char, p.clause.end_char) for p in doc._.presuppositions]
        }
    record = {"satire_score": doc._.satire_score, "is_satire": doc._.is_satire}
    if task.command == "explain":
        scores = {scored.quote.start_char: scored.score for scored in doc._.quote_scores}
        record["margin"] = doc._.satire_margin
        record["patterns"] = [
            {
                "contribution": p.contribution,
                "categories": list(p.categories),
                "role": p.role,
                "spans": [place(span.start_char, span.end_char) for span in p.spans],
                "words": [
                    place(w.span.start_char, w.span.end_char) | {"contribution": w.contribution} for w in p.words
                ],
            }
            for p in doc._.satire_explanation[: task.top or None]
        ]
        record["quotes"] = [quote(q) | {"quote_score": scores.get(q.start_char)} for q in doc._.nrg.quotes]
    return record


def _trigger(presupposition: Any) -> Record:
    speaker = presupposition.speaker
    return {
        "statement": presupposition.statement,
        "speaker": speaker and speaker.name,
        "voice": presupposition.voice,
        "trigger": presupposition.trigger.text,
        "adverb": _words(presupposition.adverb),
        "kind": presupposition.kind,
        "governor": presupposition.governor.text,
        "antecedent": _words(presupposition.antecedent),
        "confidence": presupposition.confidence,
    }


def count_speakers_in(doc: Doc, indirect: bool) -> list[Record]:
    """People who speak together each count the quote. One that is part of another counts only as that one."""
    graph, counts = doc._.nrg, defaultdict[tuple, Counter[str]](Counter)

    def count(speaker: Entity | None, **amounts: int) -> None:
        for who in speaker.members if speaker and speaker.members else [speaker]:
            counts[(who.name, who.kind, who.is_named) if who else (None, None, False)].update(amounts)

    for quote in (*graph.quotes, *graph.indirect_quotes) if indirect else graph.quotes:
        if quote.part_of is None or not indirect:
            count(quote.speaker, quotes=1, words=sum(any(map(str.isalnum, word)) for word in quote.text.split()))
    for presupposition in doc._.presuppositions:
        if presupposition.speaker is not None and (indirect or presupposition.voice != "indirect"):
            count(presupposition.speaker, presuppositions=1, unestablished=presupposition.antecedent is None)
    return [
        {"name": name, "kind": kind, "is_named": is_named} | {field: amounts[field] for field in SPEAKER_COUNTS}
        for (name, kind, is_named), amounts in counts.items()
    ]


def _words(words: Span | Token | None) -> str | None:
    return None if words is None else words.text
