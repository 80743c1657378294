"""Every system that is measured, by name."""

from fnmatch import fnmatchcase
from functools import partial
from importlib import import_module

from scripts.studies.satire import baselines

from .classifier import Comsense, Scorer, System
from .texts import LabelledText


def _neural(name: str, samples: list[LabelledText], seed: int) -> Scorer:
    return getattr(import_module("scripts.studies.satire.neural"), name)(
        samples, seed
    )  # only now, since PyTorch is an extra


PRIOR = 0.2

DEFAULT = Comsense("comsense.cfg")
PAPER_Q = Comsense("comsense_q.cfg")
TRANSFORMER = Comsense("comsense_transformer.cfg")
# A large corpus takes more steps, and less regularisation.
BUNDLED = DEFAULT.but({"max_steps": 1000, "optimizer.L2": 5e-5})

SYSTEMS: dict[str, System] = {
    "lex-u": baselines.unigram_svm,
    "svm": baselines.bigram_svm,
    "narrlex": baselines.narrlex,
    "conv": partial(_neural, "conv"),
    "roberta": partial(_neural, "roberta"),
    "comsense-q": PAPER_Q,
    "comsense-f": Comsense("comsense_f.cfg"),
    "default": DEFAULT,
    "transformer": TRANSFORMER,
    "transformer-long": TRANSFORMER.but({"max_steps": 900}),
    "bundled": BUNDLED,
    "smoke": DEFAULT.but({"max_steps": 40}),
    "without-graph": BUNDLED.but(model__graph_weight=0.0),
    "without-categories": BUNDLED.but(
        model__entity_categories=1, model__action_categories=1, model__quote_categories=1
    ),
    "without-sentences": BUNDLED.but(model__sentence_categories=0, model__graph_weight=1.0),
    "without-vectors": BUNDLED.but(model__vectors__weight=0.0),
    "without-excerpts": BUNDLED.but(excerpts=0.0),
    "without-contrast": BUNDLED.but(model__lexical__contrast=0.0),
    "without-outlet-cap": BUNDLED.but({"batcher.outlet_cap": None}),
    **{
        f"sweep-{entities}-{quotes}": PAPER_Q.but(model__entity_categories=entities, model__quote_categories=quotes)
        for entities in range(1, 4)
        for quotes in range(2, 7)
    },
}


def find_systems(patterns: list[str]) -> dict[str, System]:
    found = {name: system for pattern in patterns for name, system in SYSTEMS.items() if fnmatchcase(name, pattern)}
    if not all(any(fnmatchcase(name, pattern) for name in found) for pattern in patterns):
        raise SystemExit(f"Not all of {patterns} name a system. There are: {', '.join(SYSTEMS)}.")
    return found
