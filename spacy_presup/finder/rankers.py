"""The finder's weights: its own rankers, and the graph's, with which it builds one where a Doc has none."""

from functools import cache
from pathlib import Path

from spacy.tokens import Doc

from spacy_satire.core.parse import Parse
from spacy_satire.core.weights import WEIGHTS_NAME, Weights, unpack
from spacy_satire.nrg.build import current_graph
from spacy_satire.nrg.graph import EntityVertex
from spacy_satire.nrg.rankers import Rankers, Tables, bundled_rankers
from spacy_satire.nrg.record import write_graph

BUNDLED_PATH = Path(__file__).with_name("data") / WEIGHTS_NAME
_ARCHITECTURE = [["presupposition_rankers", None]]


def to_weights(tables: Tables) -> Weights:
    return Weights(_ARCHITECTURE, tables, b"")


def from_weights(weights: Weights) -> Rankers:
    """The bundled file leaves out the graph's tables, which nrg_builder ships. A saved pipeline holds them."""
    if weights.architecture != _ARCHITECTURE:
        raise ValueError("These are not the weights of presupposition_finder.")
    return Rankers(bundled_rankers().tables | weights.state)


@cache
def bundled() -> Rankers:
    return from_weights(unpack(BUNDLED_PATH.read_bytes())[0])


def entities_of(doc: Doc, parse: Parse, rankers: Rankers) -> list[EntityVertex]:
    """Those of the Doc's graph. One that has to be built is left on the Doc, since the speakers are its entities."""
    graph, is_new = current_graph(doc, parse, rankers)
    if is_new:
        write_graph(doc, parse, graph, None)
    return graph.entities
