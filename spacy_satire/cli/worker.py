"""Articles -> records. This is the one scoring code, for this machine's workers and for Ray's."""

import gc
from dataclasses import replace
from functools import lru_cache

from spacy.tokens import Doc, DocBin
from threadpoolctl import threadpool_limits

from spacy_satire.core.language import find_language
from spacy_satire.files.article import Article
from spacy_satire.files.pages import with_text
from spacy_satire.files.records import Record

from .describe import describe
from .pipeline import done_by_a_stored_parse, load_pipeline
from .task import Task

# The vocabulary and the caches grow with every new word. Loading afresh now and then keeps memory flat, and costs
# less than a memory zone, in which the tokenizer caches nothing.
MAX_NEW_STRINGS = 100_000


class Worker:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._load()

    def _load(self) -> None:
        self.nlp = load_pipeline(self.task)
        self.done_by_parse = done_by_a_stored_parse(self.nlp, self.task.model)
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
        record = self.task.schema.new_record(article, article.fault)
        return record if record["error"] else record | {"language": find_language(article.text)}

    def _annotate(self, articles: list[Article]) -> list[Record]:
        try:
            parses = [None if self.done_by_parse is None else article.parsed for article in articles]
            texts = [article.text for article, parse in zip(articles, parses, strict=True) if parse is None]
            fresh = self.nlp.pipe(texts, batch_size=len(articles) or 1)
            docs = (next(fresh) if parse is None else self._finish(parse) for parse in parses)
            return [describe(self.task, article, doc) for article, doc in zip(articles, docs, strict=True)]
        except Exception as error:  # whatever one text sets off must not cost the others their results
            if len(articles) == 1:
                return [{"error": f"{articles[0].place}: {type(error).__name__}: {error}"}]
            return [fields for article in articles for fields in self._annotate([article])]

    def _finish(self, parsed: bytes) -> Doc:
        (doc,) = DocBin().from_bytes(parsed).get_docs(self.nlp.vocab)
        return self.nlp(doc, disable=self.done_by_parse or [])


def _extracted(article: Article) -> Article:
    try:
        return with_text(article)
    except Exception as error:  # as in _annotate
        return replace(article, page=None, problem=f"the page cannot be read ({type(error).__name__}: {error}).")


@lru_cache(maxsize=1)
def worker_for(task: Task) -> Worker:
    return Worker(task)
