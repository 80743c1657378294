"""The nrg_builder component."""

from collections.abc import Sequence
from typing import Self

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_satire.core.parse import Parse
from spacy_satire.core.weights import WeightsOnDisk

from .build import build_graph
from .people.coreferee import Coreference, read_links
from .rankers import Rankers, bundled_rankers
from .record import write_graph


class NrgBuilder(WeightsOnDisk, Pipe):
    """Sets `doc._.nrg`."""

    def __init__(self, name: str, coreference: Coreference) -> None:
        self.name = name
        self.coreference = coreference
        self.rankers = bundled_rankers()

    def __call__(self, doc: Doc) -> Doc:
        write_graph(doc, build_graph(Parse(doc), self.rankers, read_links(doc, self.coreference)))
        return doc

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return self.rankers.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        self.rankers = Rankers.from_bytes(data)
        return self
