"""The adverb_trigger_detector component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_presup.finder import rankers
from spacy_presup.finder.adverb_uses import ADVERBS
from spacy_presup.finder.findings import Finding, find_presuppositions
from spacy_presup.finder.kinds import ADVERBS_ONLY
from spacy_presup.record import Scores, write_triggers
from spacy_satire.core.calibration import Calibration, fit_calibration
from spacy_satire.core.host import in_runs
from spacy_satire.core.parse import Parse
from spacy_satire.core.pipe import BundledPipe
from spacy_satire.core.settings import check_threshold
from spacy_satire.core.weights import Weights
from spacy_satire.nrg.build import current_entities

from . import migration
from .candidates import SAMPLES_KEY, find_candidates, wanted_candidates
from .layers.frozen_vectors import forget_tables
from .loss import NEGATIVE, cross_entropy, probabilities

CANDIDATES_AT_ONCE = 256  # this, and not the length of a text, bounds the model's memory


class Prediction(NamedTuple):
    parse: Parse
    governors: np.ndarray
    scores: np.ndarray
    adverbs: np.ndarray  # for each governor, the probability of each of the model's adverbs


class Samples(NamedTuple):
    """Those of one reference Doc."""

    inputs: Any
    labels: np.ndarray
    is_candidate: np.ndarray


# By model. spaCy hands over the same reference Doc in every epoch.
_samples: WeakKeyDictionary[Doc, dict[int, Samples]] = WeakKeyDictionary()


class AdverbTriggerDetector(BundledPipe):
    """Sets `doc._.presuppositions`, `trigger_suggestions` and `trigger_scores`, and `token._.trigger_score`.

    Its model has an attr "read", which turns some parses' candidates into a sliceable input, and takes a list of those.
    The model's attr "settings" names its adverbs.
    """

    bundled_path = Path(__file__).with_name("data") / "weights.zip"
    needs = ("tagger", "parser")
    settings: ClassVar = {"threshold": check_threshold}

    @property
    def labels(self) -> tuple[str, ...]:
        """The adverbs that the model does not see, and that its second head names."""
        return tuple(self.model.attrs["settings"]["adverbs"])

    @property
    def calibration(self) -> Calibration:
        self._take_bundled()
        return Calibration(**self.cfg.get("calibration", {"slope": 1.0}))

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        self._require_trained()
        return [prediction for run in in_runs(docs) for prediction in self._predict_run(run)]

    def _predict_run(self, docs: list[Doc]) -> Iterator[Prediction]:
        parses = [self.read_parse(doc) for doc in docs]
        governors = wanted_candidates(docs, parses, self.labels)
        logits = self._logits([self._read(parses, governors)] if any(map(len, governors)) else [])
        logits[:, 0] = self.calibration.log_odds(logits[:, 0])
        scores, adverb_scores = probabilities(logits)
        end = 0
        for parse, found in zip(parses, governors, strict=True):
            start, end = end, end + len(found)
            yield Prediction(parse, found, scores[start:end], adverb_scores[start:end])

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            findings = _find_adverbs(doc, prediction.parse)
            by_governor = dict(zip(prediction.governors.tolist(), prediction.scores.tolist(), strict=True))
            scores = Scores(by_governor, self._suggest(prediction, findings))
            write_triggers(doc, prediction.parse, findings, scores, self.name)

    def _suggest(self, prediction: Prediction, findings: Sequence[Finding]) -> dict[int, dict[str, float]]:
        parse, governors, scores, adverbs = prediction
        is_suggested = scores >= self.threshold
        if findings:
            # Writers seldom put two triggers in a sentence, so one that has a trigger gets no suggestion.
            sentence = parse.columns.sentence_numbers()
            is_suggested &= ~np.isin(sentence[governors], sentence[[finding.trigger.span[0] for finding in findings]])
        names = self.labels
        return {
            int(governors[i]): {names[a]: float(adverbs[i, a]) for a in np.argsort(-adverbs[i])}
            for i in np.flatnonzero(is_suggested)
        }

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{"labels": self.labels, **kwargs})

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        """Start afresh from these examples. If none has samples, as under `spacy assemble`, change nothing."""
        examples = list(get_examples())
        samples = self._samples_of(examples)
        if not samples:
            return
        labels = _labels(samples)
        n_negative = int((labels == NEGATIVE).sum())
        if not 0 < n_negative < len(labels):
            raise ValueError(f"Training needs both kinds of sample, but {n_negative} of {len(labels)} are negative.")
        if self.cfg.get("is_trained"):  # they were read with the word vectors of the weights that now go
            forget_tables(self.model)
            _samples.clear()
            samples = self._samples_of(examples)
        self.model.initialize(X=_inputs(samples))
        self._start_afresh()
        self.cfg["negative_weight"] = (len(labels) - n_negative) / n_negative

    def get_loss(self, examples: Iterable[Example], scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient. `scores` are the model's logits for the examples' samples, in order."""
        self._take_bundled()
        return cross_entropy(scores, _labels(self._samples_of(examples)), self.cfg["negative_weight"])

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        examples = list(examples)
        samples = self._samples_of(examples)
        if not samples:
            return None
        logits, backprop = self.model.begin_update(_inputs(samples))
        loss, d_logits = self.get_loss(examples, logits)
        backprop(d_logits)
        return loss

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores, at even odds, to held-out samples. Those that would get no score are left out."""
        self._take_bundled()
        samples = self._samples_of(examples)
        is_scored = np.array([flag for of_doc in samples for flag in of_doc.is_candidate], dtype=bool)
        fitted = fit_calibration(self._logits(_inputs(samples))[is_scored, 0], _labels(samples)[is_scored] != NEGATIVE)
        self.cfg["calibration"] = {"slope": fitted.slope, "offset": fitted.offset}

    def _load(self, weights: Weights) -> bool:
        if not migration.is_old(weights):
            return super()._load(weights)
        fits = migration.load_old_model(self.model, weights)
        if fits:
            self.cfg = migration.upgrade_state(weights.state)
        return fits

    def _logits(self, inputs: Iterable[Any]) -> np.ndarray:
        logits = [self.model.predict(group) for group in _in_groups(inputs)]
        return np.concatenate(logits, dtype=float) if logits else np.zeros((0, 1))

    def _read(self, parses: list[Parse], governors: list[np.ndarray]) -> Any:
        return self.model.attrs["read"](self.model, parses, governors)

    def _samples_of(self, examples: Iterable[Example]) -> list[Samples]:
        """They are read from the reference Docs, whose parse the miner made."""
        samples = []
        for doc in (eg.reference for eg in examples if eg.reference.spans.get(SAMPLES_KEY)):
            by_model = _samples.setdefault(doc, {})
            if self.model.id not in by_model:
                by_model[self.model.id] = self._read_samples(doc)
            samples.append(by_model[self.model.id])
        return samples

    def _read_samples(self, doc: Doc) -> Samples:
        parse, spans, adverbs = self.read_parse(doc), list(doc.spans[SAMPLES_KEY]), self.labels
        governors = np.array([parse.offsets.token(span.start_char) for span in spans])
        labels = np.array([adverbs.index(span.label_) if span.label_ in adverbs else NEGATIVE for span in spans])
        return Samples(self._read([parse], [governors]), labels, np.isin(governors, find_candidates(parse, adverbs)))


def _find_adverbs(doc: Doc, parse: Parse) -> list[Finding]:
    """Names and speakers need the graph, and that needs the host's entities."""
    if set(ADVERBS).isdisjoint(parse.lower):
        return []
    entities = current_entities(doc, parse, rankers.bundled()) if doc.has_annotation("ENT_IOB") else []
    return find_presuppositions(parse, entities, rankers.bundled(), [ADVERBS_ONLY])


def _inputs(samples: Sequence[Samples]) -> list[Any]:
    return [of_doc.inputs for of_doc in samples]


def _labels(samples: Sequence[Samples]) -> np.ndarray:
    return np.concatenate([np.zeros(0, dtype=int), *(of_doc.labels for of_doc in samples)])


def _in_groups(inputs: Iterable[Any]) -> Iterator[list[Any]]:
    group: list[Any] = []
    for candidates in inputs:
        for start in range(0, len(candidates), CANDIDATES_AT_ONCE):
            part = candidates[start : start + CANDIDATES_AT_ONCE]
            if sum(map(len, group)) + len(part) > CANDIDATES_AT_ONCE:
                yield group
                group = []
            group.append(part)
    if group:
        yield group
