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
    """Finds who did and said what. It needs the pipeline's tagger, parser and entity recognizer.

    It sets `doc._.nrg`, a NarrativeGraph. Its one setting, `coreference`, says who decides what a pronoun means:

    - "auto": coreferee if it has run on the Doc, and else our own resolver. If coreferee was in the pipeline when the
      builder was added, a Doc without its chains is an error.
    - "coreferee": a Doc without its chains is an error. coreferee hides its own failures, so this reveals them.
    - "own": coreferee is ignored.
    """
    from .component import NrgBuilder

    require_english(nlp.lang)
    if coreference == "auto" and any(nlp.get_pipe_meta(pipe).factory == "coreferee" for pipe in nlp.pipe_names):
        coreference = "coreferee"  # so that its failure on a text is an error, and not a silent change of resolver
    return NrgBuilder(nlp, name, coreference)
