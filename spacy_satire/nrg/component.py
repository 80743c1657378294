"""The nrg_builder component."""

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .build import build_graph
from .parse import Parse, require_english
from .record import write_graph


class NrgBuilder(Pipe):
    """Sets `doc._.nrg`. It has no weights and no settings."""

    def __init__(self, name: str = "nrg_builder") -> None:
        self.name = name

    def __call__(self, doc: Doc) -> Doc:
        write_graph(doc, build_graph(Parse(doc)))
        return doc


@Language.factory("nrg_builder", requires=["token.tag", "token.dep", "doc.ents"], assigns=["doc._.nrg"])
def make_nrg_builder(nlp: Language, name: str) -> NrgBuilder:
    require_english(nlp.lang)
    return NrgBuilder(name)
