"""Tokens -> their rows in a learned table: one for the word, and one for each feature."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from spacy_presup.detector.contexts.batch import TokenInputs
from spacy_satire.core.keys import Keys, find

from .inputs import no_gradient


def token_rows(words: int, hashed_rows: int) -> Model[TokenInputs, np.ndarray]:
    """Row 0 is any unknown word, the known words follow, and then the features share `hashed_rows` more."""
    dims: dict[str, int | None] = {"words": words, "hashed_rows": hashed_rows}
    return Model("token_rows", forward, dims=dims, params={"words": None})


def forward(model: Model, tokens: TokenInputs, is_train: bool) -> tuple[np.ndarray, Callable]:
    word_rows = 1 + find(model.get_param("words"), tokens.words)
    feature_rows = 1 + model.get_dim("words") + tokens.features % model.get_dim("hashed_rows")
    return np.column_stack([word_rows, feature_rows]), no_gradient


def choose_words(model: Model, running_words: Keys) -> None:
    """Let the layer know the commonest of these."""
    keys, counts = np.unique(running_words, return_counts=True)
    model.set_param("words", np.sort(keys[np.argsort(-counts, kind="stable")[: model.get_dim("words")]]))
