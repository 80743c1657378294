"""A trainable component that works at once, and never passes off other weights as its own."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, SupportsIndex

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.training import Example, validate_examples
from spacy.util import resolve_dot_names
from thinc.api import Model, Optimizer, set_dropout_rate

from .component import Component
from .weights import Weights, architecture_of, unpack

Scorer = Callable[..., dict[str, Any]]


class BundledPipe(Component, TrainablePipe):
    """It takes the bundled weights when first used, if they fit its model and it was neither initialized nor loaded.

    `cfg` holds what was learned. Users' settings stay out of it, since a saved cfg would overwrite those given
    to `spacy.load`.
    """

    bundled_path: Path
    threshold: float
    _may_take_bundled = True

    def __init__(self, nlp: Language, model: Model, name: str, *, scorer: Scorer | None, **settings: Any) -> None:
        TrainablePipe.__init__(self, nlp.vocab, model, name)
        self.scorer = scorer
        self.configure(nlp, **settings)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        self._take_bundled()  # a pickle holds its own weights, even before first use
        return super().__reduce_ex__(protocol)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """The scorer is told whose results to read, since a pipeline may have two components of one kind."""
        return self.scorer(examples, component=self.name, **kwargs) if self.scorer else {}

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, f"{type(self).__name__}.update")
        self._take_bundled()
        if "is_trained" not in self.cfg:
            raise ValueError(f"'{self.name}' has no weights to update. Call initialize with labelled examples first.")
        set_dropout_rate(self.model, drop)
        loss = self._backprop(examples)
        if loss is not None:
            self.cfg["is_trained"] = True
            if sgd not in (None, False):
                self.finish_update(sgd)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + (loss or 0.0)
        return losses

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        """Add the gradient of these examples to the model's and give their loss, or None if none is labelled."""
        raise NotImplementedError

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores to labelled examples that the model was not trained on."""
        raise NotImplementedError

    def get_weights(self) -> Weights:
        self._take_bundled()
        return Weights(architecture_of(self.model), self.cfg, self.model.to_bytes())

    def set_weights(self, weights: Weights) -> None:
        self._may_take_bundled = False
        if not self._load(weights):
            raise ValueError(
                f"The weights of '{self.name}' were trained for {weights.architecture}, but its config describes "
                f"{architecture_of(self.model)}. Load it with the model settings that it was saved with."
            )

    def _load(self, weights: Weights) -> bool:
        fits = weights.architecture == architecture_of(self.model)
        if fits:
            self.model.from_bytes(weights.model)
            self.cfg = weights.state
        return fits

    def _bundled_weights(self) -> Weights:
        return unpack(self.bundled_path.read_bytes())[0]

    def _take_bundled(self) -> None:
        if self._may_take_bundled:
            self._load(self._bundled_weights())
            self._may_take_bundled = False

    def _start_afresh(self) -> None:
        self._may_take_bundled = False
        self.cfg = {"is_trained": False}

    def _require_trained(self) -> None:
        self._take_bundled()
        if not self.cfg.get("is_trained"):
            raise ValueError(
                f"The model of '{self.name}' has never been trained, so it has no score to give. Train it with "
                "`spacy train`. For the bundled weights, add the component with no 'model' setting, and do not "
                "initialize it with labelled examples."
            )


def create_calibration_callback() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`, where it sees the averaged weights that will be saved."""

    def calibrate(nlp: Language) -> Language:
        config = nlp.config.interpolate()
        (dev_corpus,) = resolve_dot_names(config, [config["training"]["dev_corpus"]])
        for name, component in nlp.pipeline:
            if isinstance(component, BundledPipe) and name not in config["training"]["frozen_components"]:
                component.calibrate(dev_corpus(nlp), nlp=nlp)
        return nlp

    return calibrate
