"""The sum of several rows of one learned table."""

from collections.abc import Callable

import numpy as np
from thinc.api import Model


def embed_sum(rows: int, width: int) -> Model[np.ndarray, np.ndarray]:
    """(item, feature) row numbers -> (item, width). Thinc's HashEmbed would need a layer for each feature."""
    dims: dict[str, int | None] = {"nV": rows, "nO": width}
    return Model("embed_sum", forward, init=init, dims=dims, params={"E": None}, attrs={"dropout_rate": 0.0})


def forward(model: Model, ids: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    from scipy.sparse import csr_array  # here, because spaCy imports this package whenever it creates a pipeline

    table = model.get_param("E")
    weights = model.ops.get_dropout_mask((ids.size,), model.attrs["dropout_rate"] if is_train else 0.0)
    X = csr_array((weights, ids.ravel(), np.arange(len(ids) + 1) * ids.shape[1]), shape=(len(ids), len(table)))

    def backprop(d_sums: np.ndarray) -> None:
        model.inc_grad("E", X.T @ d_sums)

    return X @ table, backprop


def init(model: Model, X: np.ndarray | None = None, Y: np.ndarray | None = None) -> None:
    shape = model.get_dim("nV"), model.get_dim("nO")
    model.set_param("E", np.random.normal(scale=0.02, size=shape).astype(np.float32))
