"""Splits a margin among the patterns that fired."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_satire.core.offsets import Range

from .features.instance import ROLES, Instance
from .inference.potentials import Ints, Potentials

LETTERS = {"entity": "E", "action": "A", "quote": "Q", "sentence": "S"}


class FiredPattern(NamedTuple):
    spans: list[Range]
    categories: list[str]
    role: str | None
    contribution: float


def explain(
    instances: Sequence[Instance], vertex_types: Sequence[str], problem: Potentials, categories: Ints
) -> Iterator[list[FiredPattern]]:
    """For each text, a pattern for every vertex and every edge, strongest first.

    A contribution is what the vertex or edge scores in the best case for satire, less what it scores in the best
    case against. The categories are those of the case that won.
    """
    winners = (problem.margins(categories) > 0).astype(int)
    won = categories[np.arange(len(categories)), winners[problem.graph]].tolist()
    of_vertex, of_edge = ((scores[:, 1] - scores[:, 0]).tolist() for scores in problem.scores(categories))
    scored_edges = zip(problem.edges.tolist(), of_edge, strict=True)
    first = 0
    for instance in instances:
        vertices = [(LETTERS[name], span) for name in vertex_types for span in instance.spans[name]]
        names = [f"{letter}{won[first + i]}" for i, (letter, _) in enumerate(vertices)]
        fired = [FiredPattern([span], [names[i]], None, of_vertex[first + i]) for i, (_, span) in enumerate(vertices)]
        for edges in (instance.edges[name] for name in vertex_types if name in instance.edges):
            for role, mention in zip(edges.roles.tolist(), edges.spans, strict=True):
                ends, contribution = next(scored_edges)
                entity, other = (end - first for end in ends)
                fired.append(
                    FiredPattern(
                        [mention, vertices[other][1]],
                        [names[entity], names[other]],
                        ROLES[role],
                        contribution,
                    )
                )
        first += len(vertices)
        yield sorted(fired, key=lambda pattern: -abs(pattern.contribution))
