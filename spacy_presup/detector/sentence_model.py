"""The default model. A sentence is encoded and pooled once, however many candidates it has.

A candidate is then the states of a few of its tokens, the pooled sentence, the outline of the sentence before, and
its features and measures.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
from thinc.api import (
    Dropout,
    Linear,
    Model,
    NumpyOps,
    Relu,
    add,
    chain,
    clone,
    concatenate,
    expand_window,
    residual,
    with_array,
)
from thinc.types import Ragged

from spacy_satire.core.parse import Parse

from .candidates import check_adverbs
from .contexts.batch import Batch, make_batch
from .contexts.read import Contexts, read_contexts
from .layers.embed_sum import embed_sum
from .layers.frozen_vectors import frozen_vectors, table_of
from .layers.inputs import prepare
from .layers.pick_rows import pick_rows
from .layers.sentence_states import embed_sentences, encode_sentences, pool_sentences, token_states
from .layers.token_rows import choose_words, token_rows
from .loss import count_outputs

_TOKEN_FEATURE_ROWS, _CANDIDATE_FEATURE_ROWS = 2048, 4096  # hashed
_VECTOR_WIDTH = 64
_MEASURE_SCALE = 4.0


def build_sentence_model(
    width: int,
    depth: int,
    hidden_width: int,
    words: int,
    pooling: Model[Ragged, Any],
    table: str | None = None,
    encoder: Model[Ragged, Ragged] | None = None,
    adverbs: list[str] | None = None,
) -> Model[Sequence[Contexts], np.ndarray]:
    """The `words` commonest words get a learned embedding. All that are in `table` get its frozen vector too.

    `encoder` takes sentences of vectors of this `width`. The default is a CNN of `depth` layers.
    """
    adverbs = check_adverbs(adverbs)
    parts = {
        "words": token_rows(words, _TOKEN_FEATURE_ROWS),
        "embed": embed_sum(1 + words + _TOKEN_FEATURE_ROWS, width),
        "vectors": frozen_vectors(_VECTOR_WIDTH, table),
        "project": Linear(width, _VECTOR_WIDTH),
        "encode": _build_cnn(width, depth) if encoder is None else encoder,
        "pool": pooling,
        "features": embed_sum(_CANDIDATE_FEATURE_ROWS, hidden_width),
        "output": chain(Dropout(), Relu(hidden_width), Linear(count_outputs(adverbs), hidden_width)),
    }
    embed = add(chain(parts["words"], parts["embed"]), chain(parts["vectors"], parts["project"]))
    sentence = chain(
        embed_sentences(embed),
        encode_sentences(parts["encode"]),
        concatenate(
            pick_rows(token_states(), attrgetter("batch.slots")),
            pick_rows(pool_sentences(pooling), attrgetter("batch.sentence")),
        ),
    )
    previous_sentence = pick_rows(
        chain(prepare("previous_tokens", attrgetter("previous_tokens")), embed), attrgetter("previous_slots")
    )
    features = chain(prepare("feature_rows", _feature_rows), parts["features"])
    model = chain(
        prepare("make_batch", make_batch),
        concatenate(sentence, previous_sentence, features, prepare("measures", _scaled_measures)),
        parts["output"],
    )

    model.name = "sentence_model"
    model.init = partial(_init, model.init)
    settings = {"width": width, "depth": depth, "hidden_width": hidden_width, "words": words, "adverbs": adverbs}
    model.attrs.update(settings=settings, read=_read)
    for name, part in parts.items():
        model.set_ref(name, part)
    # It reads NumPy arrays, so it stays on the CPU even where its host has a GPU. NumPy's BLAS is the faster, too.
    ops = NumpyOps(use_blis=False)
    for node in model.walk():
        node.ops = ops
    return model


def _build_cnn(width: int, depth: int) -> Model[Ragged, Ragged]:
    return clone(residual(chain(expand_window(1), with_array(Relu(width, 3 * width)))), depth)


def _feature_rows(batch: Batch) -> np.ndarray:
    return batch.features % _CANDIDATE_FEATURE_ROWS


def _scaled_measures(batch: Batch) -> np.ndarray:
    return batch.measures * _MEASURE_SCALE


def _read(model: Model, parses: Sequence[Parse], governors: Sequence[np.ndarray]) -> Contexts:
    return read_contexts(parses, governors, model.attrs["settings"]["adverbs"], *table_of(model.get_ref("vectors")))


def _init(init_layers: Callable, model: Model, X: Sequence[Contexts], Y: None = None) -> None:
    choose_words(model.get_ref("words"), np.concatenate([contexts.words for contexts in X]))
    init_layers(model, X=X[:1])  # Thinc infers the widths by running the layers on all that it is given
