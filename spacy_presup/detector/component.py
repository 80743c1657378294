"""The adverb_trigger_detector component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_presup.annotations import Suggestion, write_scores, write_triggers
from spacy_presup.finder.adverbs import ADVERBS, find_uses
from spacy_satire.core.calibration import fit_calibration
from spacy_satire.core.host import in_runs, require_annotations
from spacy_satire.core.pipe import BundledPipe

from .candidates import CANDIDATES_KEY, SAMPLES_KEY, find_candidates, find_sentences
from .loss import N_OUTPUTS, NEGATIVE, cross_entropy, probabilities

CANDIDATES_AT_ONCE = 256  # this, and not the length of a text, bounds the model's memory


class Prediction(NamedTuple):
    governors: np.ndarray
    logits: np.ndarray


class AdverbTriggerDetector(BundledPipe):
    """Sets `doc._.presuppositions`, `doc._.trigger_suggestions` and `token._.trigger_score`.

    Its model has an attr "read", which turns some Docs' candidates into a sliceable input, and takes a list of those.
    """

    bundled_path = Path(__file__).with_name("data") / "weights.zip"

    @property
    def labels(self) -> tuple[str, ...]:
        return ADVERBS

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        self._require_trained()
        docs = list(docs)
        governors = [_candidates(doc) for doc in docs]
        runs = in_runs(doc for doc, own in zip(docs, governors, strict=True) if len(own))
        rest = (own for own in governors if len(own))
        inputs = (self._read(run, list(islice(rest, len(run)))) for run in runs)
        logits = self._logits(inputs)
        slope, intercept = self.cfg.get("calibration", (1.0, 0.0))
        logits[:, 0] = slope * logits[:, 0] + intercept
        return list(map(Prediction, governors, np.split(logits, np.cumsum([len(own) for own in governors], dtype=int))))

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (governors, logits) in zip(docs, predictions, strict=True):
            scores, adverbs = probabilities(logits)
            uses, is_suggested = find_uses(doc), scores >= self.threshold
            if uses:
                # Writers seldom put two triggers in a sentence, so one that has a trigger gets no suggestion.
                sentence = find_sentences(doc)
                is_suggested &= ~np.isin(sentence[governors], sentence[[u.adverb.i for u in uses if u.presupposes]])
            suggestions = [
                Suggestion(
                    doc[governors[i]],
                    float(scores[i]),
                    {ADVERBS[a]: float(adverbs[i, a]) for a in np.argsort(-adverbs[i])},
                )
                for i in np.flatnonzero(is_suggested)
            ]
            write_scores(doc, governors.tolist(), scores.tolist())
            write_triggers(doc, uses, suggestions)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        """Start afresh from these examples. If none has samples, as under `spacy assemble`, change nothing."""
        inputs, labels = self._samples(get_examples())
        if not inputs:
            return
        n_negative = int((labels == NEGATIVE).sum())
        if not 0 < n_negative < len(labels):
            raise ValueError(f"Training needs both kinds of sample, but {n_negative} of {len(labels)} are negative.")
        self.model.initialize(X=inputs)
        self._start_afresh()
        self.cfg["negative_weight"] = (len(labels) - n_negative) / n_negative

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        inputs, labels = self._samples(examples)
        if not inputs:
            return None
        logits, backprop = self.model.begin_update(inputs)
        loss, d_logits = cross_entropy(logits, labels, self.cfg["negative_weight"])
        backprop(d_logits)
        return loss

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """The samples should be balanced, as the set "all" is. Those that would get no score are left out."""
        logits, labels = [], []
        for eg in examples:
            inputs, own_labels = self._samples([eg])
            governors = [span.start for span in eg.reference.spans.get(SAMPLES_KEY, ())]
            is_scored = np.isin(governors, find_candidates(eg.reference))
            logits.append(self._logits(inputs)[is_scored, 0])
            labels.append(own_labels[is_scored])
        self.cfg["calibration"] = list(fit_calibration(np.concatenate(logits), np.concatenate(labels) != NEGATIVE)[:2])

    def _logits(self, inputs: Iterable[Any]) -> np.ndarray:
        return np.concatenate([np.zeros((0, N_OUTPUTS)), *map(self.model.predict, _in_groups(inputs))])

    def _read(self, docs: list[Doc], governors: list[np.ndarray]) -> Any:
        return self.model.attrs["read"](self.model, docs, governors)

    def _samples(self, examples: Iterable[Example]) -> tuple[list[Any], np.ndarray]:
        """The inputs and labels of the samples in the reference Docs, whose parse the miner made."""
        inputs, labels = [], []
        for doc in (eg.reference for eg in examples if eg.reference.spans.get(SAMPLES_KEY)):
            cached = _training_samples.setdefault(doc, {})
            if self.model.id not in cached:
                require_annotations(doc, "tagger", "parser")
                spans = list(doc.spans[SAMPLES_KEY])
                own_labels = [ADVERBS.index(s.label_) if s.label_ in ADVERBS else NEGATIVE for s in spans]
                cached[self.model.id] = self._read([doc], [np.array([span.start for span in spans])]), own_labels
            inputs.append(cached[self.model.id][0])
            labels += cached[self.model.id][1]
        return inputs, np.array(labels, dtype=int)


# spaCy hands over the same reference Doc in every epoch.
_training_samples: WeakKeyDictionary[Doc, dict[int, tuple[Any, list[int]]]] = WeakKeyDictionary()


def _candidates(doc: Doc) -> np.ndarray:
    require_annotations(doc, "tagger", "parser")
    found = find_candidates(doc)
    if CANDIDATES_KEY in doc.spans:
        return found[np.isin(found, [span.start for span in doc.spans[CANDIDATES_KEY]])]
    return found


def _in_groups(inputs: Iterable[Any]) -> Iterator[list[Any]]:
    group: list[Any] = []
    for own in inputs:
        for start in range(0, len(own), CANDIDATES_AT_ONCE):
            part = own[start : start + CANDIDATES_AT_ONCE]
            if sum(map(len, group)) + len(part) > CANDIDATES_AT_ONCE:
                yield group
                group = []
            group.append(part)
    if group:
        yield group
