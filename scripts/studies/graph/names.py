"""Scores the name that a user is given for a quote, against the model-labelled speakers."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Literal

from spacy.tokens import Doc

from scripts.data.speakers import NAMED, SpeakerLabel, speaker_labels

from .measures import Chars, overlaps

Names = Callable[[Doc], list[tuple[Chars, str | None]]]  # each quote, with its speaker's proper name if it has one
Outcome = Literal["right", "wrong", "no name"]

_MIN_WORDS = 3  # as for the sources
_IGNORED = {"the", "and", "s", "jr", "sr"}


def score_names(docs: Iterable[Doc], system: Names, kinds: Collection[str] = NAMED) -> dict[str, float]:
    """Of the quotes by someone named, the shares with each outcome. And of the others, the share that get a name."""
    named: Counter[Outcome] = Counter()
    others: Counter[Outcome] = Counter()
    for doc in docs:
        text, found = doc.text, system(doc)
        for label in speaker_labels().get(doc.user_data["id"], ()):
            is_counted = label.kind in kinds or label.kind not in NAMED
            if is_counted and len(text[slice(*label.quote)].split()) >= _MIN_WORDS:
                name = next((name for span, name in found if overlaps(span, label.quote)), None)
                (named if label.kind in NAMED else others)[judge_name(text, label, name)] += 1
    return {
        "right name": named["right"] / named.total(),
        "wrong name": named["wrong"] / named.total(),
        "name for nobody": others["wrong"] / others.total(),
        "quotes by someone named": named.total(),
        "other quotations": others.total(),
    }


def judge_name(text: str, label: SpeakerLabel, name: str | None) -> Outcome:
    """A name is right if every word of it is in the true speaker's name. So a stray word makes it wrong."""
    if name is None:
        return "no name"
    true_words = _words_of(" ".join(text[start:end] for start, end in label.names))
    return "right" if label.kind in NAMED and _words_of(name) <= true_words else "wrong"


def _words_of(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold())) - _IGNORED
