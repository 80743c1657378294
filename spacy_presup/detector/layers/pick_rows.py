"""For each candidate, some rows of what another layer gives, side by side."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model


def pick_rows(layer: Model[Any, np.ndarray], rows_of: Callable[[Any], np.ndarray]) -> Model[Any, np.ndarray]:
    """`rows_of` finds (candidate, slot) row numbers in the layer's input. -1 picks zeros."""
    return Model(f"pick_rows({layer.name})", forward, init=init, layers=[layer], attrs={"rows_of": rows_of})


def forward(model: Model, X: Any, is_train: bool) -> tuple[np.ndarray, Callable[[np.ndarray], Any]]:
    table, backprop_layer = model.layers[0](X, is_train)
    padded = np.concatenate([table, np.zeros((1, table.shape[1]), dtype=table.dtype)])
    rows = model.attrs["rows_of"](X) % len(padded)

    def backprop(d_picked: np.ndarray) -> Any:
        d_padded = np.zeros_like(padded)
        d_rows = np.ascontiguousarray(d_picked).reshape(rows.size, -1)
        model.ops.scatter_add(d_padded, rows.ravel().astype(np.int32), d_rows)
        return backprop_layer(d_padded[:-1])

    return padded[rows].reshape(len(rows), -1), backprop


def init(model: Model, X: Any = None, Y: None = None) -> None:
    model.layers[0].initialize(X=X)
