"""How many of NOPE's triggers are found, and how like a person's sentence the statement is."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from spacy.language import Language

from scripts.data.nope import read_nope
from scripts.report import Rows

KINDS = {
    "clefts": "cleft",
    "aspectual_verbs": "change",
    "implicative_predicates": "implicative",
    "re_verbs": "repetition",
    "temporal_adverbs": "temporal",
    "numeric_determiners": "number",
    "embedded_question": "question",
}


def measure(nlp: Language, assets: Path, part: str) -> Rows:
    """NOPE gives no offsets, so any trigger of the right kind in the sentence counts, and of several the likest."""
    sentences = [item for item in read_nope(assets) if item.part == part and item.trigger_class in KINDS]
    overlaps: dict[str, list[tuple[float | None, float]]] = defaultdict(list)
    for item, doc in zip(sentences, nlp.pipe(item.text for item in sentences), strict=True):
        start, kind = len(item.text) - len(item.sentence), KINDS[item.trigger_class]
        found = [p for p in doc._.presuppositions if p.kind == kind and p.adverb is None and p.trigger.end_char > start]
        ours = max((word_overlap(p.statement, item.presupposition) for p in found), default=None)
        for name in "all", item.trigger_class:
            overlaps[name].append((ours, word_overlap(item.sentence, item.presupposition)))
    return {
        name: {
            "sentences": len(pairs),
            "found": fmean(ours is not None for ours, _ in pairs),
            "overlap, where found": fmean(ours for ours, _ in pairs if ours is not None),
            "with a miss as 0": fmean(ours or 0.0 for ours, _ in pairs),
            "the whole sentence": fmean(whole for _, whole in pairs),
        }
        for name, pairs in overlaps.items()
    }


def word_overlap(one: str, other: str) -> float:
    """F1 over lower-cased words."""
    words, others = (Counter(re.findall(r"\w+", text.lower())) for text in (one, other))
    return 2 * (words & others).total() / (words.total() + others.total())
