"""Tokens -> their pretrained vectors, or zeros."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model

from spacy_presup.detector.contexts.batch import TokenInputs
from spacy_satire.core.keys import Keys
from spacy_satire.core.vectors import read_vectors

from .inputs import no_gradient


def frozen_vectors(width: int, table: str | None) -> Model[TokenInputs, np.ndarray]:
    """The first `width` dimensions of a file that scripts/data/vectors.py wrote, by default the bundled one."""
    params = {"vector_keys": None, "vectors": None}
    return Model("frozen_vectors", forward, dims={"nO": width}, params=params, attrs={"table": table})


def forward(model: Model, tokens: TokenInputs, is_train: bool) -> tuple[np.ndarray, Callable]:
    rows = tokens.vector_rows
    return (model.get_param("vectors")[rows] * ((rows >= 0)[:, None] / np.float32(127))).astype(np.float32), no_gradient


def table_of(model: Model) -> tuple[Keys, np.ndarray]:
    """The layer's keys and vectors. It reads the file only if no stored weights gave it a copy."""
    if not model.has_param("vectors"):
        keys, vectors = read_vectors(model.attrs["table"])
        model.set_param("vector_keys", keys)
        model.set_param("vectors", vectors[:, : model.get_dim("nO")].copy())
    return model.get_param("vector_keys"), model.get_param("vectors")


def forget_tables(model: Model) -> None:
    """Make every such layer under `model` read its file again."""
    for node in model.walk():
        if node.name == "frozen_vectors":
            node.set_param("vectors", None)
