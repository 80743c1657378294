"""Registers adverb_trigger_detector. spaCy imports this for every pipeline, so it imports little."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

from spacy_satire.core.host import require_english

DEFAULT_CONFIG = {
    "threshold": 0.94,
    "scorer": {"@scorers": "spacy_presup.trigger_scorer.v1"},
    "model": {
        "@architectures": "spacy_presup.SentenceModel.v1",
        "width": 64,
        "depth": 2,
        "hidden_width": 128,
        "words": 3000,
        "table": None,
        "pooling": {"@layers": "spacy_presup.weighted_pooling.v1"},
    },
}


@Language.factory(
    "adverb_trigger_detector",
    requires=["token.tag", "token.dep"],
    assigns=["doc._.presuppositions", "doc._.trigger_suggestions", "doc._.trigger_scores", "token._.trigger_score"],
    default_config=DEFAULT_CONFIG,
    default_score_weights={"trigger_acc": 1.0},
)
def make_adverb_trigger_detector(
    nlp: Language, name: str, model: Model, threshold: float, scorer: Callable[..., dict[str, Any]] | None
) -> Pipe:
    """Finds where too, again, also, still or yet would fit. It needs the pipeline's tagger and parser.

    To score only some tokens, put them in `doc.spans["trigger_candidates"]`. It sets:

    - `token._.trigger_score`: for a main verb or a predicated adjective, the probability at even odds that one of
      those adverbs fits it. For other tokens it is None.
    - `doc._.trigger_scores`: the same as a list of TriggerScore, with those of words inside a merged token too.
    - `doc._.trigger_suggestions`: a Suggestion for each score that reaches the setting `threshold`, in sentences that
      have none of the adverbs.
    - `doc._.presuppositions`: a Presupposition for each presupposing use of the five. Their speakers need the entity
      recognizer. If `presupposition_finder` runs too, this holds the finder's.
    """
    from .component import AdverbTriggerDetector

    require_english(nlp.lang)
    return AdverbTriggerDetector(nlp, model, name, scorer=scorer, threshold=threshold)
