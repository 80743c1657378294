"""Would the bundled encoder, frozen and under weighted pooling, serve the detector better than word vectors do?

Both get the same small classifier and the same samples: the governor's vector beside its sentence's pooled one.
"""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np
import spacy
import typer
from sklearn.ensemble import HistGradientBoostingClassifier
from spacy.tokens import Doc, DocBin, Token
from thinc.types import Ragged

from scripts.report import Rows, report
from spacy_presup.detector.layers.weighted_pooling import weighted_pooling
from spacy_presup.detector.miner.samples import Sample, marked
from spacy_satire.comsense.features.encoder import WINDOW, Encoder
from spacy_satire.comsense.features.readers import TextReaders, read_encoder_files
from spacy_satire.core.keys import find, key_of
from spacy_satire.core.vectors import read_vectors

from .stats import mean_with_interval, positives, read_part

Reader = Callable[[Token], tuple[np.ndarray, int]]  # a governor -> its sentence's vectors, and its own row


def main(corpus: Path, output: Path, documents: int = 1000) -> None:
    """It trains on the first DOCUMENTS training documents, and measures on the development ones."""
    train = list(islice(DocBin().from_disk(corpus / "train.spacy").get_docs(spacy.blank("en").vocab), documents))
    dev = read_part(corpus, "dev")
    train_samples, dev_samples = marked(train, "all"), marked(dev, "all")
    encoder = TextReaders.from_files(read_encoder_files()).encoder
    assert encoder is not None
    rows: Rows = {}
    for name, read in ("word vectors", _by_word_vectors()), ("bundled encoder", _by_encoder(encoder)):
        classifier = HistGradientBoostingClassifier(random_state=0)
        classifier.fit(_inputs(train, train_samples, read), positives(train_samples))
        start = time.process_time()
        inputs = _inputs(dev, dev_samples, read)
        seconds = time.process_time() - start
        is_right = classifier.predict(inputs) == positives(dev_samples)
        rows[name] = {
            "trained on": len(train_samples),
            "accuracy": mean_with_interval(1.0 * is_right, dev_samples),
            "µs a token": round(1e6 * seconds / sum(len(dev[s.doc][s.governor].sent) for s in dev_samples)),
        }
    report(output, {"under weighted pooling": rows})


def _inputs(docs: list[Doc], samples: list[Sample], read: Reader) -> np.ndarray:
    pooling, inputs = weighted_pooling(), []
    for sample in samples:
        governor = docs[sample.doc][sample.governor]
        vectors, row = read(governor)
        pooled = pooling.predict(Ragged(vectors, np.array([len(vectors)], dtype=np.int32)))[0]
        inputs.append([*vectors[row], *pooled, governor.dep_ == "ROOT"])
    return np.array(inputs)


def _by_word_vectors() -> Reader:
    keys, table = read_vectors()

    def read(governor: Token) -> tuple[np.ndarray, int]:
        rows = find(keys, np.array([key_of(token.lower_) for token in governor.sent], dtype=keys.dtype))
        return (table[rows] * (rows >= 0)[:, None] / 127).astype(np.float32), governor.i - governor.sent.start

    return read


def _by_encoder(encoder: Encoder) -> Reader:
    def read(governor: Token) -> tuple[np.ndarray, int]:
        pieces = encoder.split(governor.sent.text)
        ends = [end for _, end in pieces.offsets[:WINDOW]]
        row = np.searchsorted(ends, governor.idx - governor.sent.start_char, "right")
        return encoder.run(pieces.ids[:WINDOW]), min(int(row), len(ends) - 1)

    return read


if __name__ == "__main__":
    typer.run(main)
