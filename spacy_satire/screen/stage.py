"""The classifier's first stage, which Python, `score` and the commands share: what can be settled with no parse."""

import io
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from spacy_satire.core.calibration import Calibration
from spacy_satire.core.language import find_language

from .cutoff import Cutoffs, length_class
from .features import features_of, read_words
from .model import Screen

SCREEN_FILE = "screen.npz"  # among a classifier's weights

Stage = Literal["prior", "screen", "comsense"]  # where a score came from

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class Score(NamedTuple):
    stage: Stage
    margin: float
    probability: float

    def reaches(self, threshold: float) -> bool:
        """A text that gave no evidence is never satire, however high the prior."""
        return self.stage != "prior" and self.probability >= threshold


@dataclass(frozen=True)
class FirstStage:
    prior: float
    screen: Screen | None = None  # None clears nothing
    calibration: Calibration = field(default_factory=Calibration)
    cutoffs: Cutoffs = field(default_factory=dict)

    @classmethod
    def of(cls, state: dict[str, Any], screen: Screen | None, prior: float | None) -> Self:
        """`state` is what a classifier has learned. Its screen clears nothing until it has been calibrated."""
        prior = prior or Calibration(**state.get("calibration", {})).prior
        if screen is None or "screen_cutoffs" not in state:
            return cls(prior)
        calibration = Calibration(**state["screen_calibration"])._replace(prior=prior)
        return cls(prior, screen, calibration, state["screen_cutoffs"])

    def settle(self, text: str, language: str | None = None) -> Score | None:
        """The score of a text that is empty, not English or plainly sincere. None for any other."""
        if not _LETTER_OR_DIGIT.search(text) or (language or find_language(text)) != "en":
            return Score("prior", 0.0, self.prior)
        if self.screen is None:
            return None
        margin, length = map(np.array, measure(self.screen, text))
        if self.calibration.log_odds(margin, length) >= self.cutoffs.get(length_class(int(length)), -np.inf):
            return None
        return Score("screen", float(margin), float(self.calibration.probabilities(margin, length)))


def measure(screen: Screen, text: str) -> tuple[float, int]:
    """A text's margin, and how many of its words were read."""
    words = read_words(text)
    return screen.margin_of(features_of(words)), len(words)


def pack_screen(screen: Screen) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **screen.to_arrays())
    return buffer.getvalue()


def unpack_screen(data: bytes) -> Screen:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return Screen.from_arrays(arrays)
