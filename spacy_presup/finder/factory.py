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
    from .component import PresuppositionFinder

    require_english(nlp.lang)
    return PresuppositionFinder(nlp, name, kinds=kinds, only_unestablished=only_unestablished, threshold=threshold)
