"""How a vertex's row of scores is read. The inner layers give the rows, all linear in the vertex's features.

    shared    label                     one-vertex patterns, whatever the category
    category  category                  the category variables
    single    label, category           one-vertex patterns
    action    label, entity's, action's its half of the two-vertex patterns of an entity and an action
    quote     label, entity's, quote's  likewise, with a quote

Stored weights depend on this order.
"""

from collections.abc import Callable
from math import prod
from typing import NamedTuple

import numpy as np

from spacy_satire.comsense.inference.potentials import LABELS, Floats, WordScores

N_LABELS = len(LABELS)
LINKED_TYPES = ("action", "quote")  # the vertex types that have edges from entities

Categories = dict[str, int]  # how many each vertex type has
Scores = dict[str, Floats]  # by vertex type: vertex, column


class Scored(NamedTuple):
    """What an inner layer gives. It may leave out a vertex type that it does not score."""

    rows: Scores
    # Given a vertex type and a weight for each of its scores: each word's part of the weighted sums
    by_word: Callable[[str, Floats], list[WordScores]]


class Blocks(NamedTuple):
    """Views of some rows, so that the backward pass can write through them."""

    shared: Floats
    category: Floats
    single: Floats
    pairs: dict[str, Floats]  # by the type of vertex that the entity is linked to


def pair_shape(categories: Categories, linked_type: str) -> tuple[int, int, int]:
    return N_LABELS, categories["entity"], categories[linked_type]


def row_width(categories: Categories, vertex_type: str) -> int:
    return sum(map(prod, _shapes(categories, vertex_type).values()))


def split_rows(categories: Categories, vertex_type: str, rows: Floats) -> Blocks:
    views, start = {}, 0
    for name, shape in _shapes(categories, vertex_type).items():
        views[name] = rows[:, start : start + prod(shape)].reshape(len(rows), *shape)
        start += prod(shape)
    return Blocks(views.pop("shared"), views.pop("category"), views.pop("single"), views)


def for_satire(width: int) -> Floats:
    """The row that adds 1 to the margin, whatever the category."""
    row = np.zeros(width, dtype=np.float32)
    row[:N_LABELS] = -0.5, 0.5
    return row


def multiply(X: Floats, W: Floats) -> Floats:
    """BLAS rounds a row differently with the size of the batch, and einsum does not."""
    return np.einsum("vd,dc->vc", X, W)


def _shapes(categories: Categories, vertex_type: str) -> dict[str, tuple[int, ...]]:
    count = categories[vertex_type]
    shapes: dict[str, tuple[int, ...]] = {"shared": (N_LABELS, 1), "category": (1, count), "single": (N_LABELS, count)}
    for linked_type in LINKED_TYPES:
        if linked_type in categories and vertex_type in ("entity", linked_type):
            shapes[linked_type] = pair_shape(categories, linked_type)
    return shapes
