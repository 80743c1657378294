"""The comsense_classifier component."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, get_args

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_satire.core.calibration import Calibration
from spacy_satire.core.host import in_runs
from spacy_satire.core.parse import Parse
from spacy_satire.core.pipe import BundledPipe, Scorer
from spacy_satire.core.settings import check_threshold, one_of
from spacy_satire.core.weights import unpack
from spacy_satire.nrg.build import current_graph
from spacy_satire.nrg.graph import Graph
from spacy_satire.nrg.rankers import Rankers, bundled_rankers
from spacy_satire.nrg.record import write_graph

from .annotations import Verdict, write_verdict
from .explanation import explain
from .features.extract import extract
from .features.instance import Instance, lengths_of
from .inference.potentials import LABELS
from .inference.solve import Solver, infer
from .training.calibrating import calibrate_articles, calibrate_quotes
from .training.examples import instance_of, labelled, parsed_doc
from .training.objective import Objective, compute_margins


class Reading(NamedTuple):
    """What the classifier reads in one Doc."""

    parse: Parse
    new_graph: Graph | None  # if the Doc had no current one
    instance: Instance


def _check_prior(prior: float | None) -> float | None:
    if prior is not None and not 0 < prior < 1:
        raise ValueError(f"The prior is the share of satire in your texts, between 0 and 1, but got {prior}.")
    return None if prior is None else float(prior)


class ComsenseClassifier(BundledPipe):
    """Sets `doc._.satire_score`, `is_satire`, `satire_margin`, `satire_explanation`, `quote_scores` and two cats."""

    bundled_path = Path(__file__).with_name("data") / "weights.zip"
    prior: float | None
    solver: Solver
    explain: bool
    score_quotes: bool
    settings: ClassVar = {
        "threshold": check_threshold,
        "prior": _check_prior,
        "solver": one_of(*get_args(Solver)),
        "explain": one_of(True, False),
        "score_quotes": one_of(True, False),
    }

    def __init__(
        self, nlp: Language, model: Model, name: str, *, objective: Objective, scorer: Scorer | None, **settings: Any
    ) -> None:
        super().__init__(nlp, model, name, scorer=scorer, **settings)
        self.objective = objective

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

    def set_calibration(self, articles: Calibration, quotes: Calibration | None = None) -> None:
        self._take_bundled()
        self.cfg["calibration"] = articles._asdict()
        self.cfg["quote_calibration"] = (quotes or articles)._asdict()

    def read(self, docs: Iterable[Doc], *, with_quotes: bool) -> list[Reading]:
        self._take_bundled()
        rankers = Rankers(self.cfg["rankers"]) if "rankers" in self.cfg else bundled_rankers()
        readings = []
        for run in in_runs(docs):
            parses = [self.read_parse(doc) for doc in run]
            graphs = [current_graph(doc, parse, rankers) for doc, parse in zip(run, parses, strict=True)]
            instances = extract(parses, [graph for graph, _ in graphs], with_quotes=with_quotes)
            for parse, (graph, is_new), instance in zip(parses, graphs, instances, strict=True):
                readings.append(Reading(parse, graph if is_new else None, instance))
        return readings

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Reading, Verdict]]:
        self._require_trained()
        readings = self.read(docs, with_quotes=self.score_quotes)
        if not readings:
            return []
        instances = [reading.instance for reading in readings]
        problem = self.model.predict(instances)
        categories = infer(problem, self.solver)
        margins = problem.margins(categories)
        scores = self._probabilities(self.calibration, margins, instances)
        not_wanted = [None] * len(instances)
        vertex_types = list(self.model.attrs["settings"]["categories"])
        explanations = explain(instances, vertex_types, problem, categories) if self.explain else not_wanted
        quote_scores = self._score_quotes(instances) if self.score_quotes else not_wanted
        flags = [score >= self.threshold for score in scores]
        verdicts = map(Verdict, scores, flags, margins.tolist(), explanations, quote_scores)
        return list(zip(readings, verdicts, strict=True))

    def _score_quotes(self, instances: Sequence[Instance]) -> list[list[tuple[tuple[int, int], float]]]:
        by_text = [instance.attributed_quotes or () for instance in instances]
        quotes = [quote for of_text in by_text for quote in of_text]
        scores = iter(self._probabilities(self.quote_calibration, self._margins(quotes), quotes))
        return [[(quote.spans["quote"][0], next(scores)) for quote in of_text] for of_text in by_text]

    def _margins(self, instances: Sequence[Instance]) -> np.ndarray:
        return compute_margins(self.model, instances, self.solver)

    def _probabilities(
        self, calibration: Calibration, margins: np.ndarray, instances: Sequence[Instance]
    ) -> list[float]:
        at_prior = calibration._replace(prior=self.prior or self.calibration.prior)
        return at_prior.probabilities(margins, lengths_of(instances)).tolist()

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[tuple[Reading, Verdict]]) -> None:
        for doc, (reading, verdict) in zip(docs, predictions, strict=True):
            if reading.new_graph is not None:
                write_graph(doc, reading.parse, reading.new_graph, component=None)
            write_verdict(doc, reading.parse, verdict, self.name)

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
            self.set_weights(unpack(self.bundled_path.read_bytes())[0])
            return
        self._start_afresh()
        # Its own copy, so that a saved classifier keeps building the graphs that it was trained on.
        self.cfg["rankers"] = bundled_rankers().tables
        self.model.initialize(X=self._instances(examples, nlp), Y=is_satire)

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        examples, is_satire = labelled(examples)
        if not examples:
            return None
        return self.objective.backprop(self.model, self._instances(examples), is_satire, self.solver)

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores to labelled examples that the model was not trained on. `nlp` parses them if need be."""
        self._require_trained()
        examples, is_satire = labelled(examples)
        instances = self._instances(examples, nlp, with_quotes=True)
        self.set_calibration(
            calibrate_articles(self._margins, instances, is_satire),
            calibrate_quotes(self._margins, instances, is_satire),
        )

    def _instances(
        self, examples: Iterable[Example], nlp: Language | None = None, *, with_quotes: bool = False
    ) -> list[Instance]:
        def read(example: Example) -> Instance:
            return self.read([parsed_doc(example, nlp, self.name)], with_quotes=with_quotes)[0].instance

        return [instance_of(example, read, with_quotes) for example in examples]
