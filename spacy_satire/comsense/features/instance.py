"""What COMSENSE scores: the vertices and edges of one text, each vertex with a bag of hashed features."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_satire.comsense.inference.potentials import Ints
from spacy_satire.core.keys import Keys
from spacy_satire.core.offsets import Range

ROLES = ("A0", "A1", "other", "speaker")  # the kinds of edge


class Bag(NamedTuple):
    """The features of all the vertices of one type in one text, sorted by key."""

    keys: Keys
    vertices: NDArray[np.int32]
    counts: NDArray[np.int32]  # how often the key occurs in the whole bag
    words: NDArray[np.int32] | None = None  # for explanations: the two tokens of a pair, or one token twice


class Edges(NamedTuple):
    """The edges from entities to the vertices of one type."""

    ends: Ints  # edge, end: the entity, then the other vertex
    roles: Ints
    spans: list[Range]  # the words that stand for the entity on each edge


class TokenRows(NamedTuple):
    """What the screen or the encoder found: rows that sum to its view of the text, each at a token of a sentence."""

    tokens: Ints  # ascending
    rows: np.ndarray


class Instance(NamedTuple):
    """One text, or a part of one, by vertex type: "entity", "action", "quote" and "sentence"."""

    spans: dict[str, list[Range]]
    bags: dict[str, Bag]
    edges: dict[str, Edges]
    words: list[str]  # for each token of the whole text, "" where no feature reads it
    token_rows: Mapping[str, TokenRows] = {}  # under "screen" and "encoder", if they have read this text


_NO_EDGES = Edges(np.zeros((0, 2), dtype=int), np.zeros(0, dtype=int), [])


def lengths_of(instances: Sequence[Instance]) -> Ints:
    """In tokens."""
    return np.array([sum(end - start for start, end in text.spans["sentence"]) for text in instances], dtype=int)


def run_lengths(ordered: np.ndarray) -> NDArray[np.int32]:
    """For each item of a sorted array, how many equal it."""
    is_edge = np.ones(len(ordered) + 1, dtype=bool)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    edges = np.flatnonzero(is_edge).astype(np.int32)
    lengths = edges[1:] - edges[:-1]
    return lengths.repeat(lengths)


def make_edges(edges: Sequence[tuple[int, int, str, Range]]) -> Edges:
    if not edges:
        return _NO_EDGES
    ends = np.array([edge[:2] for edge in edges], dtype=int)
    return Edges(ends, np.array([ROLES.index(edge[2]) for edge in edges], dtype=int), [edge[3] for edge in edges])
