"""Registers presupposition_finder. spaCy imports this for every pipeline, so it imports little."""

from spacy.language import Language
from spacy.pipeline import Pipe

from spacy_satire.core.host import require_english


@Language.factory(
    "presupposition_finder",
    requires=["token.tag", "token.dep", "doc.ents"],
    assigns=["doc._.presuppositions"],
    default_config={"kinds": None, "only_unestablished": False, "threshold": 0.6},
)
def make_presupposition_finder(
    nlp: Language, name: str, kinds: list[str] | None, only_unestablished: bool, threshold: float
) -> Pipe:
    """Finds what a text takes for granted. It needs the pipeline's tagger, parser and entity recognizer.

    It builds the graph if the Doc has none, and sets `doc._.presuppositions`, a list of Presupposition. Its settings:

    - `kinds`: a list of the kinds to find, or None for all. "adverbs" stands for every presupposing use of too, again,
      also, still and yet, whatever its confidence.
    - `only_unestablished`: true keeps only those with no antecedent, which the audience is simply made to accept.
    - `threshold`: the least `confidence` that is given. The default leaves out a tenth, mostly adverbs.
    """
    from .component import PresuppositionFinder

    require_english(nlp.lang)
    return PresuppositionFinder(nlp, name, kinds=kinds, only_unestablished=only_unestablished, threshold=threshold)
