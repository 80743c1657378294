"""A linear layer from the contextual vectors of each vertex's words to its scores, for a transformer."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import block_diag, coo_array
from spacy.lang.lex_attrs import LEX_ATTRS
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, NumpyOps

from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.inference.potentials import Floats, Ints

from .batch import Batch
from .rows import Scored, Scores, WordScores

_TEXTS_AT_ONCE = 16
_SMOOTHING = 5  # words, so that a few words alone weigh less


def build_encoder_scores(tok2vec: Model[list[Doc], list[Any]], max_words: int) -> Model[Batch, Scored]:
    """`tok2vec` is any of spaCy's token encoders. It reads a text's first `max_words`, and later vertices score 0.

    It alone may run on a GPU.
    """
    attrs = {"settings": {"max_words": max_words}}
    return Model("encoder_scores", forward, init=init, layers=[tok2vec], attrs=attrs, ops=NumpyOps())


def _as_read(instance: Instance, vocab: Vocab, max_words: int) -> tuple[Doc, Ints]:
    """The vertices' words in one house style, and their places in the text."""
    covered = {i for spans in instance.spans.values() for start, end in spans for i in range(start, end)}
    places = sorted(i for i in covered if instance.words[i])[:max_words]
    words = [instance.words[i].replace("’", "'") for i in places]
    spaces = [not word.startswith((".", "?", "!", "'", "n't")) for word in words[1:]]
    for first, last in np.searchsorted(places, instance.spans["quote"]).reshape(-1, 2).tolist():
        if first < last:
            words[first] = '"' + words[first]
            words[last - 1] += '"'
    return Doc(vocab, words=words or ["."], spaces=[*spaces, False]), np.array(places, dtype=int)


def _encode(tok2vec: Model, docs: Sequence[Doc]) -> list[Any]:
    """A few of like length at a time, since a transformer pads them all to the longest."""
    vectors: dict[int, Any] = {}
    for batch in minibatch(sorted(range(len(docs)), key=lambda i: len(docs[i])), _TEXTS_AT_ONCE):
        vectors.update(zip(batch, tok2vec.predict([docs[i] for i in batch]), strict=True))
    return [vectors[i] for i in range(len(docs))]


def _pooling(instances: Sequence[Instance], places: Sequence[Ints], name: str) -> Any:
    """Vertex by word. A text's rows sum to the mean of the words of all its vertices of this type."""
    blocks = []
    for instance, tokens in zip(instances, places, strict=True):
        starts, ends = np.array(instance.spans[name], dtype=int).reshape(-1, 2).T[..., None]
        inside = (starts <= tokens) & (tokens < ends)
        blocks.append(coo_array(inside / np.float32(inside.sum() + _SMOOTHING)))
    return block_diag(blocks, format="csr")


def forward(model: Model, batch: Batch, is_train: bool) -> tuple[Scored, Callable[[Scores], Any]]:
    (tok2vec,), vocab, instances = model.layers, Vocab(LEX_ATTRS), batch["entity"].instances
    docs, places = zip(*(_as_read(i, vocab, model.attrs["settings"]["max_words"]) for i in instances), strict=True)
    vectors, backprop_vectors = tok2vec(list(docs), True) if is_train else (_encode(tok2vec, docs), None)
    X = np.concatenate([tok2vec.ops.to_numpy(v[: len(tokens)]) for v, tokens in zip(vectors, places, strict=True)])
    poolings = {name: _pooling(instances, places, name) for name in batch}
    scores = {name: pooling @ (X @ model.get_param(f"{name}.W")) for name, pooling in poolings.items()}

    def by_word(name: str, d_rows: Floats) -> list[WordScores]:
        inside = poolings[name].tocoo()
        weights = np.einsum("oc,oc->o", (X @ model.get_param(f"{name}.W"))[inside.col], d_rows[inside.row])
        return [WordScores(inside.row, np.concatenate(places)[inside.col], inside.data * weights)]

    def backprop(d_scores: Scores) -> None:
        dX = np.zeros_like(X)
        for name, pooling in poolings.items():
            d_words = pooling.T @ d_scores[name]
            model.inc_grad(f"{name}.W", X.T @ d_words)
            dX += d_words @ model.get_param(f"{name}.W").T
        d_vectors = [tok2vec.ops.alloc2f(*v.shape) for v in vectors]
        for d_text, rows in zip(d_vectors, np.split(dX, np.cumsum(list(map(len, places)))[:-1]), strict=True):
            d_text[: len(rows)] = tok2vec.ops.asarray(rows)
        assert backprop_vectors is not None
        backprop_vectors(d_vectors)

    return Scored(scores, by_word), backprop


def init(model: Model, X: Batch, Y: None = None) -> None:
    (tok2vec,) = model.layers
    docs = [_as_read(instance, Vocab(LEX_ATTRS), 20)[0] for instance in X["entity"].instances[:4]]
    tok2vec.initialize(X=docs)
    width = tok2vec.predict(docs)[0].shape[1]
    for name, vertices in X.items():
        # At zero, no gradient would reach the encoder.
        model.set_param(f"{name}.W", np.random.normal(scale=0.02, size=(width, vertices.row_width)).astype("f4"))
