"""The scores that `spacy train` and `spacy evaluate` report."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.training import Example

from spacy_satire.comsense.annotations import get_is_satire, get_satire_score
from spacy_satire.comsense.inference.potentials import Floats
from spacy_satire.core import measures
from spacy_satire.core.pipe import Scorer

from .labels import gold_label


def make_satire_scorer() -> Scorer:
    return score_examples


def score_examples(examples: Iterable[Example], *, component: str | None = None, **kwargs: Any) -> dict[str, Any]:
    """Texts with no gold label are left out. Unlike spaCy's `score_cats`, this obeys the threshold."""
    examples = list(examples)
    if not examples:
        raise ValueError(
            "There is no text to evaluate on. `spacy evaluate` reads only .spacy files: "
            "for a table, use `spacy-satire evaluate`."
        )
    rows = [
        (gold, get_is_satire(eg.predicted, component), get_satire_score(eg.predicted, component))
        for eg in examples
        if (gold := gold_label(eg.reference)) is not None
    ]
    gold_labels, flags, scores = np.array(rows, dtype=float).reshape(-1, 3).T
    return score_predictions(gold_labels == 1, flags == 1, scores)


def score_predictions(is_satire: np.ndarray, flagged: np.ndarray, scores: Floats) -> dict[str, float | None]:
    """Precision, recall and F1 of the satire class, and the area under the ROC curve."""
    precision, recall, f1 = measures.precision_recall_f1(is_satire, flagged)
    auc = measures.auc(is_satire, scores) if 0 < is_satire.sum() < len(is_satire) else None
    return {"satire_p": precision, "satire_r": recall, "satire_f": f1, "satire_auc": auc}
