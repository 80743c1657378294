"""Mined samples for `spacy train` and `spacy evaluate`: the reader and the scorer."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import DocBin, Span
from spacy.training import Example

from spacy_presup.annotations import read_scores

from .candidates import CANDIDATES_KEY, DEFAULT_ADVERBS, SAMPLES_KEY


def create_corpus(path: str | None, samples: str, limit: int = 0) -> Callable[[Language], list[Example]]:
    """Reads the span group `samples` from a mined DocBin. A `limit` takes that many Docs, evenly spread."""

    def read(nlp: Language) -> list[Example]:
        if not path:
            raise ValueError("The corpus has no path. Pass --paths.train and --paths.dev.")
        return list(_read(Path(path).resolve(), Path(path).stat().st_mtime_ns, samples, limit))

    return read


@lru_cache(maxsize=2)  # spaCy asks for the training set twice, and for the development set at every evaluation
def _read(path: Path, modified: int, samples: str, limit: int) -> list[Example]:
    docs = DocBin().from_disk(path)
    step = max(1, len(docs) // limit) if limit else 1
    examples = []
    for doc in islice(docs.get_docs(spacy.blank("en").vocab), 0, step * limit or None, step):
        if samples not in doc.spans:
            raise ValueError(f"{path} has no samples named '{samples}', only {list(doc.spans)}. Mine it first.")
        spans = list(doc.spans[samples])
        doc.spans.clear()  # spaCy copies the predicted Doc at every step, with all that it holds
        doc.user_data.clear()
        if spans:
            predicted = doc.copy()
            doc.spans[SAMPLES_KEY] = spans
            predicted.spans[CANDIDATES_KEY] = [Span(predicted, span.start, span.end) for span in spans]
            examples.append(Example(predicted, doc))
    return examples


def make_trigger_scorer() -> Callable[..., dict[str, float | None]]:
    return score_examples


def score_examples(
    examples: Iterable[Example],
    *,
    component: str | None = None,
    labels: Collection[str] = DEFAULT_ADVERBS,
    **kwargs: Any,
) -> dict[str, float | None]:
    """Accuracy at even odds on the reference's samples. A governor that got no score counts as a "no"."""
    right = []
    for eg in examples:
        scores = read_scores(eg.predicted, component) or {}
        for span in eg.reference.spans.get(SAMPLES_KEY, ()):
            right.append((scores.get(span.start_char, 0.0) >= 0.5) == (span.label_ in labels))
    return {"trigger_acc": float(np.mean(right)) if right else None}
