"""The screen's weights, and the margins and explanations that they give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_satire.core.keys import Keys, find

from .features import feature_value, features_of, locate_words, read_words, words_and_pairs


class WordContributions(NamedTuple):
    """One entry for each word that was read, in order. The values sum to the text's margin."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    values: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Screen:
    """A margin is higher for satire. It has no intercept: a text with no known word gets 0."""

    keys: Keys  # sorted
    weights: NDArray[np.float16]

    def margins(self, texts: Iterable[str]) -> NDArray[np.float64]:
        return np.array([self.margin_of(features_of(read_words(text))) for text in texts], dtype=np.float64)

    def margin_of(self, features: Keys) -> float:
        return float(self.weights_of(features).sum()) * feature_value(len(features))

    def contributions(self, text: str) -> WordContributions:
        """A feature's weight is shared among its occurrences, and a pair's between its two words."""
        words, starts, ends = locate_words(text)
        features, occurrences, counts = np.unique(words_and_pairs(words), return_inverse=True, return_counts=True)
        shares = (self.weights_of(features) / counts)[occurrences] * feature_value(len(features))
        values, pairs = shares[: len(words)], shares[len(words) :]
        values[:-1] += pairs / 2
        values[1:] += pairs / 2
        return WordContributions(starts, ends, values)

    def weights_of(self, features: Keys) -> NDArray[np.float64]:
        places = find(self.keys, features)
        weights = np.zeros(len(features))
        weights[places >= 0] = self.weights[places[places >= 0]]
        return weights

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {"keys": self.keys, "weights": self.weights}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Screen:
        return cls(np.asarray(arrays["keys"], dtype=np.uint32), np.asarray(arrays["weights"], dtype=np.float16))
