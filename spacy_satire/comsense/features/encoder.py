"""Runs the fine-tuned encoder: a text -> a short vector for each word piece of its opening."""

import os
from compression import zstd
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_satire.core.cleaned import clean

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Encoding, Tokenizer

WINDOW = 126  # pieces that attend to each other: 128 with the marks that the model puts at both ends
MAX_PIECES = 4 * WINDOW
REACH = 8 * MAX_PIECES  # characters. English has under five to a piece.
# The mean logit after each window below which the rest is not read. On held-out outlets that changed no verdict.
PLAINLY_SINCERE = -3.0, -2.0, -1.5, 0.0


class Pieces(NamedTuple):
    """Column 0 of `vectors` is each piece's logit for satire, and its mean is the text's.

    The other columns are the principal axes of what the encoder sees besides, each of about unit variance.
    """

    starts: NDArray[np.int64]  # characters of the user's text
    ends: NDArray[np.int64]
    vectors: NDArray[np.float32]


class Encoder:
    """It loads its libraries when it is first used, and pickles as its bytes."""

    def __init__(self, model: bytes, tokenizer: bytes) -> None:
        """`model` is an ONNX graph from one window's ids to its vectors, and `tokenizer` is the JSON of a Tokenizer.

        The graph is compressed with Zstandard, which keeps it under the 50 MB that a bundled file may have.
        """
        self.model = model
        self.tokenizer = tokenizer

    def __reduce__(self) -> tuple[type[Encoder], tuple[bytes, bytes]]:
        return type(self), (self.model, self.tokenizer)

    @property
    def width(self) -> int:
        return self._session.get_outputs()[0].shape[1]

    def encode(self, text: str) -> Pieces:
        cleaned = clean(text, REACH)
        encoding = self.split(cleaned.text)
        ids = encoding.ids[:MAX_PIECES]
        starts, ends = np.array(encoding.offsets[:MAX_PIECES], dtype=np.int64).reshape(-1, 2).T
        # A piece takes in the space before it. One that is only a space is placed on the character that follows.
        starts += np.array([cleaned.text[start] == " " for start in starts], dtype=bool)
        starts = np.minimum(starts, len(cleaned.text) - 1)
        vectors = self._read(ids)
        starts, ends = starts[: len(vectors)], ends[: len(vectors)]
        return Pieces(*cleaned.locate(starts, np.maximum(ends, starts + 1)), vectors)

    def _read(self, ids: list[int]) -> NDArray[np.float32]:
        """Windows run one at a time, since 8-bit activations are scaled by the largest in the whole input."""
        vectors = np.zeros((0, self.width), dtype=np.float32)
        for start, enough in zip(range(0, len(ids), WINDOW), PLAINLY_SINCERE, strict=False):
            vectors = np.concatenate([vectors, self.run(ids[start : start + WINDOW])])
            if vectors[:, 0].mean() < enough:
                break
        return vectors

    def split(self, cleaned_text: str) -> Encoding:
        return split_pieces(self._splitter, cleaned_text)

    def run(self, window: list[int]) -> NDArray[np.float32]:
        """The vectors of one window of piece ids."""
        return self._session.run(None, {"ids": np.array(window, dtype=np.int64)})[0]

    @cached_property
    def _splitter(self) -> Tokenizer:
        from tokenizers import Tokenizer

        return Tokenizer.from_buffer(self.tokenizer)

    @cached_property
    def _session(self) -> InferenceSession:
        onnxruntime = import_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        return onnxruntime.InferenceSession(zstd.decompress(self.model), options, providers=["CPUExecutionProvider"])


def split_pieces(tokenizer: Tokenizer, cleaned_text: str) -> Encoding:
    return tokenizer.encode(cleaned_text, add_special_tokens=False)


def import_onnxruntime() -> ModuleType:
    """Import it only through this: since 1.29 its official builds upload telemetry unless told not to beforehand."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # older builds for Windows do not read the variable
    return onnxruntime
