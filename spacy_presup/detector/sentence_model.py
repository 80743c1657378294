"""The default model. A sentence is encoded and pooled once, however many candidates it has.

A candidate is then the pooled sentence, the states of a few of its tokens, and its own features.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Dropout, Linear, Model, NumpyOps, Relu, chain, clone, expand_window, residual, with_array
from thinc.types import Ragged

from spacy_satire.core.keys import find
from spacy_satire.core.vectors import read_vectors

from .contexts import N_EARLIER_SLOTS, N_MEASURES, N_OWN_SLOTS, Contexts, read_contexts
from .layers.embed_sum import embed_sum
from .loss import N_OUTPUTS

_HASHED_ROWS = 2048  # for tags and other features that have few values
_VECTOR_WIDTH = 64
_MEASURE_SCALE = 4.0


def build_sentence_model(
    width: int, depth: int, hidden_width: int, words: int, pooling: Model[Ragged, Any], table: str | None = None
) -> Model[Sequence[Contexts], np.ndarray]:
    """The `words` commonest words get a learned embedding. All that are in `table` get its frozen vector too."""
    n_inputs = width * (1 + N_OWN_SLOTS + N_EARLIER_SLOTS) + hidden_width + N_MEASURES
    layers = {
        "embed": embed_sum(words + 1 + _HASHED_ROWS, width),
        "project": Linear(width, _VECTOR_WIDTH),
        "encode": clone(residual(chain(expand_window(1), with_array(Relu(width, 3 * width)))), depth),
        "pool": pooling,
        "features": embed_sum(2 * _HASHED_ROWS, hidden_width),
        "output": chain(Dropout(), Relu(hidden_width, n_inputs), Linear(N_OUTPUTS, hidden_width)),
    }
    settings = {"width": width, "depth": depth, "hidden_width": hidden_width, "words": words}
    attrs = {"settings": settings, "table": table, "read": _read}
    model = Model("sentence_model", forward, init=init, layers=list(layers.values()), refs=dict(layers), attrs=attrs)
    # It reads NumPy arrays, so it stays on the CPU even where its host has a GPU. NumPy's BLAS is the faster, too.
    ops = NumpyOps(use_blis=False)
    for node in model.walk():
        node.ops = ops
    return model


def _read(model: Model, docs: Sequence[Doc], governors: Sequence[np.ndarray]) -> Contexts:
    if not model.has_param("vectors"):
        keys, vectors = read_vectors(model.attrs["table"])
        model.set_param("vector_keys", keys)
        model.set_param("vectors", vectors[:, :_VECTOR_WIDTH].copy())
    return read_contexts(docs, governors, model.get_param("vector_keys"), model.get_param("vectors"))


class _Layout(NamedTuple):
    """The tokens to embed: those of the sentences, each sentence once, then the tokens from earlier sentences."""

    tokens: list[tuple[Contexts, np.ndarray]]
    lengths: np.ndarray  # of the sentences
    sentence: np.ndarray  # for each candidate
    slots: np.ndarray  # for each candidate, rows among the tokens, or -1


def _lay_out(batch: Sequence[Contexts]) -> _Layout:
    own_tokens, earlier_tokens, lengths, sentences, own_slots, earlier_slots = [], [], [], [], [], []
    n_own = n_earlier = n_sentences = 0
    for contexts in batch:
        starts, firsts, sentence = np.unique(contexts.pieces[:, 0], return_index=True, return_inverse=True)
        sizes = contexts.pieces[firsts, 1] - starts
        shifts = starts - (np.cumsum(sizes) - sizes)
        own_tokens.append((contexts, np.repeat(shifts, sizes) + np.arange(sizes.sum())))
        own_slots.append(np.where(contexts.own_slots < 0, -1, contexts.own_slots - shifts[sentence, None] + n_own))
        earlier = contexts.earlier_slots[firsts]
        earlier_tokens.append((contexts, earlier.ravel()))
        earlier_slots.append(
            np.where(earlier < 0, -1, np.arange(earlier.size).reshape(earlier.shape) + n_earlier)[sentence]
        )
        lengths.append(sizes)
        sentences.append(sentence + n_sentences)
        n_own, n_earlier, n_sentences = n_own + sizes.sum(), n_earlier + earlier.size, n_sentences + len(sizes)
    later = np.concatenate(earlier_slots)
    slots = np.hstack([np.concatenate(own_slots), np.where(later < 0, -1, later + n_own)])
    return _Layout(own_tokens + earlier_tokens, np.concatenate(lengths), np.concatenate(sentences), slots)


def forward(model: Model, batch: Sequence[Contexts], is_train: bool) -> tuple[np.ndarray, Callable]:
    settings = model.attrs["settings"]
    width = settings["width"]
    layout = _lay_out(batch)
    words, vector_rows, token_features = (
        np.concatenate([getattr(contexts, name)[tokens] for contexts, tokens in layout.tokens])
        for name in ("words", "vector_rows", "token_features")
    )
    word_rows = find(model.get_param("words"), words) + 1
    rows = np.column_stack([word_rows, token_features % _HASHED_ROWS + settings["words"] + 1])
    vectors = model.get_param("vectors")[vector_rows] * ((vector_rows >= 0)[:, None] / np.float32(127))
    learned, backprop_embed = model.get_ref("embed")(rows, is_train)
    pretrained, backprop_project = model.get_ref("project")(vectors.astype(np.float32), is_train)
    embedded = learned + pretrained

    n_own, lengths = layout.lengths.sum(), model.ops.asarray1i(layout.lengths)
    encoded, backprop_encode = model.get_ref("encode")(Ragged(embedded[:n_own], lengths), is_train)
    pooled, backprop_pool = model.get_ref("pool")(encoded, is_train)
    states = np.concatenate([encoded.dataXd, embedded[n_own:], pooled, model.ops.alloc2f(1, width)])
    picks = np.column_stack([layout.slots % len(states), len(embedded) + layout.sentence])  # -1 picks the zeros

    feature_rows = np.concatenate([contexts.features for contexts in batch]) % (2 * _HASHED_ROWS)
    features, backprop_features = model.get_ref("features")(feature_rows, is_train)
    measures = np.concatenate([contexts.measures for contexts in batch]) * _MEASURE_SCALE
    inputs = np.hstack([states[picks].reshape(len(picks), -1), features, measures])
    logits, backprop_output = model.get_ref("output")(inputs, is_train)

    def backprop(d_logits: np.ndarray) -> None:
        d_picked, d_features, _ = np.split(backprop_output(d_logits), [picks.shape[1] * width, -N_MEASURES], axis=1)
        backprop_features(d_features)
        d_states = np.zeros_like(states)
        model.ops.scatter_add(
            d_states, picks.ravel().astype(np.int32), np.ascontiguousarray(d_picked).reshape(-1, width)
        )
        d_embedded, d_pooled = d_states[: len(embedded)], d_states[len(embedded) : -1]
        d_encoded = Ragged(d_embedded[:n_own] + backprop_pool(d_pooled).dataXd, lengths)
        d_embedded[:n_own] = backprop_encode(d_encoded).dataXd
        backprop_embed(d_embedded)
        backprop_project(d_embedded)

    return logits, backprop


def init(model: Model, X: Sequence[Contexts], Y: np.ndarray | None = None) -> None:
    keys, counts = np.unique(np.concatenate([contexts.words for contexts in X]), return_counts=True)
    model.set_param("words", np.sort(keys[np.argsort(-counts, kind="stable")[: model.attrs["settings"]["words"]]]))
    for layer in model.layers:
        layer.initialize()
