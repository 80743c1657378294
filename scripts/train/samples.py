"""A converted corpus as every system reads it, with the graphs built once and cached."""

import pickle
from collections.abc import Iterable
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc, DocBin

from scripts.data.assets import checksum
from scripts.data.shards import CACHE
from scripts.fingerprint import files_of
from spacy_satire.comsense.component import read_instances
from spacy_satire.comsense.features.extract import CONTEXT
from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.training.excerpts import openings
from spacy_satire.core.offsets import Range
from spacy_satire.nrg.rankers import bundled_rankers

_docs: list[Doc] = []  # the workers inherit these, since a Doc is slow to pickle


class Sample(NamedTuple):
    id: str
    outlet: str | None
    is_satire: bool
    text: str
    instance: Instance


Corpus = dict[str, list[Sample]]


def read_corpus(folder: Path) -> Corpus:
    """By part. The folds and the test set also give "PART.quotes" and, for calibration, "PART.openings"."""
    corpus = {path.stem: _read_part(path) for path in sorted(folder.glob("*.spacy"))}
    for part in [*folds_of(corpus), "test"]:
        corpus[f"{part}.quotes"] = [quote for sample in corpus[part] for quote in _quotes(sample)]
        corpus[f"{part}.openings"] = [opening for sample in corpus[part] for opening in _openings(sample)]
    return corpus


def labels_of(samples: Iterable[Sample]) -> np.ndarray:
    return np.array([sample.is_satire for sample in samples], dtype=bool)


def folds_of(corpus: Corpus) -> list[str]:
    return [part for part in corpus if part.startswith("fold") and "." not in part]


def as_dist(corpus: Corpus) -> Corpus:
    """The paper's "did I say that?": the articles that have quotes, and of their text only people and quotes."""

    def cut(sample: Sample) -> Sample:
        instance = sample.instance
        mentions = [*instance.spans["entity"], *(span for edges in instance.edges.values() for span in edges.spans)]
        contexts = [(max(0, start - CONTEXT), end + CONTEXT) for start, end in mentions]
        return sample._replace(text=" ".join(words_in(instance, [*contexts, *instance.spans["quote"]])))

    return {part: [cut(s) for s in own if s.instance.attributed_quotes] for part, own in corpus.items() if "." not in part}


def words_in(instance: Instance, spans: Iterable[Range]) -> list[str]:
    places = sorted({i for start, end in spans for i in range(start, min(end, len(instance.words)))})
    return [word for i in places if (word := instance.words[i])]


def _quotes(sample: Sample) -> list[Sample]:
    def text(speech: Instance) -> str:
        return '{}: "{}"'.format(*(" ".join(words_in(speech, speech.spans[name])) for name in ("entity", "quote")))

    return [sample._replace(text=text(speech), instance=speech) for speech in sample.instance.attributed_quotes]


def _openings(sample: Sample) -> list[Sample]:
    parts = openings(sample.instance)
    if parts[0] is sample.instance:
        return [sample] * len(parts)
    spans = [(part.spans["sentence"][0][0], part.spans["sentence"][-1][1]) for part in parts]
    ends = [0]  # in the text, of the words before each token
    for word in sample.instance.words[: max(end for _, end in spans)]:
        ends.append(sample.text.index(word, ends[-1]) + len(word))
    texts = [sample.text[ends[start + 1] - len(sample.instance.words[start]) : ends[end]] for start, end in spans]
    return [sample._replace(text=text, instance=part) for text, part in zip(texts, parts, strict=True)]


def _read_part(path: Path) -> list[Sample]:
    cached = CACHE / f"{path.stem}-{checksum([path, *files_of('features')])}.pickle"
    if cached.exists():
        return pickle.loads(cached.read_bytes())
    _docs[:] = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
    with get_context("fork").Pool() as pool:
        samples = pool.map(_sample, range(len(_docs)), chunksize=100)
    _docs.clear()
    CACHE.mkdir(parents=True, exist_ok=True)
    cached.with_suffix(".part").write_bytes(pickle.dumps(samples))
    cached.with_suffix(".part").replace(cached)
    return samples


def _sample(number: int) -> Sample:
    doc = _docs[number]
    instance = read_instances([doc], bundled_rankers())[0][0]
    return Sample(doc.user_data["id"], doc.user_data["outlet"], doc.cats["SATIRE"] == 1, doc.text, instance)
