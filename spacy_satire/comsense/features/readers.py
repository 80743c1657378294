"""The two models that read the text alone, the screen and the encoder, and how their findings reach the vertices."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from spacy_satire.core.bundled import CLASSIFIER_FOLDER
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.screen.model import Screen
from spacy_satire.screen.stage import SCREEN_FILE, pack_screen, unpack_screen

from .encoder import Encoder, Pieces
from .instance import Instance, TokenRows

_MODEL, _TOKENIZER = "model.onnx.zst", "tokenizer.json"
_NOTICE = "NOTICE"  # the pretrained model's terms, which go wherever it goes
ENCODER_FILES = _MODEL, _TOKENIZER, _NOTICE
_SMOOTHING = 4  # word pieces, so that a few words alone weigh less
_TEXTS_REMEMBERED = 8192  # at most 64 kB each


def read_encoder_files(folder: str | Path | None = None) -> dict[str, bytes]:
    """From a folder that scripts.train.encoder.export wrote, by default the bundled one."""
    return {name: Path(folder or CLASSIFIER_FOLDER, name).read_bytes() for name in ENCODER_FILES}


@dataclass
class TextReaders:
    screen: Screen | None = None
    encoder: Encoder | None = None
    notice: bytes = b""
    _remembering: Callable[[str], Pieces] | None = field(default=None, repr=False)

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> Self:
        screen = unpack_screen(files[SCREEN_FILE]) if SCREEN_FILE in files else None
        encoder = Encoder(files[_MODEL], files[_TOKENIZER]) if _MODEL in files else None
        return cls(screen, encoder, files.get(_NOTICE, b""))

    def to_files(self) -> dict[str, bytes]:
        files = {} if self.screen is None else {SCREEN_FILE: pack_screen(self.screen)}
        if self.encoder is not None:
            files |= {_MODEL: self.encoder.model, _TOKENIZER: self.encoder.tokenizer, _NOTICE: self.notice}
        return files

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), (self.screen, self.encoder, self.notice)

    def remember_texts(self) -> None:
        """For training, which scores the same held-out texts at every checkpoint. The encoder never changes."""
        if self.encoder is not None:
            self._remembering = lru_cache(_TEXTS_REMEMBERED)(self.encoder.encode)

    def add_to(self, instance: Instance, parse: Parse, chars: Range | None = None, *, screen: bool = True) -> Instance:
        """The instance with what the readers find in its text, or for an excerpt in these characters of it."""
        first, last = chars or (0, len(parse.text))
        text, sentences, found = parse.text[first:last], instance.spans["sentence"], {}
        if sentences and screen and self.screen is not None:
            found["screen"] = screen_rows(self.screen, text, parse, sentences, first)
        if sentences and self.encoder is not None:
            pieces = (self._remembering or self.encoder.encode)(text)
            vectors = pieces.vectors / np.float32(len(pieces.vectors) + _SMOOTHING)
            found["encoder"] = TokenRows(_tokens_at(first + pieces.starts, parse, sentences), vectors)
        return instance._replace(token_rows=found)


def screen_rows(screen: Screen, text: str, parse: Parse, sentences: list[Range], first_char: int = 0) -> TokenRows:
    words = screen.contributions(text)
    return TokenRows(_tokens_at(first_char + words.starts, parse, sentences), words.values[:, None])


def _tokens_at(chars: np.ndarray, parse: Parse, sentences: list[Range]) -> np.ndarray:
    """The token at each character. A mark between two sentences goes to the earlier, so that none is left out."""
    tokens = np.searchsorted(parse.offsets.ends, chars, side="right")
    starts, ends = np.array(sentences).T
    sentence = np.maximum(np.searchsorted(starts, tokens, side="right") - 1, 0)
    return np.clip(tokens, starts[sentence], ends[sentence] - 1)
