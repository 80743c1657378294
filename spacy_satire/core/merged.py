"""Takes apart the tokens that a component such as merge_entities has merged.

Our rules and weights are made for the tokenizer's own tokens. Merging throws away the tags and arcs inside a phrase,
and changes entity labels, so the only way back to them is to parse the text again.
"""

from collections.abc import Callable, Sequence
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

from .host import HOST

Step = Callable[[Doc], Doc]


def parse_unmerged(doc: Doc, nlp: Language, steps: Sequence[Step]) -> Doc | None:
    """The text as `steps` annotate it without those that retokenise, or None if the Doc has those tokens already."""
    fresh = nlp.make_doc(doc.text)
    if len(fresh) == len(doc):
        return None
    for step in steps:
        annotated = step(fresh.copy())  # a component need not declare that it retokenises
        if len(annotated) == len(fresh):
            fresh = annotated
    if not fresh.has_annotation("DEP"):  # the Doc was parsed elsewhere, as one from a DocBin was
        fresh = _default_host()(doc.text)
    _keep_entity_edits(doc, fresh)
    return fresh


@cache
def _default_host() -> Language:
    if not spacy.util.is_package(HOST):
        raise ValueError(
            f"This Doc has merged tokens, and taking them apart needs {HOST}. Get it with `python -m spacy download "
            f"{HOST}`, or merge the tokens after this component has run."
        )
    return spacy.load(HOST)


def _keep_entity_edits(merged: Doc, fresh: Doc) -> None:
    """Carry over the entities that were added, relabelled or removed since the merge.

    An entity inside a merged token, or one that the merge stretched, stays as the fresh parse has it.
    """
    if not merged.has_annotation("ENT_IOB"):
        return
    labels = {(ent.start_char, ent.end_char): ent.label_ for ent in merged.ents}
    kept = []
    for ent in fresh.ents:
        in_merged = merged.char_span(ent.start_char, ent.end_char)
        is_removed = in_merged is not None and not any(token.ent_type for token in in_merged)
        if not is_removed:
            kept.append(Span(fresh, ent.start, ent.end, labels.get((ent.start_char, ent.end_char), ent.label_)))
    for (start_char, end_char), label in labels.items():
        span = fresh.char_span(start_char, end_char, label)
        if span is not None and not any(token.ent_type for token in span):
            kept.append(span)
    fresh.ents = kept
