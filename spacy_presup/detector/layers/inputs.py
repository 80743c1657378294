"""Steps that only prepare a model's input, through which no gradient flows."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model


def prepare[InT, OutT](name: str, function: Callable[[InT], OutT]) -> Model[InT, OutT]:
    return Model(name, forward, attrs={"function": function})


def forward(model: Model, X: Any, is_train: bool) -> tuple[Any, Callable[[Any], list]]:
    return model.attrs["function"](X), no_gradient


def no_gradient(d_output: Any) -> list:
    """Not None, because Thinc's `add` sums what its layers give back."""
    return []
