"""The comsense_classifier component."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_presup.base.host import require_english
from spacy_presup.base.pipe import BundledPipe

from ..nrg.build import build_graph
from ..nrg.coreferee import read_links
from ..nrg.graph import Graph
from ..nrg.parse import Parse
from ..nrg.rankers import Rankers, bundled_rankers
from ..nrg.record import read_graph, write_graph
from .annotations import write_verdict
from .calibration import Calibration, fit_calibration
from .explanation import Fired, explain
from .features import Instance, extract
from .inference import Solver, infer
from .labels import gold_label
from .loss import structured_hinge
from .potentials import LABELS, Floats, Potentials
from .scorer import Scorer

DEFAULT_CONFIG = {
    "threshold": 0.5,
    "prior": None,
    "solver": "fold",
    "satire_cost": 1.0,
    "scorer": {"@scorers": "spacy_satire.satire_scorer.v1"},
    "model": {
        "@architectures": "spacy_satire.Comsense.v1",
        "variant": "F",
        "entity_categories": 2,
        "action_categories": 3,
        "quote_categories": 3,
        "sentence_categories": 1,
        "graph_weight": 0.3,
        "optional_patterns": False,
        "lexical": {
            "@architectures": "spacy_satire.LexicalScores.v1",
            "min_texts": 3,
            "max_features": 200_000,
            "smoothing": 100.0,
        },
        "vectors": {
            "@architectures": "spacy_satire.VectorScores.v1",
            "weight": 0.5,
            "smoothing": 4.0,
            "table": None,
        },
    },
}

# spaCy copies the predicted Doc for every step, but hands over the same reference in every epoch.
_training_instances: WeakKeyDictionary[Doc, Instance] = WeakKeyDictionary()


class Verdict(NamedTuple):
    score: float
    margin: float
    fired: list[Fired]
    new_graph: Graph | None  # if the Doc had none


class ComsenseClassifier(BundledPipe):
    """Sets `doc._.satire_score`, `is_satire`, `satire_margin`, `satire_explanation` and two of `doc.cats`."""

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
        satire_cost: float,
        scorer: Scorer | None,
    ) -> None:
        if prior is not None and not 0 < prior < 1:
            raise ValueError(f"The prior is the share of satire in your texts, between 0 and 1, but got {prior}.")
        if satire_cost <= 0:
            raise ValueError(f"satire_cost must be more than 0, but got {satire_cost}.")
        super().__init__(vocab, model, name, threshold=threshold, scorer=scorer)
        self.prior = prior
        self.solver = solver
        self.satire_cost = satire_cost

    @property
    def calibration(self) -> Calibration:
        self._take_bundled()
        return Calibration(**self.cfg.get("calibration", {}))

    @calibration.setter
    def calibration(self, calibration: Calibration) -> None:
        self._take_bundled()
        self.cfg["calibration"] = calibration._asdict()

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS[::-1]

    def predict(self, docs: Iterable[Doc]) -> list[Verdict]:
        self._require_trained()
        read = [_read(doc, Rankers(self.cfg["rankers"])) for doc in docs]
        if not read:
            return []
        instances, new_graphs = zip(*read, strict=True)
        problem = self.model.predict(instances)
        categories = infer(problem, self.solver)
        margins = problem.margins(categories)
        explanations = list(explain(instances, list(self.model.attrs["settings"]["categories"]), problem, categories))
        calibration = self.calibration._replace(prior=self.prior or self.calibration.prior)
        scores = calibration.probabilities(margins)
        return list(map(Verdict, scores.tolist(), margins.tolist(), explanations, new_graphs))

    def set_annotations(self, docs: Iterable[Doc], verdicts: Sequence[Verdict]) -> None:
        for doc, verdict in zip(docs, verdicts, strict=True):
            if verdict.new_graph is not None:
                write_graph(doc, verdict.new_graph)
            write_verdict(doc, verdict.score, verdict.score >= self.threshold, verdict.margin, verdict.fired)

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None) -> None:
        """Start afresh from these examples. If none has cats, as under `spacy assemble`, change nothing."""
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
        self._start_afresh()
        # Its own copy, so that a saved classifier keeps building the graphs that it was trained on.
        self.cfg["rankers"] = bundled_rankers().tables
        self.model.initialize(X=[self._training_instance(eg, nlp) for eg in labelled])

    def _backprop(self, examples: Iterable[Example]) -> float | None:
        labelled, _ = _labelled(examples)
        if not labelled:
            return None
        problem, backprop = self.model.begin_update([self._training_instance(eg) for eg in labelled])
        loss, d_potentials = self.get_loss(labelled, problem)
        backprop(d_potentials)
        return loss

    def get_loss(self, examples: Iterable[Example], problem: Potentials) -> tuple[float, tuple[Floats, Floats]]:
        return structured_hinge(problem, infer(problem, self.solver), _labelled(examples)[1], self.satire_cost)

    def margins(self, examples: Iterable[Example], *, nlp: Language | None = None) -> tuple[Floats, np.ndarray]:
        """The margins of the labelled examples, and which of them are satire."""
        self._require_trained()
        labelled, is_satire = _labelled(examples)
        margins: list[float] = []
        for batch in minibatch(labelled, 256):
            problem = self.model.predict([self._training_instance(eg, nlp) for eg in batch])
            margins.extend(problem.margins(infer(problem, self.solver)))
        return np.array(margins), is_satire

    def calibrate(self, examples: Iterable[Example], *, nlp: Language | None = None) -> None:
        """Fit the scores to labelled examples that the model was not trained on. `nlp` parses them if need be."""
        self.calibration = fit_calibration(*self.margins(examples, nlp=nlp))

    def _training_instance(self, example: Example, nlp: Language | None = None) -> Instance:
        if example.reference not in _training_instances:
            doc = next(
                (d for d in (example.predicted, example.reference) if d.has_annotation("DEP")), example.predicted
            )
            if nlp is not None and not doc.has_annotation("DEP"):
                # `annotating_components` do not run for initialization, which needs the parse all the same.
                doc = doc.copy()
                for _, component in islice(nlp.components, nlp.component_names.index(self.name)):
                    doc = component(doc)
            _training_instances[example.reference] = _read(doc, Rankers(self.cfg["rankers"]))[0]
        return _training_instances[example.reference]


def _read(doc: Doc, rankers: Rankers) -> tuple[Instance, Graph | None]:
    parse = Parse(doc)
    graph = read_graph(doc)
    if graph is not None:
        return extract(parse, graph), None
    graph = build_graph(parse, rankers, read_links(doc, "auto"))
    return extract(parse, graph), graph


def _labelled(examples: Iterable[Example]) -> tuple[list[Example], np.ndarray]:
    pairs = [(eg, gold) for eg in examples if (gold := gold_label(eg.reference)) is not None]
    return [eg for eg, _ in pairs], np.array([gold for _, gold in pairs], dtype=bool)


@Language.factory(
    "comsense_classifier",
    requires=["token.tag", "token.dep", "doc.ents"],
    assigns=[
        "doc.cats",
        "doc._.satire_score",
        "doc._.is_satire",
        "doc._.satire_margin",
        "doc._.satire_explanation",
    ],
    default_config=DEFAULT_CONFIG,
    default_score_weights={"satire_auc": 1.0, "satire_f": 0.0, "satire_p": 0.0, "satire_r": 0.0},
)
def make_comsense_classifier(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    prior: float | None,
    solver: Solver,
    satire_cost: float,
    scorer: Callable[..., dict[str, Any]] | None,
) -> ComsenseClassifier:
    require_english(nlp.lang)
    return ComsenseClassifier(
        nlp.vocab,
        model,
        name,
        threshold=threshold,
        prior=prior,
        solver=solver,
        satire_cost=satire_cost,
        scorer=scorer,
    )
