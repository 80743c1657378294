"""The Thinc model: instances -> a row of scores for each vertex -> potentials."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.features.instance import ROLES, Instance
from spacy_satire.comsense.inference.potentials import Floats, Potentials, WordScores

from .batch import Batch, gather
from .patterns import BlocksByType, Patterns
from .rows import LINKED_TYPES, Scored, Scores, pair_shape, row_width, split_rows


def build_comsense(
    lexical: Model[Batch, Scored] | None,
    vectors: Model[Batch, Scored] | None,
    encoder: Model[Batch, Scored] | None = None,
    screen: Model[Batch, Scored] | None = None,
    variant: Literal["F", "Q"] = "F",
    entity_categories: int = 2,
    action_categories: int = 3,
    quote_categories: int = 3,
    sentence_categories: int = 1,
    graph_weight: float = 0.3,
    optional_patterns: bool = False,
) -> Model[Sequence[Instance], Potentials]:
    """Variant F has entities, actions and quotes; Q has no actions. The paper has no sentences: 0 leaves them out.

    `graph_weight` scales the scores of all but the sentences. With `optional_patterns`, inference may switch off
    a pattern that would lower the score, as the paper's constraints allow.

    It is registered as both Comsense.v1 and v2. spaCy fills a config from the defaults only where the names agree, so
    a config that says v1 gains neither an encoder nor a screen.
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
    layers = [layer for layer in (lexical, vectors, encoder, screen) if layer is not None]
    if lexical is None and vectors is None and encoder is None:
        raise ValueError("The model needs at least one of the layers 'lexical', 'vectors' and 'encoder'.")
    return Model("comsense", forward, init=init, layers=layers, attrs={"settings": settings}, ops=NumpyOps())


def forward(
    model: Model, instances: Sequence[Instance], is_train: bool
) -> tuple[Potentials, Callable[[tuple[Floats, Floats]], Any]]:
    settings = model.attrs["settings"]
    categories = settings["categories"]
    batch = {name: gather(instances, name, row_width(categories, name)) for name in categories}
    patterns = Patterns(batch, categories, settings["optional_patterns"])

    (rows, rows_by_word), backprop_rows = _score_vertices(model, batch, is_train)
    blocks = {name: split_rows(categories, name, rows[name]) for name in categories}
    role_scores = {name: _weight(model, name) * model.get_param(f"{name}.roles") for name in patterns.edges}
    unary, backprop_unary = patterns.unary(blocks)
    pair, backprop_pair = patterns.pair(blocks, role_scores)

    def unary_to_rows(d_unary: Floats) -> tuple[Scores, BlocksByType]:
        d_rows = {name: np.zeros_like(rows[name]) for name in categories}
        d_blocks = {name: split_rows(categories, name, d_rows[name]) for name in categories}
        backprop_unary(d_unary, d_blocks)
        return d_rows, d_blocks

    def by_word(d_unary: Floats) -> WordScores:
        """The potentials are linear in the words' features, so a word's part is its feature times the gradient."""
        parts = [
            part._replace(vertices=patterns.vertex_places[name][part.vertices])
            for name, d_rows in unary_to_rows(d_unary)[0].items()
            for part in rows_by_word(name, d_rows)
        ]
        return WordScores(*map(np.concatenate, zip(*parts, strict=True)))

    def backprop(d_potentials: tuple[Floats, Floats]) -> None:
        d_unary, d_pair = d_potentials
        d_rows, d_blocks = unary_to_rows(d_unary)
        for name, d_roles in backprop_pair(d_pair, d_blocks).items():
            model.inc_grad(f"{name}.roles", _weight(model, name) * d_roles)
        backprop_rows(d_rows)

    return Potentials(unary, pair, patterns.ends(), patterns.text_of_vertex, len(instances), by_word), backprop


def _score_vertices(model: Model, batch: Batch, is_train: bool) -> tuple[Scored, Callable[[Scores], None]]:
    """The sum of the inner layers' rows, and a bias that a text's vertices share."""
    outputs, backprops = zip(*(layer(batch, is_train) for layer in model.layers), strict=True)
    rows = {}
    for name, vertices in batch.items():
        bias = vertices.share_of_text * model.get_param(f"{name}.b")
        rows[name] = _weight(model, name) * (sum(output.rows.get(name, 0) for output in outputs) + bias)

    def by_word(name: str, d_rows: Floats) -> list[WordScores]:
        return [part for output in outputs for part in output.by_word(name, _weight(model, name) * d_rows)]

    def backprop(d_rows: Scores) -> None:
        d_outputs = {name: _weight(model, name) * d_rows[name] for name in batch}
        for name, vertices in batch.items():
            model.inc_grad(f"{name}.b", (vertices.share_of_text * d_outputs[name]).sum(axis=0))
        for backprop_layer in backprops:
            backprop_layer(d_outputs)

    return Scored(rows, by_word), backprop


def _weight(model: Model, vertex_type: str) -> float:
    return 1.0 if vertex_type == "sentence" else model.attrs["settings"]["graph_weight"]


def init(model: Model, X: Sequence[Instance], Y: np.ndarray | None = None) -> None:
    """`Y` says which texts are satire."""
    categories = model.attrs["settings"]["categories"]
    batch = {name: gather(X, name, row_width(categories, name), Y) for name in categories}
    for layer in model.layers:
        layer.initialize(X=batch)
    for name, count in categories.items():
        model.set_param(f"{name}.b", model.ops.alloc1f(row_width(categories, name)))
        if name in LINKED_TYPES:
            model.set_param(f"{name}.roles", model.ops.alloc((len(ROLES), *pair_shape(categories, name))))
        # Equal weights would leave the categories indistinguishable for ever.
        for layer in model.layers:
            if count > 1 and layer.has_param(f"{name}.W"):
                block = split_rows(categories, name, layer.get_param(f"{name}.W")).category
                block[:] = np.random.normal(scale=0.1, size=block.shape)
