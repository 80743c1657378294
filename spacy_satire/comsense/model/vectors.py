"""A linear layer from the word vectors of each vertex to its scores, for the words that training never saw."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from spacy.lang.en.stop_words import STOP_WORDS
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.inference.potentials import Floats
from spacy_satire.core.keys import key_of
from spacy_satire.core.vectors import read_vectors

from .batch import Batch, Vertices
from .rows import Scored, Scores, WordScores, multiply


def build_vector_scores(weight: float, smoothing: float, table: str | None = None) -> Model[Batch, Scored]:
    """A text's vectors are scaled so that their sum has length `weight`, or less where words are few.

    `table` is a file that scripts/data/vectors.py wrote, by default the bundled one. It is read when training starts
    and is saved with the model, which so depends neither on that file nor on the host's vectors.
    """
    attrs = {"settings": {"weight": weight, "smoothing": smoothing}, "table": table}
    return Model("vector_scores", forward, init=init, attrs=attrs, ops=NumpyOps())


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scored, Callable[[Scores], Any]]:
    scaled = {name: _vectors(model, name, vertices) for name, vertices in batch.items()}
    inputs = {name: sums * scales[:, None] for name, (sums, scales) in scaled.items()}
    scores = {
        name: (np.matmul if is_train else multiply)(X, model.get_param(f"{name}.W")) for name, X in inputs.items()
    }

    def by_word(name: str, d_rows: Floats) -> list[WordScores]:
        found, rows = batch[name].known(model.get_param("keys"))
        vectors = model.get_param("vectors")[rows] / np.float32(127) - model.get_param(f"{name}.mean")
        directions = multiply(d_rows, model.get_param(f"{name}.W").T) * scaled[name][1][:, None]
        return found.credit_words(found.shares * np.einsum("od,od->o", vectors, directions[found.owners]))

    def backprop(d_scores: Scores) -> None:
        for name, X in inputs.items():
            model.inc_grad(f"{name}.W", X.T @ d_scores[name])

    return Scored(scores, by_word), backprop


def _sums(model: Model, vertices: Vertices) -> tuple[Floats, Floats]:
    """For each vertex, the weighted sum of its words' vectors, and the sum of the weights."""
    found, rows = vertices.known(model.get_param("keys"))
    is_used = np.zeros(len(model.get_param("keys")), dtype=bool)
    is_used[rows] = True
    used = np.flatnonzero(is_used)
    column_of = np.empty(len(is_used), dtype=np.int32)
    column_of[used] = np.arange(len(used))
    columns = column_of[rows]
    words = coo_array((found.shares, (found.owners, columns)), shape=(len(vertices.text), len(used)))
    vectors = model.get_param("vectors")[used] / np.float32(127)
    return words @ vectors, np.bincount(found.owners, found.shares, len(vertices.text)).astype(np.float32)


def _vectors(model: Model, name: str, vertices: Vertices) -> tuple[Floats, Floats]:
    """For each vertex, the sum of its words' centred vectors, and what its text scales that by."""
    sums, weights = _sums(model, vertices)
    sums -= weights[:, None] * model.get_param(f"{name}.mean")
    firsts, text = np.unique(vertices.starts[vertices.text], return_inverse=True)
    lengths = np.sqrt((np.add.reduceat(sums, firsts) ** 2).sum(axis=1) + model.attrs["settings"]["smoothing"])
    return sums, (model.attrs["settings"]["weight"] / lengths)[text]


def init(model: Model, X: Batch, Y: None = None) -> None:
    keys, vectors = read_vectors(model.attrs["table"])
    is_content = ~np.isin(keys, [key_of(word) for word in STOP_WORDS])
    model.set_param("keys", keys[is_content])
    model.set_param("vectors", vectors[is_content])
    for name, vertices in X.items():
        sums, weights = _sums(model, vertices)
        model.set_param(f"{name}.mean", (sums.sum(axis=0, dtype="f8") / max(weights.sum(), 1)).astype("f4"))
        model.set_param(f"{name}.W", model.ops.alloc2f(sums.shape[1], vertices.row_width))
