"""Removes vertices from the inference problem in closed form, for a whole batch and both labels at once.

A leaf's best category depends only on its neighbour's, so it becomes a score on that neighbour. Likewise a
vertex with two neighbours becomes an edge between them. Neither changes the optimum. Repeating both leaves
only the vertices that have three neighbours or more, and in most articles there are none.
"""

from typing import NamedTuple

import numpy as np

from .potentials import Floats, Ints, Potentials


class Fold(NamedTuple):
    vertices: Ints
    neighbours: Ints  # vertex, neighbour: one column for leaves, two for links
    best: Ints  # vertex, label, and an axis for each neighbour's category


def fold(problem: Potentials) -> tuple[Potentials, list[Fold]]:
    """The same problem with fewer edges, and the folds that `unfold` needs to undo."""
    unary, edges = problem.unary.astype(np.float64), problem.edges
    pair: Floats = problem.pair.astype(np.float64)
    # Neighbours cannot be folded in one round. A scrambled order halves a chain in each round where the
    # plain order would take one link off it; numbering within the graph keeps the batch from mattering.
    position = np.arange(len(unary)) - np.searchsorted(problem.graph, problem.graph)
    order = position * 2654435761 % 2**32
    folds = []
    while len(edges):
        edges, pair = _merge_parallel(edges, pair)
        degree = np.bincount(edges.ravel(), minlength=len(unary))
        rank = (degree * 2**32 + order)[edges]
        goes = degree <= 2
        goes[edges[np.arange(len(edges)), rank.argmax(axis=1)]] = False
        touched = goes[edges].any(axis=1)
        if not touched.any():
            break
        near, near_pair = _turn(edges[touched], pair[touched], goes[edges[touched, 1]])
        by_vertex = np.argsort(near[:, 0], kind="stable")
        near, near_pair = near[by_vertex], near_pair[by_vertex]
        is_leaf = degree[near[:, 0]] == 1

        leaves, stems = near[is_leaf].T
        scores = unary[leaves][..., None] + near_pair[is_leaf]
        np.add.at(unary, stems, scores.max(axis=2))
        folds.append(Fold(leaves, stems[:, None], scores.argmax(axis=2)))

        links, ends = near[~is_leaf][::2, 0], near[~is_leaf, 1].reshape(-1, 2)
        left, right = near_pair[~is_leaf][::2], near_pair[~is_leaf][1::2]
        scores = unary[links][..., None, None] + left[..., :, None] + right[..., None, :]
        folds.append(Fold(links, ends, scores.argmax(axis=2)))
        edges, pair = (
            np.concatenate([edges[~touched], ends]),
            np.concatenate([pair[~touched], scores.max(axis=2)]),
        )
    return problem._replace(unary=unary, pair=pair, edges=edges), folds


def unfold(categories: Ints, folds: list[Fold]) -> None:
    """Fill in the categories (vertex, label) of the folded vertices from those of the rest."""
    labels = np.arange(categories.shape[1])
    for vertices, neighbours, best in reversed(folds):
        categories[vertices] = best[np.arange(len(vertices))[:, None], labels, *categories[neighbours.T]]


def _turn(edges: Ints, pair: Floats, where: np.ndarray) -> tuple[Ints, Floats]:
    return (
        np.where(where[:, None], edges[:, ::-1], edges),
        np.where(where[:, None, None, None], pair.swapaxes(2, 3), pair),
    )


def _merge_parallel(edges: Ints, pair: Floats) -> tuple[Ints, Floats]:
    edges, pair = _turn(edges, pair, edges[:, 0] > edges[:, 1])
    keys = edges[:, 0] * 2**32 + edges[:, 1]
    by_key = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[by_key], prepend=-1))
    return edges[by_key[firsts]], np.add.reduceat(pair[by_key], firsts)
