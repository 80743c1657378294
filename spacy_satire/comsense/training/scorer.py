"""The scores that `spacy train` and `spacy evaluate` report."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.scorer import PRFScore
from spacy.training import Example

from spacy_satire.comsense.annotations import get_is_satire, get_satire_score
from spacy_satire.comsense.inference.potentials import Floats
from spacy_satire.core.pipe import Scorer

from .labels import gold_label


def make_satire_scorer() -> Scorer:
    return score_examples


def score_examples(examples: Iterable[Example], *, component: str | None = None, **kwargs: Any) -> dict[str, Any]:
    """Texts with no gold label are left out. Unlike spaCy's `score_cats`, this obeys the threshold."""
    rows = [
        (gold, get_is_satire(eg.predicted, component), get_satire_score(eg.predicted, component))
        for eg in examples
        if (gold := gold_label(eg.reference)) is not None
    ]
    gold_labels, flags, scores = np.array(rows, dtype=float).reshape(-1, 3).T
    return score_predictions(gold_labels == 1, flags == 1, scores)


def score_predictions(is_satire: np.ndarray, flagged: np.ndarray, scores: Floats) -> dict[str, float | None]:
    """Precision, recall and F1 of the satire class, and the area under the ROC curve."""
    hits = int((is_satire & flagged).sum())
    prf = PRFScore(tp=hits, fp=int(flagged.sum()) - hits, fn=int(is_satire.sum()) - hits)
    real, satire = np.sort(scores[~is_satire]), scores[is_satire]
    auc = None
    if len(real) and len(satire):
        beaten = np.searchsorted(real, satire, "left") + np.searchsorted(real, satire, "right")
        auc = float(beaten.mean() / 2 / len(real))
    return {"satire_p": prf.precision, "satire_r": prf.recall, "satire_f": prf.fscore, "satire_auc": auc}
