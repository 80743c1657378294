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
    """Tells satire from sincere writing, and says why. It needs the pipeline's tagger, parser and entity recognizer.

    It builds the graph itself if the Doc has none, or if its tags, parse or entities have been edited since. It sets:

    - `doc._.satire_score`: the probability of satire. A text that is not English, or has no word, gets the prior.
    - `doc._.is_satire`: whether the score reached the threshold. It is never true of a text that got the prior.
    - `doc._.satire_stage`: where the score came from: "screen" (the quick first look), "comsense" or "prior".
    - `doc._.satire_margin`: the raw score, before it is made a probability. Each stage has its own scale.
    - `doc._.satire_explanation`: each Pattern that counted, strongest first. Their contributions sum to the margin.
    - `doc._.quote_scores`: a QuoteScore for each quote that has a speaker.
    - `doc.cats`: gains "SATIRE" and "REAL".

    These settings can also be changed later, as in `nlp.get_pipe("comsense_classifier").prior = 0.01`:

    - `threshold`: the score from which `is_satire` is true.
    - `prior`: the share of satire in your texts. None is 0.2 for the bundled weights. For your own, it is the share in
      the texts that they were calibrated on, at most 0.4.
    - `screen`: false sends every English text on to the second stage, for its fuller explanation.
    - `explain`, `score_quotes`: false saves the time of `satire_explanation` or `quote_scores`, which is then None.
    - `solver`: "ilp" gives each whole graph to the HiGHS solver. It is slower than "fold", with the same result.

    These matter only in training:

    - `satire_cost`: what an error on satire costs, against one on a sincere text.
    - `squared_slack`: whether the hinge loss is squared.
    - `excerpts`: the share of texts that are cut to a random run of sentences.
    - `lone_quotes`: whether each text also shows one of its first six quotes, alone with its speaker.
    - `encoded`: the share of texts that the encoder reads. The rest teach the other features to do without it.
    """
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
