"""Splits a margin among the patterns that fired, and a vertex's part of it among its words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_satire.core.offsets import Range

from .features.instance import ROLES, Instance, TokenRows
from .inference.potentials import Ints, Potentials, WordScores

LETTERS = {"entity": "E", "action": "A", "quote": "Q", "sentence": "S"}
WORDS_NAMED = 5  # for each vertex

Words = list[tuple[int, float]]  # a token and its contribution, strongest first


class FiredPattern(NamedTuple):
    spans: list[Range]
    categories: list[str]
    role: str | None
    contribution: float
    words: Words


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
    words = _by_vertex(problem.word_scores(categories), len(won))
    scored_edges = zip(problem.edges.tolist(), of_edge, strict=True)
    first = 0
    for instance in instances:
        vertices = [(LETTERS[name], span) for name in vertex_types for span in instance.spans[name]]
        names = [f"{letter}{won[first + i]}" for i, (letter, _) in enumerate(vertices)]
        fired = [
            FiredPattern([span], [names[i]], None, of_vertex[first + i], _named(words[first + i], instance.words))
            for i, (_, span) in enumerate(vertices)
        ]
        for edges in (instance.edges[name] for name in vertex_types if name in instance.edges):
            for role, mention in zip(edges.roles.tolist(), edges.spans, strict=True):
                ends, contribution = next(scored_edges)
                entity, other = (end - first for end in ends)
                spans = [mention, vertices[other][1]]
                fired.append(FiredPattern(spans, [names[entity], names[other]], ROLES[role], contribution, []))
        first += len(vertices)
        yield _strongest_first(fired)


def explain_screen(sentences: list[Range], found: TokenRows, words: list[str]) -> list[FiredPattern]:
    """For a text that the screen cleared, a pattern for each sentence that it read."""
    sentence = np.searchsorted([start for start, _ in sentences], found.tokens, side="right") - 1
    totals = np.bincount(sentence, found.rows[:, 0]).tolist()
    by_sentence = _by_vertex(WordScores(sentence, found.tokens, found.rows[:, 0]), len(totals))
    fired = [
        FiredPattern([span], ["S0"], None, total, _named(its_words, words))
        for span, total, its_words in zip(sentences, totals, by_sentence, strict=False)
    ]
    return _strongest_first(fired)


def _strongest_first(fired: list[FiredPattern]) -> list[FiredPattern]:
    return sorted(fired, key=lambda pattern: -abs(pattern.contribution))


def _by_vertex(scores: WordScores, n_vertices: int) -> list[Words]:
    """Sums what each token gave each vertex."""
    pairs, pair_of = np.unique(scores.vertices.astype(np.int64) << 32 | scores.tokens, return_inverse=True)
    totals = np.bincount(pair_of, scores.values)
    order = np.lexsort((-np.abs(totals), pairs >> 32))
    ranked = list(zip((pairs[order] & 0xFFFFFFFF).tolist(), totals[order].tolist(), strict=True))
    bounds = np.searchsorted(pairs >> 32, np.arange(n_vertices + 1)).tolist()
    # Twice as many as are named, since marks are yet to be left out.
    return [ranked[start : min(end, start + 2 * WORDS_NAMED)] for start, end in pairwise(bounds)]


def _named(ranked: Words, words: list[str]) -> Words:
    return [(token, value) for token, value in ranked if value and words[token] not in ("", ".")][:WORDS_NAMED]
