"""Training and scoring on instances, for the component and for the studies that have no need of Docs."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.util import minibatch
from thinc.api import Model

from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.inference.potentials import Floats
from spacy_satire.comsense.inference.solve import Solver, infer

from .examples import TrainingText
from .excerpts import random_excerpt
from .loss import structured_hinge


@dataclass(frozen=True)
class Objective:
    satire_cost: float
    squared_slack: bool
    excerpts: float
    lone_quotes: bool
    encoded: float

    def __post_init__(self) -> None:
        if self.satire_cost <= 0:
            raise ValueError(f"satire_cost must be more than 0, but got {self.satire_cost}.")
        for name, share in ("excerpts", self.excerpts), ("encoded", self.encoded):
            if not 0 <= share <= 1:
                raise ValueError(f"{name} is a share of the training texts, from 0 to 1, but got {share}.")

    def is_encoded(self, text: str) -> bool:
        """Whether training shows a text to the encoder. The others teach the lexical features to do without it."""
        return zlib.crc32(text.encode("utf8")) / 2**32 < self.encoded

    def backprop(self, model: Model, texts: Sequence[TrainingText], is_satire: np.ndarray, solver: Solver) -> float:
        """Add the subgradient of these texts to the model's, and give their loss."""
        seen = [random_excerpt(text.whole) if np.random.random() < self.excerpts else text.whole for text in texts]
        loss = self._backprop_mean(model, seen, is_satire, solver)
        quoting = [i for i, text in enumerate(texts) if text.quotes]
        if self.lone_quotes and quoting:
            quotes = [texts[i].quotes[np.random.randint(len(texts[i].quotes))] for i in quoting]
            loss += self._backprop_mean(model, quotes, is_satire[quoting], solver)
        return loss

    def _backprop_mean(self, model: Model, instances: list[Instance], is_satire: np.ndarray, solver: Solver) -> float:
        problem, backprop = model.begin_update(instances)
        categories = infer(problem, solver)
        loss, d_potentials = structured_hinge(problem, categories, is_satire, self.satire_cost, self.squared_slack)
        backprop(d_potentials)
        return loss


def compute_margins(model: Model, instances: Sequence[Instance], solver: Solver = "fold") -> Floats:
    problems = map(model.predict, minibatch(instances, 256))
    return np.concatenate([np.zeros(0), *(problem.margins(infer(problem, solver)) for problem in problems)])
