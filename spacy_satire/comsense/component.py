"""The comsense_classifier component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_satire.core.calibration import Calibration, fit_calibration
from spacy_satire.core.host import in_runs
from spacy_satire.core.parse import Parse
from spacy_satire.core.pipe import BundledPipe
from spacy_satire.nrg.build import build_graph
from spacy_satire.nrg.graph import Graph
from spacy_satire.nrg.people.coreferee import read_links
from spacy_satire.nrg.rankers import Rankers, bundled_rankers
from spacy_satire.nrg.record import read_graph, write_graph

from .annotations import Verdict, write_verdict
from .explanation import explain
from .features.extract import extract
from .features.instance import Instance, lengths_of
from .inference.potentials import LABELS
from .inference.solve import Solver, infer
from .training.excerpts import openings
from .training.labels import gold_label
from .training.objective import Objective, compute_margins
from .training.scorer import Scorer

# spaCy copies the predicted Doc for every step, but hands over the same reference in every epoch.
_training_instances: WeakKeyDictionary[Doc, Instance] = WeakKeyDictionary()


class ComsenseClassifier(BundledPipe):
    """Sets `doc._.satire_score`, `is_satire`, `satire_margin`, `satire_explanation`, `quote_scores` and two cats."""

    bundled_path = Path(__file__).with_name("data") / "weights.zip"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "comsense_classifier",
        *,
        threshold: float,
        prior: float | None,
        solver: Solver,
        objective: Objective,
        scorer: Scorer | None,
    ) -> None:
        if prior is not None and not 0 < prior < 1:
            raise ValueError(f"The prior is the share of satire in your texts, between 0 and 1, but got {prior}.")
        super().__init__(vocab, model, name, threshold=threshold, scorer=scorer)
        self.prior = prior
        self.solver = solver
        self.objective = objective

    @property
    def calibration(self) -> Calibration:
        self._take_bundled()
        return Calibration(**self.cfg.get("calibration", {}))

    @property
    def quote_calibration(self) -> Calibration:
        """The articles' own, where the development data had under 20 quotes of either label."""
        articles = self.calibration
        return Calibration(**self.cfg["quote_calibration"]) if "quote_calibration" in self.cfg else articles

    def set_calibration(self, articles: Calibration, quotes: Calibration | None = None) -> None:
        self._take_bundled()
        self.cfg["calibration"] = articles._asdict()
        self.cfg["quote_calibration"] = (quotes or articles)._asdict()

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS[::-1]

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Verdict, Graph | None]]:
        """For each Doc, its verdict, and its graph if it had none."""
        self._require_trained()
        instances, new_graphs = read_instances(docs, Rankers(self.cfg["rankers"]))
        if not instances:
            return []
        speeches = [speech for instance in instances for speech in instance.speeches]
        problem = self.model.predict([*instances, *speeches])
        categories = infer(problem, self.solver)
        margins, quote_margins = np.split(problem.margins(categories), [len(instances)])
        explanations = explain(instances, list(self.model.attrs["settings"]["categories"]), problem, categories)
        prior = self.prior or self.calibration.prior
        scores = self.calibration._replace(prior=prior).probabilities(margins, lengths_of(instances)).tolist()
        quote_calibration = self.quote_calibration._replace(prior=prior)
        quote_scores = iter(quote_calibration.probabilities(quote_margins, lengths_of(speeches)).tolist())
        quotes = [[(speech.spans["quote"][0], next(quote_scores)) for speech in i.speeches] for i in instances]
        flags = [score >= self.threshold for score in scores]
        verdicts = map(Verdict, scores, flags, margins.tolist(), explanations, quotes)
        return list(zip(verdicts, new_graphs, strict=True))

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[tuple[Verdict, Graph | None]]) -> None:
        for doc, (verdict, new_graph) in zip(docs, predictions, strict=True):
            if new_graph is not None:
                write_graph(doc, new_graph)
            write_verdict(doc, verdict)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        from_bundled: bool = False,
    ) -> None:
        """Start afresh from these examples, or from the bundled weights.

        If no example has cats, as under `spacy assemble`, change nothing.
        """
        examples = [eg for eg in get_examples() if eg.reference.cats]
        if not examples:
            return
        labelled, is_satire = _labelled(examples)
        if len(set(is_satire)) < 2:
            raise ValueError(
                "Training needs both kinds of text, with cats such as {'SATIRE': 1.0} and {'SATIRE': 0.0}, but "
                f"{is_satire.sum()} of the {len(labelled)} so labelled are satire. The first text has "
                f"{examples[0].reference.cats}."
            )
        if from_bundled:
            self.from_bytes(self.bundled_path.read_bytes())
        else:
            self.start_from([self._training_instance(eg, bundled_rankers(), nlp) for eg in labelled], is_satire)

    def start_from(self, instances: Sequence[Instance], is_satire: np.ndarray) -> None:
        """Forget all weights, and take the vocabulary from these texts, whose graphs the bundled rankers built."""
        self._start_afresh()
        # Its own copy, so that a saved classifier keeps building the graphs that it was trained on.
        self.cfg["rankers"] = bundled_rankers().tables
        self.model.initialize(X=instances, Y=is_satire)

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        instances, is_satire = self._instances(examples)
        return self.objective.backprop(self.model, instances, is_satire, self.solver) if instances else None

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores to labelled examples that the model was not trained on. `nlp` parses them if need be."""
        self._require_trained()

        def fit(instances: Sequence[Instance], is_satire: np.ndarray) -> Calibration:
            return fit_calibration(
                compute_margins(self.model, instances, self.solver), lengths_of(instances), is_satire
            )

        instances, is_satire = self._instances(examples, nlp)
        texts = _spread([[instance, *openings(instance)] for instance in instances], is_satire)
        quotes = _spread([instance.speeches for instance in instances], is_satire)
        self.set_calibration(fit(*texts), fit(*quotes) if np.bincount(quotes[1], minlength=2).min() >= 20 else None)

    def _instances(self, examples: Iterable[Example], nlp: Language | None = None) -> tuple[list[Instance], np.ndarray]:
        labelled, is_satire = _labelled(examples)
        return [self._training_instance(eg, Rankers(self.cfg["rankers"]), nlp) for eg in labelled], is_satire

    def _training_instance(self, example: Example, rankers: Rankers, nlp: Language | None) -> Instance:
        if example.reference not in _training_instances:
            doc = next(
                (d for d in (example.predicted, example.reference) if d.has_annotation("DEP")), example.predicted
            )
            if nlp is not None and not doc.has_annotation("DEP"):
                # `annotating_components` do not run for initialization, which needs the parse all the same.
                doc = doc.copy()
                for _, component in islice(nlp.components, nlp.component_names.index(self.name)):
                    doc = component(doc)
            _training_instances[example.reference] = read_instances([doc], rankers)[0][0]
        return _training_instances[example.reference]


def read_instances(docs: Iterable[Doc], rankers: Rankers) -> tuple[list[Instance], list[Graph | None]]:
    """Each Doc's instance, and its graph if that had to be built."""
    instances: list[Instance] = []
    new_graphs: list[Graph | None] = []
    for group in in_runs(docs):
        texts = []
        for doc in group:
            parse, stored = Parse(doc), read_graph(doc)
            texts.append((parse, stored or build_graph(parse, rankers, read_links(doc, "auto"))))
            new_graphs.append(None if stored else texts[-1][1])
        instances += extract(texts)
    return instances, new_graphs


def _spread(parts: Sequence[Sequence[Instance]], is_satire: np.ndarray) -> tuple[list[Instance], np.ndarray]:
    """Every part, with the label of its text."""
    return [part for own in parts for part in own], np.repeat(is_satire, [len(own) for own in parts])


def _labelled(examples: Iterable[Example]) -> tuple[list[Example], np.ndarray]:
    pairs = [(eg, gold) for eg in examples if (gold := gold_label(eg.reference)) is not None]
    return [eg for eg, _ in pairs], np.array([gold for _, gold in pairs], dtype=bool)
