"""The presupposition_finder component."""

from typing import Any, ClassVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_presup.record import write_presuppositions
from spacy_satire.core.component import Component
from spacy_satire.core.settings import check_threshold, one_of
from spacy_satire.core.weights import Weights
from spacy_satire.nrg.build import current_entities

from . import rankers
from .findings import find_presuppositions
from .kinds import KINDS, check_kinds


class PresuppositionFinder(Component, Pipe):
    """Sets `doc._.presuppositions`."""

    kinds: list[str] | None
    only_unestablished: bool
    threshold: float
    settings: ClassVar = {"kinds": check_kinds, "only_unestablished": one_of(False, True), "threshold": check_threshold}

    def __init__(self, nlp: Language, name: str, **settings: Any) -> None:
        self.name = name
        self.rankers = rankers.bundled()
        self.configure(nlp, **settings)

    def __call__(self, doc: Doc) -> Doc:
        parse = self.read_parse(doc)
        entities = current_entities(doc, parse, self.rankers)
        findings = find_presuppositions(parse, entities, self.rankers, self.kinds or KINDS, self.threshold)
        if self.only_unestablished:
            findings = [finding for finding in findings if finding.antecedent is None]
        write_presuppositions(doc, parse, findings, self.name)
        return doc

    def get_weights(self) -> Weights:
        return rankers.to_weights(self.rankers.tables)

    def set_weights(self, weights: Weights) -> None:
        self.rankers = rankers.from_weights(weights)
