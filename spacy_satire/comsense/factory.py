"""Registers comsense_classifier. spaCy imports this for every pipeline, so it imports little."""

from collections.abc import Callable
from typing import Any, Literal

from spacy.language import Language
from spacy.pipeline import Pipe
from thinc.api import Model

from spacy_satire.core.bundled import DEFAULT_THRESHOLD
from spacy_satire.core.host import require_english

DEFAULT_CONFIG = {
    "threshold": DEFAULT_THRESHOLD,
    "prior": None,
    "solver": "fold",
    "screen": True,
    "explain": True,
    "score_quotes": True,
    "satire_cost": 1.0,
    "squared_slack": True,
    "excerpts": 0.3,
    "lone_quotes": True,
    "encoded": 0.5,
    "scorer": {"@scorers": "spacy_satire.satire_scorer.v1"},
    "model": {
        "@architectures": "spacy_satire.Comsense.v2",
        "variant": "F",
        "entity_categories": 2,
        "action_categories": 3,
        "quote_categories": 3,
        "sentence_categories": 1,
        "graph_weight": 0.3,
        "optional_patterns": False,
        "lexical": {
            "@architectures": "spacy_satire.LexicalScores.v1",
            "min_texts": 3,
            "max_features": 100_000,
            "smoothing": 100.0,
            "contrast": 0.5,
        },
        "vectors": {
            "@architectures": "spacy_satire.VectorScores.v1",
            "weight": 0.5,
            "smoothing": 4.0,
            "table": None,
        },
        "encoder": {
            "@architectures": "spacy_satire.PretrainedScores.v1",
            "weight": 1.0,
            "learned_weight": 0.3,
            "folder": None,
        },
        "screen": {"@architectures": "spacy_satire.ScreenScores.v1", "weight": 1.0},
    },
}


@Language.factory(
    "comsense_classifier",
    requires=["token.tag", "token.dep", "doc.ents"],
    assigns=[
        "doc.cats",
        "doc._.satire_score",
        "doc._.is_satire",
        "doc._.satire_margin",
        "doc._.satire_stage",
        "doc._.satire_explanation",
        "doc._.quote_scores",
    ],
    default_config=DEFAULT_CONFIG,
    default_score_weights={"satire_auc": 1.0, "satire_f": 0.0, "satire_p": 0.0, "satire_r": 0.0},
)
def make_comsense_classifier(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    prior: float | None,
    solver: Literal["fold", "ilp"],
    screen: bool,
    explain: bool,
    score_quotes: bool,
    satire_cost: float,
    squared_slack: bool,
    excerpts: float,
    lone_quotes: bool,
    encoded: float,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from .component import ComsenseClassifier
    from .training.objective import Objective

    require_english(nlp.lang)
    return ComsenseClassifier(
        nlp,
        model,
        name,
        threshold=threshold,
        prior=prior,
        solver=solver,
        screen=screen,
        explain=explain,
        score_quotes=score_quotes,
        objective=Objective(satire_cost, squared_slack, excerpts, lone_quotes, encoded),
        scorer=scorer,
    )
