"""Each system's probabilities for the parts of the news corpus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from scripts.cache import cached
from scripts.data.assets import checksum
from scripts.data.texts import LabelledText, read_texts
from scripts.fingerprint import files_of
from scripts.parallel import in_parallel
from spacy_satire.core.calibration import fit_calibration

from .rivals import Margins

_OPENINGS = (10, 25, 120)  # words, that a rival is calibrated on too


@dataclass(frozen=True)
class Scored:
    """One system on one part."""

    texts: list[LabelledText]
    scores: np.ndarray

    @property
    def is_satire(self) -> np.ndarray:
        return np.array([text.is_satire for text in self.texts], dtype=bool)

    def where(self, *genres: str) -> Scored:
        kept = [i for i, text in enumerate(self.texts) if text.genre in genres]
        return Scored([self.texts[i] for i in kept], self.scores[kept])


System = Callable[[str], Scored]  # from the name of a part


class Result(NamedTuple):
    score: float
    stage: str
    quote_scores: list[float]


def annotate(nlp: Language, corpus: Path, part: str) -> list[Result]:
    """Through the attributes that users read."""
    path = corpus / f"{part}.spacy"

    def results() -> Iterator[Result]:
        return in_parallel(partial(_result, nlp), list(DocBin().from_disk(path).get_docs(nlp.vocab)), part)

    classifier: Any = nlp.get_pipe("comsense_classifier")
    return cached(results, checksum([path, *files_of("scoring")]), classifier.to_bytes())


def _result(nlp: Language, doc: Doc) -> Result:
    doc = nlp(doc)
    return Result(doc._.satire_score, doc._.satire_stage, [quote.score for quote in doc._.quote_scores])


def calibrated(margins: Margins, corpus: Path, prior: float) -> System:
    """On dev, by length, as our own scores are."""
    dev = read_texts(corpus, "dev")
    strings = [text.text for text in dev]
    strings += [" ".join(text.text.split()[: _OPENINGS[i % len(_OPENINGS)]]) for i, text in enumerate(dev)]
    is_satire = np.array([text.is_satire for text in dev] * 2)
    calibration = fit_calibration(margins(strings), is_satire, _lengths(strings))._replace(prior=prior)

    @cache
    def score(part: str) -> Scored:
        texts = read_texts(corpus, part)
        strings = [text.text for text in texts]
        return Scored(texts, calibration.probabilities(margins(strings), _lengths(strings)))

    return score


def _lengths(strings: list[str]) -> np.ndarray:
    return np.array([len(string.split()) for string in strings])
