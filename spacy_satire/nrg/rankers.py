"""Small linear rankers that choose among the answers which the rules propose.

The rules' own answer is always the first option, so a task with no weights is decided by the rules alone.
Stored weights are keyed by feature names: a change to what a name means needs new names.
"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from spacy_satire.core.weights import WEIGHTS_NAME, Weights, unpack

BUNDLED_PATH = Path(__file__).with_name("data") / WEIGHTS_NAME
_ARCHITECTURE = [["nrg_rankers", None]]

Tables = dict[str, dict[str, float]]  # a table's name, a feature, its weight
T = TypeVar("T")


class Option(NamedTuple, Generic[T]):
    value: T
    table: str  # it starts with the name of the task
    features: list[str]


class Rankers:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def choose(self, about: Any, options: Sequence[Option[T]]) -> T:
        """The best option. Training overrides this, and finds the gold answer by what the choice is `about`."""
        return max(options, key=self._score).value

    def _score(self, option: Option) -> float:
        table = self.tables.get(option.table)
        return sum(map(table.get, option.features, repeat(0.0))) if table else 0.0

    def to_weights(self) -> Weights:
        return Weights(_ARCHITECTURE, self.tables, b"")

    @classmethod
    def from_weights(cls, weights: Weights) -> "Rankers":
        if weights.architecture != _ARCHITECTURE:
            raise ValueError("These are not the weights of nrg_builder.")
        return cls(weights.state)


@cache
def bundled_rankers() -> Rankers:
    return Rankers.from_weights(unpack(BUNDLED_PATH.read_bytes())[0])


def bucket(count: int) -> int:
    """0, 1, 2, 3-4, 5-8 and so on, as 0, 1, 2, 3, 4."""
    return min((count - 1).bit_length() + 1, 8) if count > 0 else 0
