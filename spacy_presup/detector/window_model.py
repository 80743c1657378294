"""The paper's model: a window for each candidate -> states -> pooling -> one dense layer."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain as flatten
from typing import Any

import numpy as np
from spacy.lang.lex_attrs import LEX_ATTRS
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Dropout, Linear, Model, Relu, chain, get_current_ops, list2ragged
from thinc.types import Ragged

from spacy_satire.core.keys import find
from spacy_satire.core.parse import Parse
from spacy_satire.core.vectors import read_vectors

from .candidates import check_adverbs
from .layers.inputs import no_gradient, prepare
from .loss import count_outputs
from .tokens import spell
from .windows import MARKER, Window, read_windows

_PENN_TAGS = """$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP
    PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``""".split()
_TAG_COLUMNS = {tag: i for i, tag in enumerate([MARKER, *_PENN_TAGS], 1)}  # column 0 is any other tag


def build_window_model(
    encoder: Model[list[Window], Ragged],
    pooling: Model[Ragged, Any],
    hidden_width: int,
    adverbs: list[str] | None = None,
    second_head: bool = True,
) -> Model[Sequence[list[Window]], np.ndarray]:
    """The `second_head` tells which adverb fits. The paper has none."""
    if get_current_ops().device_type != "cpu":
        raise ValueError(
            "spacy_presup.WindowModel.v1 runs only on the CPU. Leave out --gpu-id, or call spacy.require_cpu() first."
        )
    adverbs = check_adverbs(adverbs)
    model = chain(
        prepare("join_windows", _join),
        encoder,
        pooling,
        Dropout(),
        Relu(hidden_width),
        Dropout(),
        Linear(count_outputs(adverbs) if second_head else 1),
    )
    model.attrs.update(read=_read, settings={"hidden_width": hidden_width, "adverbs": adverbs})
    if not second_head:  # stored weights that have one do not name this setting
        model.attrs["settings"]["second_head"] = False
    model.init = partial(_init_on_a_few, model.init)
    return model


def _init_on_a_few(init: Callable, model: Model, X: Sequence[list[Window]], Y: None = None) -> None:
    """Thinc infers the widths by running the layers on all that it is given."""
    init(model, X=[X[0][:2]])


def _read(model: Model, parses: Sequence[Parse], governors: Sequence[np.ndarray]) -> list[Window]:
    adverbs = model.attrs["settings"]["adverbs"]
    return _join([read_windows(parse, found, adverbs) for parse, found in zip(parses, governors, strict=True)])


def _join(groups: Sequence[list[Window]]) -> list[Window]:
    return list(flatten.from_iterable(groups))


def embed_windows(use_tags: bool, table: str | None = None) -> Model[list[Window], Ragged]:
    """Frozen pretrained vectors, a column for the marker and, if asked, one for each tag."""
    keys, vectors = read_vectors(table)
    width = vectors.shape[1] + 1 + use_tags * (len(_TAG_COLUMNS) + 1)
    params: dict[str, Any] = {"keys": keys, "vectors": vectors}
    return Model("embed_windows", _embed, dims={"nO": width}, params=params, attrs={"settings": {"tags": use_tags}})


def _embed(model: Model, windows: list[Window], is_train: bool) -> tuple[Ragged, Callable]:
    words = [word for window in windows for word in window.words]
    table = model.get_param("vectors")
    rows = find(model.get_param("keys"), np.array([spell(word)[0] for word in words], dtype=np.uint32))
    inputs = model.ops.alloc2f(len(words), model.get_dim("nO"))
    inputs[:, : table.shape[1]] = table[rows] * (rows >= 0)[:, None].astype(np.float32) / 32
    inputs[:, table.shape[1]] = [4.0 * (word == MARKER) for word in words]  # as long as a word's vector
    if model.attrs["settings"]["tags"]:
        columns = np.array([_TAG_COLUMNS.get(tag, 0) for window in windows for tag in window.tags])
        inputs[np.arange(len(words)), table.shape[1] + 1 + columns] = 2.0
    return Ragged(inputs, model.ops.asarray1i([len(window.words) for window in windows])), no_gradient


def build_bilstm_encoder(units: int, use_tags: bool, table: str | None = None) -> Model[list[Window], Ragged]:
    """`table` is a file that scripts/data/vectors.py wrote, by default the bundled one. It is saved with the model."""
    from .layers.bilstm import bilstm  # here, because PyTorch is an extra

    embed = embed_windows(use_tags, table)
    encoder = chain(embed, bilstm(embed.get_dim("nO"), units))
    encoder.attrs["settings"] = {"units": units}
    return encoder


def build_tok2vec_encoder(tok2vec: Model[list[Doc], list[Any]]) -> Model[list[Window], Ragged]:
    """Any of spaCy's token encoders, such as a transformer, reading each window as a separate Doc."""
    return chain(prepare("windows_to_docs", _to_docs), tok2vec, list2ragged())


def _to_docs(windows: list[Window]) -> list[Doc]:
    vocab = Vocab(LEX_ATTRS)
    return [Doc(vocab, words=window.words, tags=window.tags) for window in windows]
