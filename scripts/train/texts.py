"""A converted corpus as every system reads it, with the graphs built once and cached."""

import pickle
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.training import Example

from scripts.data.assets import checksum
from scripts.data.shards import CACHE
from scripts.fingerprint import files_of
from scripts.parallel import in_parallel
from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.features.vertices import CONTEXT
from spacy_satire.comsense.training.examples import INSTANCES
from spacy_satire.comsense.training.excerpts import openings
from spacy_satire.core.offsets import Range, text_of
from spacy_satire.files.labelled import create_corpus


class LabelledText(NamedTuple):
    """An article, or a part of one. `example` is always the whole article's."""

    id: str
    outlet: str | None
    is_satire: bool
    text: str
    instance: Instance
    example: Example


Corpus = dict[str, list[LabelledText]]


def read_corpus(folder: Path) -> Corpus:
    """By part. The folds and the test set also give "PART.quotes" and, for calibration, "PART.openings"."""
    corpus = {path.stem: _read_part(path) for path in sorted(folder.glob("*.spacy"))}
    for part in [*folds_of(corpus), "test"]:
        corpus[f"{part}.quotes"] = [quote for sample in corpus[part] for quote in _quotes(sample)]
        corpus[f"{part}.openings"] = [opening for sample in corpus[part] for opening in _openings(sample)]
    return corpus


def labels_of(samples: Iterable[LabelledText]) -> np.ndarray:
    return np.array([sample.is_satire for sample in samples], dtype=bool)


def folds_of(corpus: Corpus) -> list[str]:
    return [part for part in corpus if part.startswith("fold") and "." not in part]


def as_dist(corpus: Corpus) -> Corpus:
    """The paper's "did I say that?": the articles that have quotes, and of their text only people and quotes."""

    def cut(sample: LabelledText) -> LabelledText:
        instance = sample.instance
        mentions = [*instance.spans["entity"], *(span for edges in instance.edges.values() for span in edges.spans)]
        contexts = [(max(0, start - CONTEXT), end + CONTEXT) for start, end in mentions]
        return sample._replace(text=" ".join(words_in(instance, [*contexts, *instance.spans["quote"]])))

    return {
        part: [cut(s) for s in texts if s.instance.attributed_quotes]
        for part, texts in corpus.items()
        if "." not in part
    }


def words_in(instance: Instance, spans: Iterable[Range]) -> list[str]:
    places = sorted({i for start, end in spans for i in range(start, min(end, len(instance.words)))})
    return [word for i in places if (word := instance.words[i])]


def _quotes(sample: LabelledText) -> list[LabelledText]:
    def text(quote: Instance) -> str:
        return '{}: "{}"'.format(*(" ".join(words_in(quote, quote.spans[name])) for name in ("entity", "quote")))

    return [sample._replace(text=text(quote), instance=quote) for quote in sample.instance.attributed_quotes or ()]


def _openings(sample: LabelledText) -> list[LabelledText]:
    parts = openings(sample.instance)
    if parts[0] is sample.instance:
        return [sample] * len(parts)
    spans = [(part.spans["sentence"][0][0], part.spans["sentence"][-1][1]) for part in parts]
    ends = [0]  # in the text, of the words before each token
    for word in sample.instance.words[: max(end for _, end in spans)]:
        ends.append(sample.text.index(word, ends[-1]) + len(word))
    texts = [sample.text[ends[start + 1] - len(sample.instance.words[start]) : ends[end]] for start, end in spans]
    return [sample._replace(text=text, instance=part) for text, part in zip(texts, parts, strict=True)]


def _read_part(path: Path) -> list[LabelledText]:
    nlp = spacy.blank("en")
    examples = create_corpus(str(path))(nlp)
    cached = CACHE / f"{path.stem}-{checksum([path, *files_of('features')])}.pickle"
    if not cached.exists():
        read = partial(_read_instance, nlp.add_pipe("comsense_classifier"))
        CACHE.mkdir(parents=True, exist_ok=True)
        cached.with_suffix(".part").write_bytes(pickle.dumps(list(in_parallel(read, examples, path.stem))))
        cached.with_suffix(".part").replace(cached)
    return list(map(label_text, examples, pickle.loads(cached.read_bytes())))


def _read_instance(classifier: Any, example: Example) -> Instance:
    return classifier.read([example.reference], with_quotes=True)[0].instance


def label_text(example: Example, instance: Instance) -> LabelledText:
    doc = example.reference
    INSTANCES[doc] = instance  # so that training does not read it again
    is_satire = doc.cats["SATIRE"] == 1
    return LabelledText(doc.user_data["id"], doc.user_data["outlet"], is_satire, text_of(doc), instance, example)
