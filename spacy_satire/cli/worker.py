"""Articles -> records. This is the one scoring code, for this machine's workers and for Ray's."""

from dataclasses import replace
from functools import lru_cache

from spacy_satire.core.language import find_language
from spacy_satire.files.article import Article
from spacy_satire.files.pages import with_text
from spacy_satire.files.records import Record

from .stages import Stages
from .startup import load_in_worker
from .task import Task


class Worker:
    """It imports spaCy only when it first has to parse."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.stages = Stages(task, load_in_worker)
        # Every other command gives more than the score, and so parses every text.
        self.first_stage = self.stages.first_stage() if task.command == "score" else None

    def __call__(self, articles: list[Article]) -> list[Record]:
        """With no article, it only shows that the pipeline can be loaded."""
        if self.first_stage is None or not articles:
            self.stages.pipeline()
        articles = [_extracted(article) for article in articles]
        records = [self._start(article) for article in articles]
        passed = [i for i, record in enumerate(records) if record["language"] == "en" and not _has_score(record)]
        if passed:
            nlp = self.stages.pipeline()
            from .annotate import annotate  # after the pipeline, whose loading prepares for spaCy's import

            for i, fields in zip(passed, annotate(self.task, nlp, [articles[i] for i in passed]), strict=True):
                records[i].update(fields)
        return records

    def _start(self, article: Article) -> Record:
        """All that needs no parse."""
        record = self.task.schema.new_record(article, article.fault)
        if record["error"]:
            return record
        record["language"] = find_language(article.text)
        if self.first_stage is not None and record["language"] == "en":
            first_stage, threshold = self.first_stage
            if (score := first_stage.settle(article.text, "en")) is not None:
                record.update(satire_score=score.probability, is_satire=score.reaches(threshold))
        return record


def _has_score(record: Record) -> bool:
    return record.get("satire_score") is not None


def _extracted(article: Article) -> Article:
    try:
        return with_text(article)
    except Exception as error:  # whatever one page sets off must not cost the others their results
        return replace(article, page=None, problem=f"the page cannot be read ({type(error).__name__}: {error}).")


@lru_cache(maxsize=1)
def worker_for(task: Task) -> Worker:
    return Worker(task)


def work(task: Task, batch: list[Article]) -> list[Record]:
    return worker_for(task)(batch)
