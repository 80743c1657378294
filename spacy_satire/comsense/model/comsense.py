"""The Thinc model: instances -> potentials.

Inner layers give each vertex a row of scores, all linear in its features. The row is read as

    shared    label                     one-vertex patterns, whatever the category
    category  category                  the category variables
    single    label, category           one-vertex patterns
    NEIGHBOUR label, entity's, other's  its half of the two-vertex patterns with each type of neighbour

and an edge's potential is the halves from its two ends, plus an indicator for its role.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, Literal, NamedTuple

import numpy as np
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.features.instance import ROLES, Instance
from spacy_satire.comsense.inference.potentials import LABELS, Floats, Ints, Potentials

from .batch import Batch, gather
from .lexical import Scores

N_LABELS = len(LABELS)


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


def _shapes(categories: dict[str, int], name: str) -> dict[str, tuple[int, ...]]:
    """The blocks in a row of scores."""
    count = categories[name]
    shapes: dict[str, tuple[int, ...]] = {"shared": (N_LABELS, 1), "category": (1, count), "single": (N_LABELS, count)}
    for other in "action", "quote":
        if other in categories and name in ("entity", other):
            shapes[other] = (N_LABELS, categories["entity"], categories[other])
    return shapes


def _blocks(categories: dict[str, int], name: str, rows: Floats) -> dict[str, Floats]:
    """Views of the blocks, so that the backward pass can write through them."""
    blocks, start = {}, 0
    for block, shape in _shapes(categories, name).items():
        blocks[block] = rows[:, start : start + prod(shape)].reshape(len(rows), *shape)
        start += prod(shape)
    return blocks


class _Edges(NamedTuple):
    ends: Ints  # edge, end; each numbered within its vertex type
    roles: Ints
    shares: Floats  # edge, term: a busy entity and a long text divide their weight among their edges


def _gather_edges(instances: Sequence[Instance], batch: Batch, name: str) -> _Edges:
    links = [instance.links[name] for instance in instances]
    sizes = [len(link.roles) for link in links]
    firsts = np.stack([batch["entity"].starts[:-1], batch[name].starts[:-1]], axis=1)
    ends = np.concatenate([link.ends for link in links]) + np.repeat(firsts, sizes, axis=0)
    crowds = [*(np.bincount(end)[end] for end in ends.T), np.repeat(sizes, sizes)]
    shares = 1 / np.stack(crowds, axis=1).astype(np.float32)
    return _Edges(ends, np.concatenate([link.roles for link in links]), shares[..., None, None, None])


def forward(
    model: Model, instances: Sequence[Instance], is_train: bool
) -> tuple[Potentials, Callable[[tuple[Floats, Floats]], Any]]:
    categories = model.attrs["settings"]["categories"]
    width = max(categories.values())
    batch = {name: gather(instances, name) for name in categories}
    outputs, backprops = zip(*(layer(batch, is_train) for layer in model.layers), strict=True)
    weights = {name: 1.0 if name == "sentence" else model.attrs["settings"]["graph_weight"] for name in categories}
    shares = {name: 1 / np.diff(v.starts)[v.text, None].astype(np.float32) for name, v in batch.items()}
    rows = {
        name: weights[name] * (sum(output[name] for output in outputs) + shares[name] * model.get_param(f"{name}.b"))
        for name in categories
    }
    blocks = {name: _blocks(categories, name, rows[name]) for name in categories}
    edges = {name: _gather_edges(instances, batch, name) for name in ("action", "quote") if name in categories}

    # Vertices and edges are ordered by text, then by type.
    vertex_places = _places({name: vertices.text for name, vertices in batch.items()})
    edge_places = _places({name: batch["entity"].text[e.ends[:, 0]] for name, e in edges.items()})
    n_vertices, n_edges = (sum(map(len, places.values())) for places in (vertex_places, edge_places))
    single = np.zeros((n_vertices, N_LABELS, width), dtype=np.float32)
    category = np.full((n_vertices, 1, width), -np.inf, dtype=np.float32)
    pair = np.zeros((n_edges, N_LABELS, width, width), dtype=np.float32)
    graph, ends = np.zeros(n_vertices, dtype=int), np.zeros((n_edges, 2), dtype=int)
    for name, places in vertex_places.items():
        graph[places] = batch[name].text
        single[places, :, : categories[name]] = blocks[name]["shared"] + blocks[name]["single"]
        category[places, :, : categories[name]] = blocks[name]["category"]
    for name, (own_ends, roles, edge_shares) in edges.items():
        entity, other = own_ends.T
        ends[edge_places[name]] = np.stack([vertex_places["entity"][entity], vertex_places[name][other]], axis=1)
        pair[edge_places[name], :, : categories["entity"], : categories[name]] = (
            edge_shares[:, 0] * blocks["entity"][name][entity]
            + edge_shares[:, 1] * blocks[name][name][other]
            + edge_shares[:, 2] * weights[name] * model.get_param(f"{name}.roles")[roles]
        )
    # A pattern that may be switched off is worth its score or nothing, whichever is more.
    single_on, pair_on = (
        (scores >= 0) | (not model.attrs["settings"]["optional_patterns"]) for scores in (single, pair)
    )

    def backprop(d_potentials: tuple[Floats, Floats]) -> None:
        d_unary, d_pair = d_potentials[0], d_potentials[1] * pair_on
        d_single = d_unary * single_on
        d_rows = {name: np.zeros_like(rows[name]) for name in categories}
        d_blocks = {name: _blocks(categories, name, d_rows[name]) for name in categories}
        for name, places in vertex_places.items():
            d_blocks[name]["single"][:] = d_single[places, :, : categories[name]]
            d_blocks[name]["shared"][:] = d_blocks[name]["single"].sum(axis=2, keepdims=True)
            d_blocks[name]["category"][:] = d_unary[places, :, : categories[name]].sum(axis=1, keepdims=True)
        for name, (own_ends, roles, edge_shares) in edges.items():
            d_own = d_pair[edge_places[name], :, : categories["entity"], : categories[name]]
            d_roles = np.zeros_like(model.get_param(f"{name}.roles"))
            np.add.at(d_blocks["entity"][name], own_ends[:, 0], edge_shares[:, 0] * d_own)
            np.add.at(d_blocks[name][name], own_ends[:, 1], edge_shares[:, 1] * d_own)
            np.add.at(d_roles, roles, edge_shares[:, 2] * weights[name] * d_own)
            model.inc_grad(f"{name}.roles", d_roles)
        for name in categories:
            d_rows[name] *= weights[name]
            model.inc_grad(f"{name}.b", (shares[name] * d_rows[name]).sum(axis=0))
        for layer_backprop in backprops:
            layer_backprop(d_rows)

    return Potentials(category + single * single_on, pair * pair_on, ends, graph, len(instances)), backprop


def _places(texts: dict[str, Ints]) -> dict[str, Ints]:
    """Where the items of each type land when all are sorted by their text."""
    places = np.argsort(np.argsort(np.concatenate(list(texts.values())), kind="stable"))
    return dict(zip(texts, np.split(places, np.cumsum([len(t) for t in texts.values()])[:-1]), strict=True))


def init(model: Model, X: Sequence[Instance], Y: np.ndarray | None = None) -> None:
    """`Y` says which texts are satire."""
    categories = model.attrs["settings"]["categories"]
    batch = {name: gather(X, name, Y) for name in categories}
    shapes = {name: _shapes(categories, name) for name in categories}
    rows = {name: model.ops.alloc2f(0, sum(map(prod, shapes[name].values()))) for name in categories}
    for layer in model.layers:
        layer.initialize(X=batch, Y=rows)
    for name in categories:
        model.set_param(f"{name}.b", model.ops.alloc1f(rows[name].shape[1]))
        if name in shapes[name]:
            model.set_param(f"{name}.roles", model.ops.alloc((len(ROLES), *shapes[name][name])))
        # Equal weights would leave the categories indistinguishable for ever.
        for layer in model.layers:
            if categories[name] > 1 and layer.has_param(f"{name}.W"):
                block = _blocks(categories, name, layer.get_param(f"{name}.W"))["category"]
                block[:] = np.random.normal(scale=0.1, size=block.shape)
