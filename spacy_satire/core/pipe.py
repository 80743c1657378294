"""A trainable component that works at once, and never passes off other weights as its own."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.training import Example, validate_examples
from spacy.util import resolve_dot_names
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .weights import Weights, WeightsOnDisk, architecture_of, pack, unpack


class BundledPipe(WeightsOnDisk, TrainablePipe):
    """It takes the bundled weights when first used, if they fit its model and it was neither initialized nor loaded.

    `cfg` holds what was learned. Users' settings stay out of it, since a saved cfg would overwrite those given
    to `spacy.load`.
    """

    bundled_path: Path
    _may_take_bundled = True

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, threshold: float, scorer: Callable[..., dict[str, Any]] | None
    ) -> None:
        if not 0 <= threshold <= 1:
            raise ValueError(f"The threshold is a probability, from 0 to 1, but got {threshold}.")
        super().__init__(vocab, model, name)
        self.threshold = threshold
        self.scorer = scorer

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

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        self._take_bundled()
        return pack(Weights(architecture_of(self.model), self.cfg, self.model.to_bytes()))

    def from_bytes(self, data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        self._may_take_bundled = False
        stored = unpack(data)
        if not self._load(stored):
            raise ValueError(
                f"The weights of '{self.name}' were trained for {stored.architecture}, but its config describes "
                f"{architecture_of(self.model)}. Load it with the model settings that it was saved with."
            )
        return self

    def _load(self, stored: Weights) -> bool:
        fits = stored.architecture == architecture_of(self.model)
        if fits:
            self.model.from_bytes(stored.model)
            self.cfg = stored.state
        return fits

    def _take_bundled(self) -> None:
        if self._may_take_bundled:
            self._load(unpack(self.bundled_path.read_bytes()))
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
