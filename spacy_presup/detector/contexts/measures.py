"""How like the earlier text each candidate is, by word vectors and by shared words."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .text import Outline, Text

_LOOK_BACK = 16  # clauses


class Measures(NamedTuple):
    """Each has a value for every candidate."""

    # Cosines with the sums of the vectors of content words
    sentence_like_previous: np.ndarray
    sentence_like_second_previous: np.ndarray
    sentence_like_third_previous: np.ndarray
    sentence_like_text_so_far: np.ndarray
    verb_like_text_so_far: np.ndarray
    # Cosines with the same part of the previous sentence's main clause
    verb_like_previous: np.ndarray
    subject_like_previous: np.ndarray
    object_like_previous: np.ndarray
    # The highest cosines with the same part of a recent clause; the last is of the mean of all three parts
    verb_like_recent: np.ndarray
    subject_like_recent: np.ndarray
    object_like_recent: np.ndarray
    clause_like_recent: np.ndarray
    # Shares of the sentence's content words, left of the candidate and from it on, by when their stem was last seen
    left_seen_in_previous: np.ndarray
    right_seen_in_previous: np.ndarray
    left_seen_in_last_four: np.ndarray
    right_seen_in_last_four: np.ndarray
    left_seen_at_all: np.ndarray
    right_seen_at_all: np.ndarray
    log_sentence_number: np.ndarray


def measure(text: Text, here: np.ndarray, previous: Outline, table: np.ndarray, rows: np.ndarray) -> Measures:
    """`rows` has each token's row in the table of vectors, or -1."""
    vectors = np.zeros((len(rows) + 1, table.shape[1]), dtype=np.float32)  # the last row is for "no token"
    has_vector = text.is_content & (rows >= 0)
    vectors[:-1][has_vector] = _unit(table[rows[has_vector]].astype(np.float32))
    return Measures._make(
        [
            *_like_earlier_sentences(text, here, vectors),
            _cosine(vectors[here], vectors[previous.root]),
            _cosine(vectors[text.subject[here]], vectors[previous.subject]),
            _cosine(vectors[text.object[here]], vectors[previous.object]),
            *_like_recent_clauses(text, here, vectors),
            *_shares_seen(text, here),
            np.log1p(np.minimum(text.number[text.tokens.sentence[here]], 100)) / 4,
        ]
    )


def _like_earlier_sentences(text: Text, here: np.ndarray, vectors: np.ndarray) -> Iterator[np.ndarray]:
    sentence = text.tokens.sentence[here]
    sums = np.add.reduceat(vectors[:-1], text.first)
    # The zeros keep a step back from the first sentences within bounds.
    directions = np.concatenate([_unit(sums), np.zeros((3, vectors.shape[1]), dtype=np.float32)])
    for back in 1, 2, 3:
        yield _cosine(directions[sentence], directions[sentence - back]) * (text.number[sentence] >= back)
    so_far = np.zeros_like(sums)
    for start, stop in pairwise([*np.flatnonzero(text.number == 0).tolist(), len(sums)]):
        if stop - start > 1:
            so_far[start:stop] = _unit(np.cumsum(sums[start:stop], axis=0) - sums[start:stop])
    yield _cosine(directions[sentence], so_far[sentence])
    yield _cosine(vectors[here], so_far[sentence])


def _like_recent_clauses(text: Text, here: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    roles = [np.arange(len(text.word)), text.subject, text.object]
    role_vectors = [vectors[role[here]] for role in roles]
    clause = np.searchsorted(text.clauses, here)
    n_before = clause - np.searchsorted(text.tokens.text[text.clauses], text.tokens.text[here])
    best = np.zeros((len(roles) + 1, len(here)), dtype=np.float32)
    for back in range(1, min(_LOOK_BACK, n_before.max(initial=0)) + 1):
        other = text.clauses[clause - back]
        cosines = [
            _cosine(vector, vectors[role[other]]) * (role[other] != role[here])
            for vector, role in zip(role_vectors, roles, strict=True)
        ]
        best = np.maximum(best, np.array([*cosines, np.mean(cosines, axis=0)]) * (n_before >= back))
    return best


def _shares_seen(text: Text, here: np.ndarray) -> Iterator[np.ndarray]:
    sentence = text.tokens.sentence[here]
    sides = (text.first[sentence], here), (here, text.last[sentence] + 1)
    content = np.append(0, np.cumsum(text.is_content))
    for is_seen in text.seen_stem == 2, (text.seen_stem > 1) & (text.seen_stem < 5), text.seen_stem > 0:
        seen = np.append(0, np.cumsum(text.is_content & is_seen))
        for start, end in sides:
            yield (seen[end] - seen[start]) / (content[end] - content[start] + 1)


def _cosine(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Of unit vectors, row by row."""
    return np.einsum("...d,...d->...", a, b)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
