"""A batch -> a state for each token of its sentences, and the layers that read those states."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from spacy_presup.detector.contexts.batch import Batch, TokenInputs


@dataclass(frozen=True)
class States:
    """Its gradient is an array like `rows`, so that those of several readers can be summed."""

    rows: np.ndarray
    batch: Batch


def embed_sentences(embed: Model[TokenInputs, np.ndarray]) -> Model[Batch, States]:
    return Model(f"embed_sentences({embed.name})", _embed, init=_init_embed, layers=[embed])


def _embed(model: Model, batch: Batch, is_train: bool) -> tuple[States, Callable]:
    rows, backprop = model.layers[0](batch.tokens, is_train)
    return States(rows, batch), backprop


def _init_embed(model: Model, X: Batch, Y: None = None) -> None:
    model.layers[0].initialize(X=X.tokens)


def encode_sentences(encoder: Model[Ragged, Ragged]) -> Model[States, States]:
    return Model(f"encode_sentences({encoder.name})", _encode, init=_init_on_sentences, layers=[encoder])


def _encode(model: Model, states: States, is_train: bool) -> tuple[States, Callable[[np.ndarray], np.ndarray]]:
    encoded, backprop = model.layers[0](_sentences(states), is_train)
    return States(encoded.dataXd, states.batch), lambda d_rows: backprop(Ragged(d_rows, encoded.lengths)).dataXd


def pool_sentences(pooling: Model[Ragged, np.ndarray]) -> Model[States, np.ndarray]:
    """A row for each sentence."""
    return Model(f"pool_sentences({pooling.name})", _pool, init=_init_on_sentences, layers=[pooling])


def _pool(model: Model, states: States, is_train: bool) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    pooled, backprop = model.layers[0](_sentences(states), is_train)
    return pooled, lambda d_pooled: backprop(d_pooled).dataXd


def token_states() -> Model[States, np.ndarray]:
    """A row for each token."""
    return Model("token_states", _rows)


def _rows(model: Model, states: States, is_train: bool) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    return states.rows, lambda d_rows: d_rows


def _init_on_sentences(model: Model, X: States, Y: None = None) -> None:
    model.layers[0].initialize(X=_sentences(X))


def _sentences(states: States) -> Ragged:
    return Ragged(states.rows, states.batch.lengths)
