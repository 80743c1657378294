"""`spacy_satire.score`: texts -> probabilities, with no pipeline to set up."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from os import PathLike, fspath
from typing import NamedTuple

from .cli.stages import Stages
from .cli.task import Task, UsageError
from .core.settings import check_prior
from .files.article import MAX_CHARS, encodable
from .screen.stage import FirstStage

TEXTS_AT_ONCE = 32  # short ones are parsed far faster together


class Judgement(NamedTuple):
    score: float
    is_satire: bool


def judge_texts(
    texts: Iterable[str], prior: float | None, model: str | PathLike[str], threshold: float | None = None
) -> Iterator[Judgement]:
    """The arguments are checked at once, and the texts as they are reached."""
    if isinstance(texts, str | bytes):
        raise TypeError("score takes a list or another iterable of texts. For one text, use next(score([text])).")
    try:
        loaded = _load(Task("score", fspath(model), threshold, check_prior(prior)))
    except UsageError as error:
        raise ValueError(str(error)) from error
    return _judge(map(_checked, texts), *loaded)


@lru_cache(maxsize=2)  # `datasets.map` and the like call `score` for every batch
def _load(task: Task) -> tuple[Stages, FirstStage, float]:
    stages = Stages(task)
    return stages, *stages.first_stage()


def _judge(texts: Iterator[str], stages: Stages, first_stage: FirstStage, threshold: float) -> Iterator[Judgement]:
    while batch := list(islice(texts, TEXTS_AT_ONCE)):
        settled = list(map(first_stage.settle, batch))
        passed = [text for text, score in zip(batch, settled, strict=True) if score is None]
        docs = stages.pipeline().pipe(passed) if passed else []
        parsed = iter([Judgement(doc._.satire_score, doc._.is_satire) for doc in docs])
        for score in settled:
            yield next(parsed) if score is None else Judgement(score.probability, score.reaches(threshold))


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"score takes strings, but got {text!r:.40}. Put '' in place of a missing text.")
    if len(text) > MAX_CHARS:
        raise ValueError(f"A text has {len(text):,} characters, and the limit is {MAX_CHARS:,}. Split it.")
    return encodable(text)
