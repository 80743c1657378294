"""Trains a classifier config on labelled texts, by the loop of `spacy train`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config, load_model_from_config, set_dot_to_object
from thinc.api import Config

from spacy_satire.comsense.component import ComsenseClassifier
from spacy_satire.comsense.training.objective import compute_margins

from .texts import StudyText

Scorer = Callable[[list[StudyText]], np.ndarray]  # margins, positive for satire
System = Callable[[list[StudyText], int], Scorer]  # from training texts and a seed

CONFIGS = Path(__file__).parents[3] / "configs"
_READER = "spacy_satire.scripts.GivenExamples"


@dataclass(frozen=True)
class Fitted:
    nlp: Language

    @property
    def classifier(self) -> ComsenseClassifier:
        return cast(ComsenseClassifier, self.nlp.get_pipe("comsense_classifier"))

    def __call__(self, texts: list[StudyText]) -> np.ndarray:
        return compute_margins(self.classifier.model, [text.instance for text in texts])


@dataclass(frozen=True)
class Comsense:
    config: str
    overrides: dict[str, Any] = field(default_factory=dict)

    def but(self, training: dict[str, Any] | None = None, **settings: Any) -> Comsense:
        """With other settings of [training] and of the component, in whose names "__" stands for a dot."""
        overrides = {f"components.comsense_classifier.{key.replace('__', '.')}": v for key, v in settings.items()}
        overrides |= {f"training.{key}": value for key, value in (training or {}).items()}
        return Comsense(self.config, self.overrides | overrides)

    def __call__(self, texts: list[StudyText], seed: int) -> Fitted:
        """The result is not calibrated: the caller does that, on margins from every fold."""
        if "transformer" in self.config:
            spacy.prefer_gpu()
        config = self._filled_config(seed)
        config["corpora"] = _given_corpora([text.example for text in texts])
        with TemporaryDirectory() as folder:
            _, last_model = train(init_nlp(config), Path(folder), stdout=StringIO())
            return Fitted(spacy.load(str(last_model)))

    def _filled_config(self, seed: int) -> Config:
        config = load_model_from_config(load_config(CONFIGS / self.config), auto_fill=True).config
        for name, value in (self.overrides | {"training.seed": seed}).items():
            set_dot_to_object(config, name, value)
        config["training"].update(before_to_disk=None, eval_frequency=config["training"]["max_steps"])
        return config


def _given_corpora(examples: list[Example]) -> dict[str, Any]:
    """The loop has to evaluate on something. A few training texts will do, since the last model is the one kept."""
    spacy.registry.readers.register(_READER, func=lambda limit: lambda nlp: examples[:limit])
    return {"train": {"@readers": _READER, "limit": None}, "dev": {"@readers": _READER, "limit": 8}}
