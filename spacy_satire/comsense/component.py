"""The comsense_classifier component."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, get_args

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_satire.core.bundled import CLASSIFIER_FOLDER
from spacy_satire.core.calibration import Calibration
from spacy_satire.core.host import in_runs
from spacy_satire.core.pipe import BundledPipe, Scorer
from spacy_satire.core.settings import check_prior, check_threshold, one_of
from spacy_satire.core.weights import WEIGHTS_NAME, Weights
from spacy_satire.nrg.build import current_graph
from spacy_satire.nrg.rankers import Rankers, bundled_rankers
from spacy_satire.nrg.record import write_graph
from spacy_satire.screen.stage import FirstStage

from .annotations import Verdict, write_verdict
from .features.extract import Analysis, extract_articles, extract_quotes
from .features.readers import TextReaders, read_encoder_files
from .inference.potentials import LABELS
from .inference.solve import Solver
from .scoring import TwoStages
from .training.calibrating import fit_calibrations
from .training.examples import MAX_QUOTES, TRAINING_TEXTS, TrainingText, labelled, parsed_doc
from .training.objective import Objective, compute_margins
from .training.screen import ScreenText, train_screen


class Prediction(NamedTuple):
    text: Analysis
    is_new_graph: bool  # the Doc had no current one
    verdict: Verdict


class ComsenseClassifier(BundledPipe):
    """Sets `doc._.satire_score`, the other attributes of annotations.py, and two cats."""

    bundled_path = CLASSIFIER_FOLDER / WEIGHTS_NAME
    prior: float | None
    solver: Solver
    screen: bool
    explain: bool
    score_quotes: bool
    settings: ClassVar = {
        "threshold": check_threshold,
        "prior": check_prior,
        "solver": one_of(*get_args(Solver)),
        "screen": one_of(True, False),
        "explain": one_of(True, False),
        "score_quotes": one_of(True, False),
    }

    def __init__(
        self, nlp: Language, model: Model, name: str, *, objective: Objective, scorer: Scorer | None, **settings: Any
    ) -> None:
        super().__init__(nlp, model, name, scorer=scorer, **settings)
        self.objective = objective
        self.readers = TextReaders()

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS[::-1]

    @property
    def calibration(self) -> Calibration:
        self._take_bundled()
        return Calibration(**self.cfg.get("calibration", {}))

    @property
    def quote_calibration(self) -> Calibration:
        """The articles' own, where the development data had too few quotes."""
        articles = self.calibration
        return Calibration(**self.cfg["quote_calibration"]) if "quote_calibration" in self.cfg else articles

    @property
    def first_stage(self) -> FirstStage:
        self._take_bundled()
        return FirstStage.of(self.cfg, self.readers.screen if self.screen else None, self.prior)

    def analyse(self, doc: Doc) -> tuple[Analysis, bool]:
        """The Doc's parse and graph, and whether the graph had to be built."""
        self._take_bundled()
        parse = self.read_parse(doc)
        rankers = Rankers.from_stored(self.cfg["rankers"]) if "rankers" in self.cfg else bundled_rankers()
        graph, is_new = current_graph(doc, parse, rankers)
        return Analysis(parse, graph), is_new

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        self._require_trained()
        first_stage = self.first_stage
        stages = TwoStages(
            first_stage,
            self.readers,
            self.model,
            self.solver,
            self.calibration._replace(prior=first_stage.prior),
            self.quote_calibration._replace(prior=first_stage.prior),
            self.explain,
            self.score_quotes,
        )
        predictions: list[Prediction] = []
        for run in in_runs(docs):
            texts, are_new = zip(*map(self.analyse, run), strict=True)
            predictions += map(Prediction, texts, are_new, stages.verdicts(texts), strict=True)
        return predictions

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (text, is_new_graph, verdict) in zip(docs, predictions, strict=True):
            if is_new_graph:
                write_graph(doc, text.parse, text.graph, component=None)
            write_verdict(doc, text.parse, verdict, self.threshold, self.name)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        from_bundled: bool = False,
        screen_texts: Iterable[ScreenText] | None = None,
    ) -> None:
        """Start afresh from these examples, or from the bundled weights.

        The screen learns from `screen_texts` in place of the examples, if given: they need no parse, so there can be
        more. If no example has cats, as under `spacy assemble`, nothing changes.
        """
        with_cats = [eg for eg in get_examples() if eg.reference.cats]
        if not with_cats:
            return
        examples, is_satire = labelled(with_cats)
        if len(set(is_satire)) < 2:
            raise ValueError(
                "Training needs both kinds of text, with cats such as {'SATIRE': 1.0} and {'SATIRE': 0.0}, but "
                f"{is_satire.sum()} of the {len(examples)} so labelled are satire. The first text has "
                f"{with_cats[0].reference.cats}."
            )
        if from_bundled:
            self.set_weights(self._bundled_weights())
        else:
            self._start_from(examples, is_satire, nlp)
        self.readers.remember_texts()
        if self._layer("screen") is not None:
            self.readers.screen = train_screen(examples, screen_texts, start=self.readers.screen)
        self._forget_cutoffs()

    def _start_from(self, examples: list[Example], is_satire: np.ndarray, nlp: Language | None) -> None:
        self._start_afresh()
        # Its own copy, so that a saved classifier keeps building the graphs that it was trained on.
        self.cfg["rankers"] = bundled_rankers().tables
        layer = self._layer("encoder")
        self.readers = TextReaders.from_files({} if layer is None else read_encoder_files(layer.attrs["folder"]))
        if layer is not None and self.readers.encoder is not None:
            layer.set_dim("nI", self.readers.encoder.width, force=True)
        self.model.initialize(X=[self._training_text(eg, nlp).whole for eg in examples], Y=is_satire)

    def _layer(self, source: str) -> Model | None:
        return next((layer for layer in self.model.layers if layer.attrs.get("source") == source), None)

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        examples, is_satire = labelled(examples)
        if not examples:
            return None
        self._forget_cutoffs()
        return self.objective.backprop(self.model, list(map(self._training_text, examples)), is_satire, self.solver)

    def _forget_cutoffs(self) -> None:
        """The screen might clear what the model now learns to flag, so it clears nothing until `calibrate`."""
        self.cfg.pop("screen_cutoffs", None)

    def _training_text(self, example: Example, nlp: Language | None = None) -> TrainingText:
        """The screen is left out: it has all but learned these texts by heart, and would leave nothing to learn."""
        if example.reference not in TRAINING_TEXTS:
            text, _ = self.analyse(parsed_doc(example, nlp, self.name))
            (instance,) = extract_articles([text])
            if self.objective.is_encoded(text.parse.text):
                instance = self.readers.add_to(instance, text.parse, screen=False)
            (quotes,) = extract_quotes([text])
            TRAINING_TEXTS[example.reference] = TrainingText(instance, quotes[:MAX_QUOTES])
        return TRAINING_TEXTS[example.reference]

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores to labelled examples that the model was not trained on. `nlp` parses them if need be."""
        self._require_trained()
        examples, is_satire = labelled(examples)
        texts = [self.analyse(parsed_doc(eg, nlp, self.name))[0] for eg in examples]
        fitted = fit_calibrations(
            partial(compute_margins, self.model, solver=self.solver), self.readers, texts, is_satire
        )
        self.cfg.update(fitted)

    def get_weights(self) -> Weights:
        return super().get_weights()._replace(files=self.readers.to_files())

    def _load(self, weights: Weights) -> bool:
        fits = super()._load(weights)
        if fits:
            self.readers = TextReaders.from_files(dict(weights.files))
        return fits

    def _bundled_weights(self) -> Weights:
        """The package keeps the encoder beside the rest, which is retrained far more often."""
        weights = super()._bundled_weights()
        return weights._replace(files={**weights.files, **read_encoder_files()})
