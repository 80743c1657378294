"""Texts -> Docs whose triggers are deleted and whose governors are marked.

A text is parsed twice: around its triggers, to find their governors, and then whole, after deleting them. So
no tag or arc was computed while the adverb was there, and positives and negatives come from the same Docs.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_presup.detector.candidates import DEFAULT_ADVERBS
from spacy_presup.finder.adverb_uses import find_uses
from spacy_satire.core.parse import Parse

from .deletion import Edit, deletion, is_mined

TRIGGERS = "deleted_triggers"  # the span group of governors, labelled with the adverb that each one lost
EDITS = "spacy_presup.edits"  # in user_data: start, end and the text that stood there

ADVERB_PATTERN = re.compile(rf"\b(?:{'|'.join(DEFAULT_ADVERBS)})\b", re.IGNORECASE)
_SENTENCE_EDGE = re.compile(r"\n\s*\n|(?<=[a-z]{3}[.?!])[\"”’]?\s+(?=[A-Z\"“])")


class _Trigger(NamedTuple):
    edit: Edit
    last_letter: int  # of its governor, since the edit may rewrite the first
    adverb: str


def delete_triggers(nlp: Language, texts: Sequence[str]) -> Iterator[Doc]:
    passages = [(i, *passage) for i, text in enumerate(texts) for passage in _passages(text)]
    found: list[list[_Trigger]] = [[] for _ in texts]
    for (i, start, _), doc in zip(passages, nlp.pipe(texts[i][a:b] for i, a, b in passages), strict=True):
        for trigger in _deletable(Parse(doc), start):
            if not found[i] or found[i][-1].edit.end < trigger.edit.start:
                found[i].append(trigger)

    edited = (apply_edits(text, [t.edit for t in triggers]) for text, triggers in zip(texts, found, strict=True))
    for text, triggers, doc in zip(texts, found, nlp.pipe(edited, batch_size=8), strict=True):
        _mark_deleted(doc, text, triggers)
        yield doc


def _deletable(parse: Parse, offset: int) -> Iterator[_Trigger]:
    """`offset` is where the parsed passage starts in its text."""
    for use in find_uses(parse):
        if use.word in DEFAULT_ADVERBS and is_mined(parse, use) and (edit := deletion(parse, use)):
            edit = Edit(offset + edit.start, offset + edit.end, edit.replacement)
            yield _Trigger(edit, offset + parse.offsets.ends[use.governor] - 1, use.word)


def _mark_deleted(doc: Doc, original: str, triggers: Sequence[_Trigger]) -> None:
    edits = [trigger.edit for trigger in triggers]
    starts = [edit.start for edit in edits]
    removed = [0, *accumulate(e.end - e.start - len(e.replacement) for e in edits)]
    governors: dict[int, Span] = {}
    for _, letter, adverb in triggers:
        letter -= removed[bisect_left(starts, letter)]
        if span := doc.char_span(letter, letter + 1, label=adverb, alignment_mode="expand"):
            governors.setdefault(span.start, span)
    doc.spans[TRIGGERS] = list(governors.values())
    doc.user_data[EDITS] = [
        [e.start - gone, e.start - gone + len(e.replacement), original[e.start : e.end]]
        for e, gone in zip(edits, removed, strict=False)
    ]


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    pieces: list[str] = []
    position = 0
    for edit in edits:
        pieces += text[position : edit.start], edit.replacement
        position = edit.end
    return "".join(pieces) + text[position:]


def _passages(text: str) -> Iterator[tuple[int, int]]:
    """The sentences, give or take one, that hold an adverb."""
    edges = [0, *(match.end() for match in _SENTENCE_EDGE.finditer(text)), len(text)]
    for start, end in pairwise(edges):
        if ADVERB_PATTERN.search(text, start, end):
            yield start, end
