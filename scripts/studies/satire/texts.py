"""A converted corpus as every system reads it, with the graphs built once and cached."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.training import Example

from scripts.cache import cached
from scripts.data.assets import checksum
from scripts.fingerprint import files_of
from scripts.parallel import in_parallel
from spacy_satire.comsense.features.extract import extract_articles, extract_quotes
from spacy_satire.comsense.features.instance import Instance
from spacy_satire.comsense.features.vertices import CONTEXT
from spacy_satire.comsense.training.examples import MAX_QUOTES, TRAINING_TEXTS, TrainingText
from spacy_satire.comsense.training.excerpts import openings
from spacy_satire.core.offsets import Range, text_of
from spacy_satire.files.labelled import create_corpus


class StudyText(NamedTuple):
    """An article, or a part of one. The last two are always the whole article's."""

    id: str
    outlet: str | None
    is_satire: bool
    text: str
    instance: Instance
    quotes: list[Instance]  # each that has a speaker
    example: Example


Corpus = dict[str, list[StudyText]]


def read_corpus(folder: Path, *parts: str) -> Corpus:
    """These parts, or all. The folds and dev also give "PART.quotes" and, for calibration, "PART.openings"."""
    corpus = {path.stem: _read_part(path) for path in sorted(folder.glob("*.spacy")) if not parts or path.stem in parts}
    for part in [part for part in corpus if part.startswith(("fold", "dev"))]:
        corpus[f"{part}.quotes"] = [quote for sample in corpus[part] for quote in _quotes(sample)]
        corpus[f"{part}.openings"] = [opening for sample in corpus[part] for opening in _openings(sample)]
    return corpus


def labels_of(samples: Iterable[StudyText]) -> np.ndarray:
    return np.array([sample.is_satire for sample in samples], dtype=bool)


def folds_of(corpus: Corpus) -> list[str]:
    return [part for part in corpus if part.startswith("fold") and "." not in part]


def as_dist(corpus: Corpus) -> Corpus:
    """The paper's "did I say that?": the articles that have quotes, and of their text only people and quotes."""

    def cut(sample: StudyText) -> StudyText:
        instance = sample.instance
        mentions = [*instance.spans["entity"], *(span for edges in instance.edges.values() for span in edges.spans)]
        contexts = [(max(0, start - CONTEXT), end + CONTEXT) for start, end in mentions]
        return sample._replace(text=" ".join(words_in(instance, [*contexts, *instance.spans["quote"]])))

    return {part: [cut(s) for s in texts if s.quotes] for part, texts in corpus.items() if "." not in part}


def words_in(instance: Instance, spans: Iterable[Range]) -> list[str]:
    places = sorted({i for start, end in spans for i in range(start, min(end, len(instance.words)))})
    return [word for i in places if (word := instance.words[i])]


def _quotes(sample: StudyText) -> list[StudyText]:
    def text(quote: Instance) -> str:
        return '{}: "{}"'.format(*(" ".join(words_in(quote, quote.spans[name])) for name in ("entity", "quote")))

    return [sample._replace(text=text(quote), instance=quote) for quote in sample.quotes]


def _openings(sample: StudyText) -> list[StudyText]:
    parts = openings(sample.instance)
    if parts[0] is sample.instance:
        return [sample] * len(parts)
    spans = [(part.spans["sentence"][0][0], part.spans["sentence"][-1][1]) for part in parts]
    ends = [0]  # in the text, of the words before each token
    for word in sample.instance.words[: max(end for _, end in spans)]:
        ends.append(sample.text.index(word, ends[-1]) + len(word))
    texts = [sample.text[ends[start + 1] - len(sample.instance.words[start]) : ends[end]] for start, end in spans]
    return [sample._replace(text=text, instance=part) for text, part in zip(texts, parts, strict=True)]


def _read_part(path: Path) -> list[StudyText]:
    nlp = spacy.blank("en")
    examples = create_corpus(str(path))(nlp)
    read = partial(_read_instance, nlp.add_pipe("comsense_classifier"))
    instances = cached(lambda: in_parallel(read, examples, path.stem), checksum([path, *files_of("features")]))
    texts = []
    for example, (instance, quotes) in zip(examples, instances, strict=True):
        doc = example.reference
        TRAINING_TEXTS[doc] = TrainingText(instance, quotes[:MAX_QUOTES])  # so that training does not read it again
        name, outlet, is_satire = doc.user_data["id"], doc.user_data["outlet"], doc.cats["SATIRE"] == 1
        texts.append(StudyText(name, outlet, is_satire, text_of(doc), instance, quotes, example))
    return texts


def _read_instance(classifier: Any, example: Example) -> tuple[Instance, list[Instance]]:
    text, _ = classifier.analyse(example.reference)
    return extract_articles([text])[0], extract_quotes([text])[0]
