"""Exact inference: the best category for every vertex, under each label."""

from typing import Literal

import numpy as np

from .folding import fold, unfold
from .ilp import solve_ilp
from .potentials import Ints, Potentials

Solver = Literal["fold", "ilp"]


def infer(problem: Potentials, solver: Solver = "fold") -> Ints:
    """Categories by vertex and label. "ilp" gives HiGHS each whole graph, "fold" only what will not fold."""
    if solver == "ilp":
        return _solve(problem, np.arange(len(problem.unary)))
    rest, folds = fold(problem)
    categories = _solve(rest, np.unique(rest.edges))
    unfold(categories, folds)
    return categories


def _solve(problem: Potentials, vertices: Ints) -> Ints:
    """Give these vertices to HiGHS, one graph at a time. Each of the others takes its own best category."""
    categories = problem.unary.argmax(axis=2)
    graph_of_edge = problem.graph[problem.edges[:, 0]]
    for graph in np.unique(problem.graph[vertices]):
        its_vertices, its_edges = vertices[problem.graph[vertices] == graph], graph_of_edge == graph
        edges = np.searchsorted(its_vertices, problem.edges[its_edges])
        for label in range(categories.shape[1]):
            unary, pair = problem.unary[its_vertices, label], problem.pair[its_edges, label]
            categories[its_vertices, label] = solve_ilp(unary, pair, edges)
    return categories
