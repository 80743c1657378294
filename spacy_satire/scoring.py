"""`spacy_satire.score`: texts -> probabilities, with no pipeline to set up."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from os import PathLike, fspath

from .cli.stages import Stages
from .cli.task import Task, UsageError
from .core.settings import check_prior
from .files.article import MAX_CHARS, encodable
from .screen.stage import FirstStage

_TEXTS_AT_ONCE = 32  # short ones are parsed far faster together


def score_texts(texts: Iterable[str], prior: float | None, model: str | PathLike[str]) -> Iterator[float]:
    """The arguments are checked at once, and the texts as they are reached."""
    if isinstance(texts, str | bytes):
        raise TypeError("score takes a list or another iterable of texts. For one text, use next(score([text])).")
    try:
        stages, first_stage = _load(Task("score", fspath(model), prior=check_prior(prior)))
    except UsageError as error:
        raise ValueError(str(error)) from error
    return _score(map(_checked, texts), stages, first_stage)


@lru_cache(maxsize=2)  # `datasets.map` and the like call `score` for every batch
def _load(task: Task) -> tuple[Stages, FirstStage]:
    stages = Stages(task)
    return stages, stages.first_stage()[0]


def _score(texts: Iterator[str], stages: Stages, first_stage: FirstStage) -> Iterator[float]:
    while batch := list(islice(texts, _TEXTS_AT_ONCE)):
        settled = list(map(first_stage.settle, batch))
        passed = [text for text, score in zip(batch, settled, strict=True) if score is None]
        parsed = iter([doc._.satire_score for doc in stages.pipeline().pipe(passed)] if passed else [])
        yield from (next(parsed) if score is None else score.probability for score in settled)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"score takes strings, but got {text!r:.40}. Put '' in place of a missing text.")
    if len(text) > MAX_CHARS:
        raise ValueError(f"A text has {len(text):,} characters, and the limit is {MAX_CHARS:,}. Split it.")
    return encodable(text)
