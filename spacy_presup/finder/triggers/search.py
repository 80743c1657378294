"""Runs the classes of trigger over a text."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache

from spacy_presup.finder.statements.reader import ClauseReader

from . import change, clefts, counterfactuals, factives, focus, implicatives, numbers, questions, re_verbs, temporal
from .trigger import Trigger

Find = Callable[[ClauseReader, int], Trigger | None]

# The five adverbs are found apart, by adverb_uses.py, which the miner shares.
MODULES = {
    "factive": factives,
    "change": change,
    "implicative": implicatives,
    "repetition": re_verbs,
    "cleft": clefts,
    "temporal": temporal,
    "number": numbers,
    "question": questions,
    "counterfactual": counterfactuals,
    "focus": focus,
}


def find_triggers(reader: ClauseReader, kinds: Collection[str]) -> Iterator[Trigger]:
    finders = _finders(frozenset(kinds))
    for i, word in enumerate(reader.parse.lower):
        for find in finders.get(word, ()):
            if (trigger := find(reader, i)) is not None:
                yield trigger
                break


@cache
def _finders(kinds: frozenset[str]) -> dict[str, list[Find]]:
    """By the word that each may find."""
    finders = defaultdict(list)
    for kind, module in MODULES.items():
        for word in module.WORDS if kind in kinds else ():
            finders[word].append(module.find)
    return dict(finders)
