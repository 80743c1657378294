"""The systems of the satire paper's study, by name."""

from fnmatch import fnmatchcase
from functools import partial
from importlib import import_module

from . import baselines
from .classifier import Comsense, Scorer, System
from .texts import StudyText


def _neural(name: str, samples: list[StudyText], seed: int) -> Scorer:
    return getattr(import_module("scripts.studies.satire.neural"), name)(
        samples, seed
    )  # only now, since PyTorch is an extra


# The encoder has seen SD'09's training set and The Onion, so no system of the paper's study may use it.
LEXICAL = Comsense("comsense.cfg").but(model__encoder=None, model__screen=None)
PAPER_Q = Comsense("comsense_q.cfg")

SYSTEMS: dict[str, System] = {
    "lex-u": baselines.unigram_svm,
    "svm": baselines.bigram_svm,
    "narrlex": baselines.narrlex,
    "conv": partial(_neural, "conv"),
    "roberta": partial(_neural, "roberta"),
    "comsense-q": PAPER_Q,
    "comsense-f": Comsense("comsense_f.cfg"),
    "default": LEXICAL,
    "transformer": Comsense("comsense_transformer.cfg"),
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
