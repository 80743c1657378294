"""Registers nrg_builder. spaCy imports this for every pipeline, so it imports little."""

from spacy.language import Language
from spacy.pipeline import Pipe

from spacy_satire.core.host import require_english

from .people.coreferee import Coreference


@Language.factory(
    "nrg_builder",
    requires=["token.tag", "token.dep", "doc.ents"],
    assigns=["doc._.nrg"],
    default_config={"coreference": "auto"},
)
def make_nrg_builder(nlp: Language, name: str, coreference: Coreference) -> Pipe:
    from .component import NrgBuilder

    require_english(nlp.lang)
    if coreference == "auto" and any(nlp.get_pipe_meta(pipe).factory == "coreferee" for pipe in nlp.pipe_names):
        coreference = "coreferee"  # so that its failure on a text is an error, and not a silent change of resolver
    return NrgBuilder(nlp, name, coreference)
