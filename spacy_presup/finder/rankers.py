"""The finder's weights: its own rankers, and the graph's, with which it builds one where a Doc has none."""

from functools import cache
from pathlib import Path

from spacy_satire.core.weights import WEIGHTS_NAME, Weights, unpack
from spacy_satire.nrg.rankers import Rankers, Tables, bundled_rankers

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
