"""The inference problem: a score for each choice of categories, under each label."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Ints = NDArray[np.int64]
type Floats = NDArray[np.floating]

LABELS = ("REAL", "SATIRE")  # in the order of the label axis


class WordScores(NamedTuple):
    """What tokens gave vertices. A token may have several entries for one vertex."""

    vertices: Ints
    tokens: Ints  # numbered within their text
    values: Floats


class Potentials(NamedTuple):
    """The graphs of a batch, side by side. A vertex with fewer categories than the widest has -inf for the rest."""

    unary: Floats  # vertex, label, category: the category variable and its one-vertex pattern
    pair: Floats  # edge, label, category of the first end, category of the second: the two-vertex pattern
    edges: Ints  # edge, end
    graph: Ints  # which graph each vertex belongs to, ascending
    n_graphs: int
    by_word: Callable[[Floats], WordScores] | None = None  # splits a weighted sum of `unary` among the words

    def chosen(self, categories: Ints) -> tuple[tuple[Ints, ...], tuple[Ints, ...]]:
        """Indices into `unary` and `pair` of the patterns that these categories (vertex, label) fire."""
        labels = np.arange(len(LABELS))
        vertices, edges = np.arange(len(self.unary))[:, None], np.arange(len(self.edges))[:, None]
        return (vertices, labels, categories), (edges, labels, *categories[self.edges.T])

    def scores(self, categories: Ints) -> tuple[Floats, Floats]:
        """What each vertex and each edge scores under each label."""
        in_unary, in_pair = self.chosen(categories)
        return self.unary[in_unary].astype(np.float64), self.pair[in_pair].astype(np.float64)

    def totals(self, categories: Ints) -> Floats:
        """The objective of each graph under each label."""
        totals = np.zeros((self.n_graphs, len(LABELS)))
        vertex_scores, edge_scores = self.scores(categories)
        np.add.at(totals, self.graph, vertex_scores)
        np.add.at(totals, self.graph[self.edges[:, 0]], edge_scores)
        return totals

    def margins(self, categories: Ints) -> Floats:
        """By how much the best case for satire beats the best case against it."""
        return self.totals(categories) @ np.array([-1.0, 1.0])

    def word_scores(self, categories: Ints) -> WordScores:
        """What each word adds to the margin through its vertex. Only the vertex's share of the bias is left over."""
        assert self.by_word is not None, "These potentials did not come from a model"
        weights = np.zeros_like(self.unary)
        weights[self.chosen(categories)[0]] = np.array([-1.0, 1.0])
        return self.by_word(weights)
