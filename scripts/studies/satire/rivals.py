"""The two alternatives that the bundled classifier stands beside. They train on its texts, and read text alone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from scripts.data.texts import LabelledText
from scripts.parallel import in_parallel
from spacy_satire.comsense.features.encoder import REACH, Encoder
from spacy_satire.comsense.features.readers import TextReaders, read_encoder_files
from spacy_satire.core.cleaned import clean

RIVAL_PIECES = 254  # and the marks at both ends

Margins = Callable[[Sequence[str]], np.ndarray]


def train_svm(texts: Sequence[LabelledText]) -> Margins:
    """On words and word pairs."""
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True, dtype=np.float32)
    svm = make_pipeline(vectorizer, LinearSVC(class_weight="balanced", random_state=0))
    return svm.fit([text.text for text in texts], [text.is_satire for text in texts]).decision_function


def load_distilroberta(folder: Path) -> Margins:
    """Six layers in 8-bit ONNX on a text's first 256 pieces, with a process on each core."""
    encoder = TextReaders.from_files(read_encoder_files(folder)).encoder
    assert encoder is not None
    return lambda texts: np.array(list(in_parallel(partial(_logit, encoder), texts, "DistilRoBERTa")))


def _logit(encoder: Encoder, text: str) -> float:
    ids = encoder.split(clean(text, REACH // 2).text).ids[:RIVAL_PIECES]
    return float(encoder.run(ids)[:, 0].mean()) if ids else 0.0
