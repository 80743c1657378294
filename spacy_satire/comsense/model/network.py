"""The Thinc model: instances -> a row of scores for each vertex -> potentials."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.features.instance import ROLES, Instance
from spacy_satire.comsense.inference.potentials import Floats, Potentials

from .batch import Batch, gather
from .patterns import Patterns
from .rows import LINKED_TYPES, Scores, pair_shape, row_width, split_rows


def build_comsense(
    variant: Literal["F", "Q"],
    entity_categories: int,
    action_categories: int,
    quote_categories: int,
    sentence_categories: int,
    graph_weight: float,
    optional_patterns: bool,
    lexical: Model[Batch, Scores] | None,
    vectors: Model[Batch, Scores] | None,
) -> Model[Sequence[Instance], Potentials]:
    """Variant F has entities, actions and quotes; Q has no actions. The paper has no sentences: 0 leaves them out.

    `graph_weight` scales the scores of all but the sentences. With `optional_patterns`, inference may switch off
    a pattern that would lower the score, as the paper's constraints allow.
    """
    if min(entity_categories, action_categories, quote_categories) < 1 or sentence_categories < 0:
        raise ValueError("Entities, actions and quotes each need 1 category or more, and sentences 0 or more.")
    counts = {
        "entity": entity_categories,
        "action": action_categories if variant == "F" else 0,
        "quote": quote_categories,
        "sentence": sentence_categories,
    }
    settings = {
        "categories": {name: count for name, count in counts.items() if count},
        "graph_weight": graph_weight,
        "optional_patterns": optional_patterns,
    }
    layers = [layer for layer in (lexical, vectors) if layer is not None]
    if not layers:
        raise ValueError("The model needs a 'lexical' layer, a 'vectors' layer or both.")
    return Model("comsense", forward, init=init, layers=layers, attrs={"settings": settings}, ops=NumpyOps())


def forward(
    model: Model, instances: Sequence[Instance], is_train: bool
) -> tuple[Potentials, Callable[[tuple[Floats, Floats]], Any]]:
    settings = model.attrs["settings"]
    categories = settings["categories"]
    batch = {name: gather(instances, name) for name in categories}
    patterns = Patterns(batch, categories, settings["optional_patterns"])

    rows, backprop_rows = _score_vertices(model, batch, is_train)
    blocks = {name: split_rows(categories, name, rows[name]) for name in categories}
    role_scores = {name: _weight(model, name) * model.get_param(f"{name}.roles") for name in patterns.edges}
    unary, backprop_unary = patterns.unary(blocks)
    pair, backprop_pair = patterns.pair(blocks, role_scores)

    def backprop(d_potentials: tuple[Floats, Floats]) -> None:
        d_unary, d_pair = d_potentials
        d_rows = {name: np.zeros_like(rows[name]) for name in categories}
        d_blocks = {name: split_rows(categories, name, d_rows[name]) for name in categories}
        backprop_unary(d_unary, d_blocks)
        for name, d_roles in backprop_pair(d_pair, d_blocks).items():
            model.inc_grad(f"{name}.roles", _weight(model, name) * d_roles)
        backprop_rows(d_rows)

    return Potentials(unary, pair, patterns.ends(), patterns.text_of_vertex, len(instances)), backprop


def _score_vertices(model: Model, batch: Batch, is_train: bool) -> tuple[Scores, Callable[[Scores], None]]:
    """The sum of the inner layers' rows, and a bias that a text's vertices share."""
    outputs, backprops = zip(*(layer(batch, is_train) for layer in model.layers), strict=True)
    rows = {}
    for name, vertices in batch.items():
        bias = vertices.share_of_text * model.get_param(f"{name}.b")
        rows[name] = _weight(model, name) * (sum(output[name] for output in outputs) + bias)

    def backprop(d_rows: Scores) -> None:
        d_outputs = {name: _weight(model, name) * d_rows[name] for name in batch}
        for name, vertices in batch.items():
            model.inc_grad(f"{name}.b", (vertices.share_of_text * d_outputs[name]).sum(axis=0))
        for backprop_layer in backprops:
            backprop_layer(d_outputs)

    return rows, backprop


def _weight(model: Model, vertex_type: str) -> float:
    return 1.0 if vertex_type == "sentence" else model.attrs["settings"]["graph_weight"]


def init(model: Model, X: Sequence[Instance], Y: np.ndarray | None = None) -> None:
    """`Y` says which texts are satire."""
    categories = model.attrs["settings"]["categories"]
    batch = {name: gather(X, name, Y) for name in categories}
    no_rows = {name: model.ops.alloc2f(0, row_width(categories, name)) for name in categories}
    for layer in model.layers:
        layer.initialize(X=batch, Y=no_rows)
    for name, count in categories.items():
        model.set_param(f"{name}.b", model.ops.alloc1f(row_width(categories, name)))
        if name in LINKED_TYPES:
            model.set_param(f"{name}.roles", model.ops.alloc((len(ROLES), *pair_shape(categories, name))))
        # Equal weights would leave the categories indistinguishable for ever.
        for layer in model.layers:
            if count > 1 and layer.has_param(f"{name}.W"):
                block = split_rows(categories, name, layer.get_param(f"{name}.W")).category
                block[:] = np.random.normal(scale=0.1, size=block.shape)
