"""Reading mined Docs, and intervals for what is measured on them."""

from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc, DocBin

from spacy_presup.detector.miner.samples import NONE, Sample


def read_part(corpus: Path, part: str) -> list[Doc]:
    return list(DocBin().from_disk(corpus / f"{part}.spacy").get_docs(spacy.blank("en").vocab))


def positives(samples: list[Sample]) -> np.ndarray:
    return np.array([sample.label != NONE for sample in samples], dtype=bool)


def mean_with_interval(values: np.ndarray, samples: list[Sample]) -> str:
    """The mean and half its 95% interval. Documents are resampled, since their samples are not independent."""
    docs = np.unique([sample.doc for sample in samples], return_inverse=True)[1]
    totals, counts = np.bincount(docs, values), np.bincount(docs)
    draws = np.random.default_rng(0).integers(len(counts), size=(1000, len(counts)))
    low, high = np.percentile(totals[draws].sum(axis=1) / counts[draws].sum(axis=1), [2.5, 97.5])
    return f"{values.mean():.3f} ± {(high - low) / 2:.3f}"
