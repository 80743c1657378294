"""Builds the pipeline for a task. It leaves out only what cannot change the task's results."""

from collections.abc import Collection
from itertools import takewhile
from typing import Any

from spacy.language import Language

from spacy_satire.core.loading import is_stock, load_trimmed
from spacy_satire.files.records import Command

from .fingerprint import OURSELVES, require_unchanged
from .task import HOST, Task, UsageError

_BUILDER, _CLASSIFIER, _FINDER = "nrg_builder", "comsense_classifier", "presupposition_finder"
_OURS = _BUILDER, _CLASSIFIER, _FINDER, "adverb_trigger_detector"
_NEEDS: dict[Command, tuple[str, ...]] = {
    "score": (_CLASSIFIER,),
    "explain": (_CLASSIFIER,),
    "quotes": (_BUILDER,),
    "speakers": (_BUILDER, _FINDER),
    "triggers": (_BUILDER, _FINDER),
    "report": (_CLASSIFIER, _FINDER),
    "speech report": (_BUILDER, _FINDER),
}
# The factories of a usual host: those whose work a stored parse holds, and the rules, which can be run on one.
_PARSING = {"tok2vec", "transformer", "curated_transformer", "tagger", "morphologizer", "parser", "senter", "ner"}
_RULES = {"attribute_ruler", "lemmatizer"}


def load_pipeline(task: Task) -> Language:
    """`task.model` may be a host, a host with our components, or our components alone."""
    nlp = _load(task, task.model)
    if nlp.component_names and set(nlp.pipe_factories.values()) <= set(_OURS):
        trained, nlp = nlp, _load(task, HOST)
        for name in trained.component_names:
            nlp.add_pipe(name, source=trained)
        nlp.select_pipes(disable=trained.disabled)
    try:
        needed = [_find_or_add(nlp, factory) for factory in _NEEDS[task.command]]
        _remove_unread(nlp, needed)
        if nlp.pipe_factories[needed[0]] == _CLASSIFIER:
            _set_up_classifier(nlp, needed[0], task)
        if nlp.pipe_factories[needed[-1]] == _FINDER:
            _set_up_finder(nlp.get_pipe(needed[-1]), task)
        nlp("It works.")
    except UsageError:
        raise
    except Exception as error:  # a user's component may raise anything
        raise UsageError(f"The pipeline {task.model!r} cannot be used. {error}") from error
    require_unchanged(task, OURSELVES)
    return nlp


def first_classifier(nlp: Language) -> Any:
    """The one whose results a Doc's attributes show."""
    return nlp.get_pipe(_find_or_add(nlp, _CLASSIFIER))


def done_by_a_stored_parse(nlp: Language, model: str) -> list[str] | None:
    """The components to skip on a Doc that came parsed, or None if the pipeline must start from the text.

    Any but the usual components may steer the parse, or need what a DocBin lacks, as coreferee needs the tensor.
    """
    host = {name: factory for name, factory in _factories(nlp).items() if factory not in _OURS}
    if not set(host.values()) <= _PARSING | _RULES:
        return None
    return [name for name, factory in host.items() if factory in _PARSING or is_stock(model)]


def _load(task: Task, name: str) -> Language:
    try:
        nlp = load_trimmed(name, lemmas=False)
    except Exception as error:  # as above
        advice = f" Get it with `python -m spacy download {name}`." if is_stock(name) else ""
        raise UsageError(f"The pipeline {name!r} cannot be loaded.{advice}\n{error}") from error
    require_unchanged(task, name)
    return nlp


def _factories(nlp: Language) -> dict[str, str]:
    """By name, for the components that run, in their order."""
    return {name: nlp.pipe_factories[name] for name in nlp.pipe_names}


def _find_or_add(nlp: Language, factory: str) -> str:
    """The name of the first component that does this factory's job. One that was saved disabled beats a new one."""
    # A classifier builds the graph too, with the rankers that it was saved with.
    jobs = (factory, _CLASSIFIER) if factory == _BUILDER else (factory,)
    for factories in _factories(nlp), nlp.pipe_factories:
        for name in (name for job in jobs for name in factories if factories[name] == job):
            nlp.enable_pipe(name)
            return name
    nlp.add_pipe(factory)
    return factory


def _ours_at_the_end(nlp: Language) -> list[str]:
    """Our components that no foreign one follows. A foreign one may read anything that ran before it."""
    factories = _factories(nlp)
    return list(takewhile(lambda name: factories[name] in _OURS, reversed(factories)))


def _remove_unread(nlp: Language, needed: Collection[str]) -> None:
    for name in _ours_at_the_end(nlp):
        if name not in needed and nlp.pipe_factories[name] != _BUILDER:
            nlp.remove_pipe(name)


def _set_up_classifier(nlp: Language, name: str, task: Task) -> None:
    classifier: Any = nlp.get_pipe(name)
    if task.threshold is not None:
        classifier.threshold = task.threshold
    if task.prior is not None:
        classifier.prior = task.prior
    if task.command in ("explain", "report"):
        classifier.explain = classifier.score_quotes = True
    elif name in _ours_at_the_end(nlp):
        classifier.explain = classifier.score_quotes = False


def _set_up_finder(finder: Any, task: Task) -> None:
    try:
        finder.kinds = task.kinds or finder.kinds
    except ValueError as error:
        raise UsageError(f"--kinds: {error}") from error
    finder.only_unestablished = task.unestablished or (finder.only_unestablished and task.command != "speakers")
