"""Articles -> records. This is the one scoring code, for a process of the local pool and for a Ray actor."""

import gc
from dataclasses import replace
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from spacy_satire.core.language import find_language
from spacy_satire.core.loading import load_trimmed
from spacy_satire.files.article import Article
from spacy_satire.files.pages import with_text

from .describe import describe
from .task import HOST, Command, Record, Task, UsageError

_BUILDER, _CLASSIFIER, _DETECTOR = _OURS = "nrg_builder", "comsense_classifier", "adverb_trigger_detector"
_NEEDS: dict[Command, tuple[str, ...]] = {
    "score": (_CLASSIFIER,),
    "explain": (_CLASSIFIER,),
    "quotes": (_BUILDER,),
    "triggers": (_DETECTOR,),
    "report": (_CLASSIFIER, _DETECTOR),
}
# The vocabulary and the caches grow with every new word. Loading afresh now and then keeps memory flat, and costs
# less than a memory zone, in which the tokenizer caches nothing.
MAX_NEW_STRINGS = 100_000


def load_pipeline(task: Task) -> Language:
    """`task.model` may be a host, a host with our components, or our components alone."""
    needed = _NEEDS[task.command]
    unused = [name for name in (_CLASSIFIER, _DETECTOR) if name not in needed]
    unused += [_BUILDER, "ner", "coreferee"] if needed == (_DETECTOR,) else []

    def load(name: str) -> Language:
        try:
            return load_trimmed(name, lemmas=_DETECTOR in needed, exclude=unused)
        except (OSError, ValueError, ImportError) as error:
            advice = f" Get it with `python -m spacy download {name}`." if name.startswith("en_core_web") else ""
            raise UsageError(f"The pipeline {name!r} cannot be loaded.{advice}\n{error}") from error

    nlp = load(task.model)
    if nlp.pipe_names and set(nlp.pipe_factories.values()) <= set(_OURS):
        trained, nlp = nlp, load(HOST)
        for name in trained.pipe_names:
            nlp.add_pipe(name, source=trained)
    try:
        for factory in needed:
            if factory not in nlp.pipe_factories.values():
                nlp.add_pipe(factory)
        for name, component in nlp.pipeline:
            for setting in ("threshold", "prior") if nlp.pipe_factories[name] == _CLASSIFIER else ():
                if getattr(task, setting) is not None:
                    setattr(component, setting, getattr(task, setting))
        nlp("It works.")
    except ValueError as error:
        raise UsageError(f"The pipeline {task.model!r} cannot be used. {error}") from error
    return nlp


class Worker:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._load()

    def _load(self) -> None:
        self.nlp = load_pipeline(self.task)
        self.max_strings = len(self.nlp.vocab.strings) + MAX_NEW_STRINGS
        # The processes already fill the cores. This comes after loading, which may bring in another BLAS.
        threadpool_limits(1)

    def __call__(self, articles: list[Article]) -> list[Record]:
        if len(self.nlp.vocab.strings) > self.max_strings:
            del self.nlp
            gc.collect()
            self._load()
        articles = [_extracted(article) for article in articles]
        records = [self._start(article) for article in articles]
        english = [i for i, record in enumerate(records) if record["language"] == "en"]
        for i, fields in zip(english, self._annotate([articles[i] for i in english]), strict=True):
            records[i].update(fields)
        return records

    def _start(self, article: Article) -> Record:
        record: dict[str, Any] = dict.fromkeys(self.task.fields) | {"id": article.id}
        record.update((self.task.kept_name(name), value) for name, value in article.fields.items())
        if fault := article.fault:
            return record | {"error": f"{article.place}: {fault}"}
        return record | {"language": find_language(article.text)}

    def _annotate(self, articles: list[Article]) -> list[Record]:
        try:
            fresh = self.nlp.pipe([a.text for a in articles if a.parsed is None], batch_size=len(articles) or 1)
            docs = (next(fresh) if a.parsed is None else self._add_ours(a.parsed) for a in articles)
            return [describe(self.task, article, doc) for article, doc in zip(articles, docs, strict=True)]
        except Exception as error:  # whatever one text sets off must not cost the others their results
            if len(articles) == 1:
                return [{"error": f"{articles[0].place}: {type(error).__name__}: {error}"}]
            return [fields for article in articles for fields in self._annotate([article])]

    def _add_ours(self, parsed: bytes) -> Doc:
        host = [name for name, factory in self.nlp.pipe_factories.items() if factory not in _OURS]
        return self.nlp(Doc(self.nlp.vocab).from_bytes(parsed), disable=host)


def _extracted(article: Article) -> Article:
    try:
        return with_text(article)
    except Exception as error:  # as in _annotate
        return replace(article, page=None, problem=f"the page cannot be read ({type(error).__name__}: {error}).")


@cache
def worker_for(task: Task) -> Worker:
    return Worker(task)
