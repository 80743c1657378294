"""The nrg_builder component."""

from typing import ClassVar, get_args

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_satire.core.component import Component
from spacy_satire.core.settings import one_of
from spacy_satire.core.weights import Weights

from .build import author_of, build_graph
from .people.coreferee import Coreference, read_links
from .rankers import Rankers, bundled_rankers
from .record import write_graph


class NrgBuilder(Component, Pipe):
    """Sets `doc._.nrg`."""

    coreference: Coreference
    settings: ClassVar = {"coreference": one_of(*get_args(Coreference))}

    def __init__(self, nlp: Language, name: str, coreference: Coreference) -> None:
        self.name = name
        self.rankers = bundled_rankers()
        self.configure(nlp, coreference=coreference)

    def __call__(self, doc: Doc) -> Doc:
        parse = self.read_parse(doc)
        graph = build_graph(parse, self.rankers, read_links(parse.reparsed or doc, self.coreference), author_of(doc))
        write_graph(doc, parse, graph, self.name)
        return doc

    def get_weights(self) -> Weights:
        return self.rankers.to_weights()

    def set_weights(self, weights: Weights) -> None:
        self.rankers = Rankers.from_weights(weights)
