"""Texts -> Docs whose triggers are deleted and whose governors are marked.

A text is parsed twice: around its triggers, to find their governors, and then whole, after deleting them. So
no tag or arc was computed while the adverb was there, and positives and negatives come from the same Docs.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_presup.finder.adverbs import ADVERBS, find_uses

from .deletion import Edit, deletion, is_mined

TRIGGERS = "deleted_triggers"  # the span group of governors, labelled with the adverb that each one lost
EDITS = "spacy_presup.edits"  # in user_data: start, end and the text that stood there

ADVERB_PATTERN = re.compile(rf"\b(?:{'|'.join(ADVERBS)})\b", re.IGNORECASE)
_SENTENCE_EDGE = re.compile(r"\n\s*\n|(?<=[a-z]{3}[.?!])[\"”’]?\s+(?=[A-Z\"“])")


def delete_triggers(nlp: Language, texts: Sequence[str]) -> Iterator[Doc]:
    passages = [(i, *passage) for i, text in enumerate(texts) for passage in _passages(text)]
    found: list[list[tuple[Edit, int, str]]] = [[] for _ in texts]
    for (i, start, _), doc in zip(passages, nlp.pipe(texts[i][a:b] for i, a, b in passages), strict=True):
        for use in filter(is_mined, find_uses(doc)):
            if edit := deletion(use.adverb):
                edit = Edit(start + edit.start, start + edit.end, edit.replacement)
                if not found[i] or found[i][-1][0].end < edit.start:
                    last_letter = start + use.governor.idx + len(use.governor) - 1
                    found[i].append((edit, last_letter, use.adverb.lower_))

    edited = (apply_edits(text, [edit for edit, _, _ in own]) for text, own in zip(texts, found, strict=True))
    for text, own, doc in zip(texts, found, nlp.pipe(edited, batch_size=8), strict=True):
        edits = [edit for edit, _, _ in own]
        starts = [edit.start for edit in edits]
        removed = [0, *accumulate(e.end - e.start - len(e.replacement) for e in edits)]
        governors: dict[int, Span] = {}
        for _, letter, adverb in own:
            letter -= removed[bisect_left(starts, letter)]
            if span := doc.char_span(letter, letter + 1, label=adverb, alignment_mode="expand"):
                governors.setdefault(span.start, span)
        doc.spans[TRIGGERS] = list(governors.values())
        doc.user_data[EDITS] = [
            [e.start - gone, e.start - gone + len(e.replacement), text[e.start : e.end]]
            for e, gone in zip(edits, removed, strict=False)
        ]
        yield doc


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
