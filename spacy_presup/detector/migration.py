"""Reads the weights that releases 0.1 and 0.2 stored.

They do not name their adverbs, and their sentence model was one layer with six parts, which it wired by itself.
"""

import numpy as np
from thinc.api import Model

from spacy_satire.core.weights import Weights, architecture_of

from .candidates import DEFAULT_ADVERBS

_PARTS = ("embed", "project", "encode", "pool", "features", "output")
_N_SLOTS, _N_PREVIOUS_SLOTS = 7, 5


def is_old(weights: Weights) -> bool:
    _, settings = weights.architecture[0]
    return "adverbs" not in settings


def load_old_model(model: Model, weights: Weights) -> bool:
    """Whether the weights fit. They are read through a stand-in of the old shape, which shares the model's layers."""
    settings = dict(model.attrs["settings"])
    adverbs = settings.pop("adverbs")
    is_sentence_model = model.name == "sentence_model"
    layers = [model.get_ref(name) for name in _PARTS] if is_sentence_model else model.layers
    dims = dict.fromkeys(model.dim_names)
    stand_in = Model(model.name, model._func, layers=layers, dims=dims, attrs={"settings": settings})
    if tuple(adverbs) != DEFAULT_ADVERBS or weights.architecture != architecture_of(stand_in):
        return False
    stand_in.from_bytes(weights.model)
    if is_sentence_model:
        for part, name in ("words", "words"), ("vectors", "vector_keys"), ("vectors", "vectors"):
            model.get_ref(part).set_param(name, stand_in.get_param(name) if stand_in.has_param(name) else None)
        _reorder_inputs(model.get_ref("output").layers[1], settings["width"])
    return True


def upgrade_state(state: dict) -> dict:
    if not isinstance(state.get("calibration"), list):
        return state
    slope, offset = state["calibration"]
    return {**state, "calibration": {"slope": slope, "offset": offset}}


def _reorder_inputs(hidden: Model, width: int) -> None:
    """The pooled sentence came after the sentence before, and now comes ahead of it."""
    if hidden.has_param("W"):
        edges = width * np.cumsum([_N_SLOTS, _N_PREVIOUS_SLOTS, 1])
        slots, previous, pooled, rest = np.split(hidden.get_param("W"), edges, axis=1)
        hidden.set_param("W", np.hstack([slots, pooled, previous, rest]))
