"""A linear layer from the TF-IDF features of each vertex to its scores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.inference.potentials import Floats, Ints
from spacy_satire.core.keys import Keys

from .batch import Batch, Vertices
from .rows import Scored, Scores, WordScores


def build_lexical_scores(
    min_texts: int, max_features: int, smoothing: float, contrast: float = 0.0
) -> Model[Batch, Scored]:
    """Its vocabulary is, for each vertex type, the `max_features` commonest that occur in `min_texts` or more.

    A text's features are scaled to length 1, so that long texts weigh no more than short ones. `smoothing` is
    added to the squared length first, so that a few words alone weigh less. `contrast`, from 0 to 1, is how far a
    feature's IDF is scaled by its log-count ratio between the labels, as in NBSVM (Wang and Manning, 2012).
    """
    settings = {"min_texts": min_texts, "max_features": max_features, "smoothing": smoothing}
    attrs = {"settings": settings, "contrast": contrast, "dropout_rate": 0.0}
    return Model("lexical_scores", forward, init=init, attrs=attrs, ops=NumpyOps())


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scored, Callable[[Scores], Any]]:
    dropout = model.attrs["dropout_rate"] if is_train else 0.0
    known = {name: vertices.known(model.get_param(f"{name}.keys")) for name, vertices in batch.items()}
    inputs = {name: _features(model, name, *known[name], dropout) for name in batch}
    scores = {name: X @ model.get_param(f"{name}.W") for name, X in inputs.items()}

    def by_word(name: str, d_rows: Floats) -> list[WordScores]:
        found, columns = known[name]
        weights = np.einsum("oc,oc->o", model.get_param(f"{name}.W")[columns], d_rows[found.owners])
        return found.credit_words(inputs[name].data * weights)

    def backprop(d_scores: Scores) -> None:
        for name, X in inputs.items():
            model.inc_grad(f"{name}.W", X.T @ d_scores[name])

    return Scored(scores, by_word), backprop


def _features(model: Model, name: str, found: Vertices, columns: Ints, dropout: float) -> Any:
    idf = model.get_param(f"{name}.idf")
    values = found.shares * idf[columns]
    text = found.text[found.owners]
    lengths = np.sqrt(np.bincount(text, values**2 * found.counts) + model.attrs["settings"]["smoothing"])
    values /= lengths[text]
    if dropout:
        values *= model.ops.get_dropout_mask(values.shape, dropout)
    return coo_array((values, (found.owners, columns)), shape=(len(found.text), len(idf)))


def init(model: Model, X: Batch, Y: None = None) -> None:
    settings = model.attrs["settings"]
    for name, vertices in X.items():
        # A text's keys are sorted, so these are each key's first occurrence in each text.
        text = vertices.text[vertices.owners]
        firsts = np.flatnonzero(np.diff(vertices.keys, prepend=0) | np.diff(text, prepend=-1))
        keys, texts = _commonest(vertices.keys[firsts], settings["min_texts"], settings["max_features"])
        idf = 1 + np.log(len(vertices.starts) / (1 + texts))
        if (contrast := model.attrs["contrast"]) and vertices.is_satire is not None and len(keys):
            in_satire = np.sort(vertices.keys[firsts[vertices.is_satire[text[firsts]]]])
            satire = np.searchsorted(in_satire, keys, "right") - np.searchsorted(in_satire, keys)
            idf *= 1 - contrast + contrast * _unevenness(satire, texts - satire)
        model.set_param(f"{name}.keys", keys)
        model.set_param(f"{name}.idf", idf.astype(np.float32))
        model.set_param(f"{name}.W", model.ops.alloc2f(len(keys), vertices.row_width))


def _commonest(occurrences: Keys, min_texts: int, limit: int) -> tuple[Keys, np.ndarray]:
    keys, texts = np.unique(occurrences, return_counts=True)
    kept = np.argsort(-texts, kind="stable")[:limit]
    kept = np.sort(kept[texts[kept] >= min_texts])
    return keys[kept], texts[kept]


def _unevenness(satire: np.ndarray, real: np.ndarray) -> np.ndarray:
    """The size of each feature's log-count ratio, 1 on average."""
    first, second = ((counts + 2) / (counts + 2).sum() for counts in (satire, real))
    ratios = np.abs(np.log(first / second)) + 1e-6
    return ratios / ratios.mean()
