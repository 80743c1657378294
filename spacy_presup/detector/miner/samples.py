"""Draws labelled samples from Docs whose triggers were deleted."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from spacy_presup.detector.candidates import DEFAULT_ADVERBS
from spacy_presup.detector.loss import NEGATIVE
from spacy_presup.predicates import find_predicates, ids
from spacy_satire.core.parse import Columns

from .mining import TRIGGERS

NONE = "none"  # the label of a negative


_TOKEN = np.dtype(
    [
        ("doc", "i4"),
        ("index", "i4"),
        ("label", "i1"),
        ("word", "u8"),
        ("dep", "u8"),
        ("is_candidate", "?"),
        ("is_clean", "?"),
    ]
)


class Sample(NamedTuple):
    doc: int
    governor: int
    label: str  # the adverb that was deleted, or NONE


class Sampler:
    """The positives of some Docs, and negatives to set against them. Every draw is seeded."""

    def __init__(self, docs: Sequence[Doc], seed: int = 0) -> None:
        tokens = np.concatenate([np.zeros(0, _TOKEN), *(_tokens(i, doc) for i, doc in enumerate(docs))])
        # The paper scans documents in random order, each from a random place, so that position says nothing of
        # the label. Taking the first tokens of a shuffle does the same.
        self.tokens = tokens[np.random.default_rng(seed).permutation(len(tokens))]

    def balanced(self, adverbs: Iterable[str] = DEFAULT_ADVERBS, same_dep: bool = False) -> list[Sample]:
        """The paper's set: for each positive, a negative with the same word from a sentence with no adverb.

        A positive with no match is left out, so that the governor alone says nothing.
        """
        tokens = self.tokens
        keys = tokens["word"] + tokens["dep"] * same_dep
        positives = np.flatnonzero(np.isin(tokens["label"], [DEFAULT_ADVERBS.index(adverb) for adverb in adverbs]))
        negatives = _matching(keys, np.flatnonzero(tokens["is_clean"]), positives)
        return self._samples(negatives, _matching(keys, positives, negatives))

    def for_running_text(self, matched: int, unmatched: float) -> list[Sample]:
        """Every positive; for each, some candidates with the same word and some with any.

        These may come from a trigger's own sentence, because in running text its other verbs are candidates too.
        """
        tokens = self.tokens
        positives = np.flatnonzero(tokens["label"] != NEGATIVE)
        pool = np.flatnonzero((tokens["label"] == NEGATIVE) & tokens["is_candidate"])
        negatives = _matching(tokens["word"], pool, np.repeat(positives, matched))
        return self._samples(
            positives, negatives, np.setdiff1d(pool, negatives)[::-1][: int(unmatched * len(positives))]
        )

    def _samples(self, *rows: np.ndarray) -> list[Sample]:
        drawn = self.tokens[np.concatenate(rows)][["doc", "index", "label"]].tolist()
        return sorted(Sample(doc, i, NONE if label == NEGATIVE else DEFAULT_ADVERBS[label]) for doc, i, label in drawn)


def _matching(keys: np.ndarray, pool: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The first rows of a pool that have each key, as many as the others have of it."""
    wanted = np.sort(keys[others])
    pool = pool[np.isin(keys[pool], wanted)]
    pool = pool[np.argsort(keys[pool], kind="stable")]
    pool_keys = keys[pool]
    rank = np.arange(len(pool)) - np.searchsorted(pool_keys, pool_keys)
    return pool[rank < np.searchsorted(wanted, pool_keys, "right") - np.searchsorted(wanted, pool_keys)]


def mark(docs: Sequence[Doc], samples: Iterable[Sample], key: str) -> None:
    """Store samples in each Doc's span group `key`."""
    for doc in docs:
        doc.spans[key] = []
    for doc_number, governor, label in samples:
        docs[doc_number].spans[key].append(Span(docs[doc_number], governor, governor + 1, label))


def marked(docs: Sequence[Doc], key: str) -> list[Sample]:
    return [Sample(i, span.start, span.label_) for i, doc in enumerate(docs) for span in doc.spans[key]]


def _tokens(number: int, doc: Doc) -> np.ndarray:
    """The tokens that may be samples. A positive must be a candidate in the parse that was made after deleting."""
    tokens, columns = np.zeros(len(doc), _TOKEN), Columns.of(doc)
    tokens["doc"], tokens["index"], tokens["label"] = number, np.arange(len(doc)), NEGATIVE
    tokens["word"], tokens["dep"] = columns.lower, columns.dep
    tokens["is_candidate"][find_predicates(columns, DEFAULT_ADVERBS)] = True
    for span in doc.spans[TRIGGERS]:
        tokens["label"][span.start] = DEFAULT_ADVERBS.index(span.label_)
    sentence, lost_one = columns.sentence_numbers(), tokens["label"] != NEGATIVE
    tokens["is_clean"] = ~np.isin(sentence, sentence[lost_one])
    # An adverb that is still in the text leaves its sentence neither positive nor negative.
    is_undecided = np.isin(sentence, sentence[np.isin(tokens["word"], ids(*DEFAULT_ADVERBS))])
    return tokens[~is_undecided & (tokens["is_candidate"] | ~lost_one)]
