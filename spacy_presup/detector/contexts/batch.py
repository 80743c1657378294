"""Lays the contexts of some candidates out for the model, so that a sentence that several share is there once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_satire.core.keys import Keys

from .read import Contexts


class TokenInputs(NamedTuple):
    words: Keys
    vector_rows: np.ndarray
    features: Keys


@dataclass(frozen=True)
class Batch:
    """The last five fields have a row for each candidate. -1 is no token."""

    tokens: TokenInputs  # of the sentences, end to end
    lengths: np.ndarray  # of the sentences
    previous_tokens: TokenInputs  # of the outlines of the sentences before them
    sentence: np.ndarray  # one column
    slots: np.ndarray  # rows of `tokens`
    previous_slots: np.ndarray  # rows of `previous_tokens`
    features: Keys
    measures: np.ndarray


def make_batch(parts: Sequence[Contexts]) -> Batch:
    tokens, outlines, lengths, sentences, slots, previous_slots = [], [], [], [], [], []
    n_tokens = n_previous = n_sentences = 0
    for contexts in parts:
        starts, firsts, sentence = np.unique(contexts.pieces[:, 0], return_index=True, return_inverse=True)
        sizes = contexts.pieces[firsts, 1] - starts
        shifts = starts - (np.cumsum(sizes) - sizes)
        tokens.append(np.repeat(shifts, sizes) + np.arange(sizes.sum()))
        slots.append(np.where(contexts.slots < 0, -1, contexts.slots - shifts[sentence, None] + n_tokens))
        outline = contexts.previous_slots[firsts]
        outlines.append(outline[outline >= 0])
        outline_rows = np.cumsum(outline >= 0).reshape(outline.shape) - 1 + n_previous
        previous_slots.append(np.where(outline < 0, -1, outline_rows)[sentence])
        lengths.append(sizes)
        sentences.append(sentence + n_sentences)
        n_tokens += len(tokens[-1])
        n_previous += len(outlines[-1])
        n_sentences += len(sizes)
    return Batch(
        tokens=_token_inputs(parts, tokens),
        lengths=np.concatenate(lengths).astype(np.int32),
        previous_tokens=_token_inputs(parts, outlines),
        sentence=np.concatenate(sentences)[:, None],
        slots=np.concatenate(slots),
        previous_slots=np.concatenate(previous_slots),
        features=np.concatenate([contexts.features for contexts in parts]),
        measures=np.concatenate([contexts.measures for contexts in parts]),
    )


def _token_inputs(parts: Sequence[Contexts], tokens: Sequence[np.ndarray]) -> TokenInputs:
    chosen = [(c.words[i], c.vector_rows[i], c.token_features[i]) for c, i in zip(parts, tokens, strict=True)]
    return TokenInputs(*map(np.concatenate, zip(*chosen, strict=True)))
