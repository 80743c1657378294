"""Small linear rankers that choose among the answers which the rules propose.

Where the rules have an answer of their own, it is the first option, which wins a tie.
Stored weights are keyed by feature names: a change to what a name means needs new names.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

from spacy_satire.core.weights import WEIGHTS_NAME, Weights, unpack

BUNDLED_PATH = Path(__file__).with_name("data") / WEIGHTS_NAME
_ARCHITECTURE = [["nrg_rankers", None]]
_NEW_IN_0_3 = ("quotation", "entity", "reporting", "content")

Tables = dict[str, dict[str, float]]  # a table's name, a feature, its weight


class Option[T](NamedTuple):
    value: T
    table: str  # it starts with the name of the task
    features: list[str]


class Rankers:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def choose[T](self, about: Any, options: Sequence[Option[T]]) -> T:
        probabilities = self.weigh(about, options)
        return options[probabilities.index(max(probabilities))].value

    def weigh(self, about: Any, options: Sequence[Option]) -> list[float]:
        """Each option's probability. Training overrides this, and judges them by what the choice is `about`."""
        tables = self.tables
        scores = [sum(map(tables.get(table, {}).get, features, repeat(0.0))) for _, table, features in options]
        highest = max(scores)
        odds = [exp(score - highest) for score in scores]
        total = sum(odds)
        return [value / total for value in odds]

    def to_weights(self) -> Weights:
        return Weights(_ARCHITECTURE, self.tables, b"")

    @classmethod
    def from_weights(cls, weights: Weights) -> Rankers:
        if weights.architecture != _ARCHITECTURE:
            raise ValueError("These are not the weights of nrg_builder.")
        return cls.from_stored(weights.state)

    @classmethod
    def from_stored(cls, tables: Tables) -> Rankers:
        """Releases 0.1 and 0.2 called the ranker of sources "speaker". For those that they lacked, ours serve."""
        if "speaker" not in tables:
            return cls(tables)
        renamed = {"source" if name == "speaker" else name: table for name, table in tables.items()}
        return cls(renamed | {name: bundled_rankers().tables.get(name, {}) for name in _NEW_IN_0_3})


@cache
def bundled_rankers() -> Rankers:
    return Rankers(unpack(BUNDLED_PATH.read_bytes())[0].state)


@lru_cache(maxsize=2**10)
def bucket(count: int) -> int:
    """0, 1, 2, 3-4, 5-8 and so on, as 0, 1, 2, 3, 4."""
    return min((count - 1).bit_length() + 1, 8) if count > 0 else 0
