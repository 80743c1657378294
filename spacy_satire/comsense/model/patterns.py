"""Rows of scores -> the potentials of the one-vertex and the two-vertex patterns, each with its backward pass.

In the potentials, vertices and edges are ordered by text, then by type.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from spacy_satire.comsense.inference.potentials import Floats, Ints

from .batch import Batch
from .rows import LINKED_TYPES, N_LABELS, Blocks, Categories

BlocksByType = dict[str, Blocks]
RoleScores = dict[str, Floats]  # by linked type: role, label, entity's category, other's category


class _Edges(NamedTuple):
    """The edges from entities to one type of vertex, in a whole batch."""

    entities: Ints  # numbered within their type, as are the others
    others: Ints
    roles: Ints
    # A busy vertex and a long text divide their weight among their edges.
    entity_share: Floats
    other_share: Floats
    text_share: Floats


class Patterns:
    def __init__(self, batch: Batch, categories: Categories, are_optional: bool) -> None:
        self.categories = categories
        self.width = max(categories.values())
        self.are_optional = are_optional
        self.edges = {name: _gather_edges(batch, name) for name in LINKED_TYPES if name in categories}
        self.text_of_vertex, self.vertex_places = _order_by_text({name: batch[name].text for name in categories})
        edge_texts = {name: batch["entity"].text[edges.entities] for name, edges in self.edges.items()}
        self.text_of_edge, self.edge_places = _order_by_text(edge_texts)

    def ends(self) -> Ints:
        """For each edge, its two vertices."""
        ends = np.zeros((len(self.text_of_edge), 2), dtype=int)
        for name, edges in self.edges.items():
            ends[self.edge_places[name], 0] = self.vertex_places["entity"][edges.entities]
            ends[self.edge_places[name], 1] = self.vertex_places[name][edges.others]
        return ends

    def unary(self, blocks: BlocksByType) -> tuple[Floats, Callable[[Floats, BlocksByType], None]]:
        """A vertex's category variable plus its one-vertex pattern. The backward pass fills in the blocks given."""
        single = np.zeros((len(self.text_of_vertex), N_LABELS, self.width), dtype=np.float32)
        category = np.full((len(self.text_of_vertex), 1, self.width), -np.inf, dtype=np.float32)
        for name, places in self.vertex_places.items():
            single[places, :, : self.categories[name]] = blocks[name].shared + blocks[name].single
            category[places, :, : self.categories[name]] = blocks[name].category
        is_on = self._switch(single)

        def backprop(d_unary: Floats, d_blocks: BlocksByType) -> None:
            d_single = d_unary * is_on
            for name, places in self.vertex_places.items():
                d_blocks[name].single[:] = d_single[places, :, : self.categories[name]]
                d_blocks[name].shared[:] = d_blocks[name].single.sum(axis=2, keepdims=True)
                d_blocks[name].category[:] = d_unary[places, :, : self.categories[name]].sum(axis=1, keepdims=True)

        return category + single * is_on, backprop

    def pair(
        self, blocks: BlocksByType, role_scores: RoleScores
    ) -> tuple[Floats, Callable[[Floats, BlocksByType], RoleScores]]:
        """The halves from an edge's two ends, plus its role's score, whose gradient the backward pass returns."""
        n_entity = self.categories["entity"]
        pair = np.zeros((len(self.text_of_edge), N_LABELS, self.width, self.width), dtype=np.float32)
        for name, edges in self.edges.items():
            pair[self.edge_places[name], :, :n_entity, : self.categories[name]] = (
                edges.entity_share * blocks["entity"].pairs[name][edges.entities]
                + edges.other_share * blocks[name].pairs[name][edges.others]
                + edges.text_share * role_scores[name][edges.roles]
            )
        is_on = self._switch(pair)

        def backprop(d_pair: Floats, d_blocks: BlocksByType) -> RoleScores:
            d_pair = d_pair * is_on
            d_roles = {name: np.zeros_like(scores) for name, scores in role_scores.items()}
            for name, edges in self.edges.items():
                d_edges = d_pair[self.edge_places[name], :, :n_entity, : self.categories[name]]
                np.add.at(d_blocks["entity"].pairs[name], edges.entities, edges.entity_share * d_edges)
                np.add.at(d_blocks[name].pairs[name], edges.others, edges.other_share * d_edges)
                np.add.at(d_roles[name], edges.roles, edges.text_share * d_edges)
            return d_roles

        return pair * is_on, backprop

    def _switch(self, scores: Floats) -> np.ndarray:
        """A pattern that may be switched off is worth its score or nothing, whichever is more."""
        return (scores >= 0) | (not self.are_optional)


def _gather_edges(batch: Batch, linked_type: str) -> _Edges:
    by_text = [instance.edges[linked_type] for instance in batch["entity"].instances]
    sizes = [len(edges.roles) for edges in by_text]
    first_vertices = np.stack([batch["entity"].starts[:-1], batch[linked_type].starts[:-1]], axis=1)
    entities, others = (np.concatenate([edges.ends for edges in by_text]) + np.repeat(first_vertices, sizes, axis=0)).T
    counts = np.bincount(entities)[entities], np.bincount(others)[others], np.repeat(sizes, sizes)
    shares = (1 / count.astype(np.float32)[:, None, None, None] for count in counts)
    return _Edges(entities, others, np.concatenate([edges.roles for edges in by_text]), *shares)


def _order_by_text(texts: dict[str, Ints]) -> tuple[Ints, dict[str, Ints]]:
    """Given the text of each item of each type: those texts in order, and where the items of each type land."""
    joined = np.concatenate(list(texts.values()))
    order = np.argsort(joined, kind="stable")
    bounds = np.cumsum([len(of_type) for of_type in texts.values()])[:-1]
    return joined[order], dict(zip(texts, np.split(np.argsort(order), bounds), strict=True))
