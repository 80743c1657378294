"""The layers that give each vertex what the encoder, or the screen, found in its words.

Each has a judgement of its own, in column 0 of its rows. That goes to the sentences at a fixed weight, because both
were fitted to the training texts, and would be trusted too far if their weights were learned from those again.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_array
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.inference.potentials import Floats, Ints
from spacy_satire.core.ranges import expand

from .batch import Batch, Vertices
from .rows import Scored, Scores, WordScores, for_satire, multiply


class _Occurrences(NamedTuple):
    """The rows that fall inside each vertex."""

    vertices: Ints
    tokens: Ints
    rows: Floats


def build_pretrained_scores(weight: float, learned_weight: float, folder: str | None = None) -> Model[Batch, Scored]:
    """`weight` scales the encoder's own log-odds, and `learned_weight` what every vertex learns from its vectors.

    `folder` holds an exported encoder, by default the bundled one. It is read when training starts, and is saved with
    the weights.
    """
    attrs = {"settings": {"weight": weight, "learned_weight": learned_weight}, "source": "encoder", "folder": folder}
    return Model("pretrained_scores", forward, init=init, attrs=attrs, dims={"nI": None}, ops=NumpyOps())


def build_screen_scores(weight: float) -> Model[Batch, Scored]:
    """`weight` scales the screen's margin. A classifier has a screen if its model has this layer."""
    attrs = {"settings": {"weight": weight, "learned_weight": 0.0}, "source": "screen"}
    return Model("screen_scores", forward, attrs=attrs, dims={"nI": 1}, ops=NumpyOps())


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scored, Callable[[Scores], Any]]:
    learned_weight = model.attrs["settings"]["learned_weight"]
    names = [name for name in batch if learned_weight or name == "sentence"]
    found = {name: _occurrences(model, name, batch[name]) for name in names}
    inputs = {name: _sum_by_vertex(found[name], len(batch[name].text)) for name in names}
    weights = {name: _weights(model, name, batch[name].row_width) for name in names}

    def by_word(name: str, d_rows: Floats) -> list[WordScores]:
        if name not in found:
            return []
        vertices, tokens, rows = found[name]
        return [WordScores(vertices, tokens, np.einsum("od,od->o", rows, multiply(d_rows, weights[name].T)[vertices]))]

    def backprop(d_scores: Scores) -> None:
        for name, X in inputs.items() if learned_weight else ():
            model.inc_grad(f"{name}.W", learned_weight * X.T @ d_scores[name])

    return Scored({name: multiply(inputs[name], weights[name]) for name in names}, by_word), backprop


def _weights(model: Model, name: str, row_width: int) -> Floats:
    settings = model.attrs["settings"]
    weights = model.ops.alloc2f(model.get_dim("nI"), row_width)
    if name == "sentence":
        weights[0] = settings["weight"] * for_satire(row_width)
    if settings["learned_weight"]:
        weights += settings["learned_weight"] * model.get_param(f"{name}.W")
    return weights


def _occurrences(model: Model, name: str, vertices: Vertices) -> _Occurrences:
    parts = [_Occurrences(np.zeros(0, dtype=int), np.zeros(0, dtype=int), model.ops.alloc2f(0, model.get_dim("nI")))]
    for first_vertex, instance in zip(vertices.starts, vertices.instances, strict=False):
        if (found := instance.token_rows.get(model.attrs["source"])) is not None:
            spans = np.array(instance.spans[name], dtype=int).reshape(-1, 2)
            owners, places = expand(*np.searchsorted(found.tokens, spans.T))
            parts.append(_Occurrences(first_vertex + owners, found.tokens[places], found.rows[places]))
    return _Occurrences(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _sum_by_vertex(found: _Occurrences, n_vertices: int) -> Floats:
    count = len(found.vertices)
    ones = coo_array((np.ones(count, dtype=np.float32), (found.vertices, np.arange(count))), shape=(n_vertices, count))
    return (ones @ found.rows).astype(np.float32)


def init(model: Model, X: Batch, Y: None = None) -> None:
    """The classifier has set the dimension nI to its encoder's width."""
    for name, vertices in X.items() if model.attrs["settings"]["learned_weight"] else ():
        model.set_param(f"{name}.W", model.ops.alloc2f(model.get_dim("nI"), vertices.row_width))
