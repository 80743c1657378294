"""Trains a classifier config on samples: what `spacy train` does, less its copying of Docs at every step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
from spacy.language import Language
from thinc.api import fix_random_seed, set_dropout_rate

from spacy_satire.comsense.component import ComsenseClassifier
from spacy_satire.comsense.training.objective import compute_margins

from .samples import Sample, labels_of

Scorer = Callable[[list[Sample]], np.ndarray]  # margins, positive for satire
System = Callable[[list[Sample], int], Scorer]  # from training samples and a seed

CONFIGS = Path(__file__).parents[2] / "configs"


@dataclass(frozen=True)
class Fitted:
    nlp: Language

    @property
    def classifier(self) -> ComsenseClassifier:
        return cast(ComsenseClassifier, self.nlp.get_pipe("comsense_classifier"))

    def __call__(self, samples: list[Sample]) -> np.ndarray:
        return compute_margins(self.classifier.model, [sample.instance for sample in samples])


@dataclass(frozen=True)
class Comsense:
    config: str
    overrides: dict[str, Any] = field(default_factory=dict)

    def but(self, training: dict[str, Any] | None = None, **settings: Any) -> "Comsense":
        """With other settings of [training] and of the component, in whose names "__" stands for a dot."""
        own = {f"components.comsense_classifier.{key.replace('__', '.')}": value for key, value in settings.items()}
        return Comsense(self.config, self.overrides | own | {f"training.{k}": v for k, v in (training or {}).items()})

    def __call__(self, samples: list[Sample], seed: int) -> Fitted:
        if "transformer" in self.config:
            spacy.prefer_gpu()
        fix_random_seed(seed)
        filled = spacy.util.load_model_from_config(spacy.util.load_config(CONFIGS / self.config), auto_fill=True).config
        config = spacy.util.load_config_from_str(filled.to_str(interpolate=False), overrides=self.overrides)
        fitted = Fitted(spacy.util.load_model_from_config(config))
        classifier, training = fitted.classifier, config.interpolate()["training"]
        tools = spacy.registry.resolve({name: training[name] for name in ("batcher", "optimizer")})
        instances, is_satire = [sample.instance for sample in samples], labels_of(samples)
        outlets = [sample.outlet for sample in samples]
        batches: Iterator[np.ndarray] = (batch for _ in count() for batch in tools["batcher"].draw(outlets, is_satire))

        classifier.start_from(instances, is_satire)
        set_dropout_rate(classifier.model, training["dropout"])
        for batch in islice(batches, training["max_steps"]):
            classifier.objective.backprop(classifier.model, [instances[i] for i in batch], is_satire[batch], "fold")
            classifier.finish_update(tools["optimizer"])
            tools["optimizer"].step_schedules()
        classifier.cfg["is_trained"] = True
        if tools["optimizer"].averages:
            with classifier.model.use_params(tools["optimizer"].averages):
                averaged = classifier.to_bytes()
            classifier.from_bytes(averaged)
        return fitted
