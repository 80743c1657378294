"""The classifier's patterns, in an editor's words."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Span

from spacy_satire.comsense.annotations import Pattern

from .marks import Mark

_LEADING, _OPPOSING = 4, 2  # how many are given that speak for the verdict, and against it
_LEAST = 0.05  # of the strongest contribution, for one that speaks against it
_WORDS_IN_SUMMARY = 6
_SUBJECTS = {
    "S": "This sentence",
    "Q": "This quote",
    "A": "The wording of this action",
    "E": "The wording around this person",
    "EQ": "This quote, from this speaker,",
    "EA": "This action, with this person,",
}


class Reason(NamedTuple):
    side: str  # "for" or "against" satire
    sentence: str
    share: float  # of the strongest contribution
    spans: list[Span]
    words: list[Span]  # those that pull the same way


def reasons_for(patterns: list[Pattern], is_satire: bool) -> list[Reason]:
    """Those that speak for the verdict come first."""
    strongest = max((abs(pattern.contribution) for pattern in patterns), default=0)
    sign = 1 if is_satire else -1
    leading = [pattern for pattern in patterns if sign * pattern.contribution > 0][:_LEADING]
    opposing = [pattern for pattern in patterns if -sign * pattern.contribution > _LEAST * strongest][:_OPPOSING]
    return [_reason(pattern, abs(pattern.contribution) / strongest) for pattern in (*leading, *opposing)]


def words_that_counted(reasons: list[Reason], side: str) -> list[str]:
    words = (word.text for reason in reasons if reason.side == side for word in reason.words[:3] if not word[0].is_stop)
    return list(dict.fromkeys(words))[:_WORDS_IN_SUMMARY]


def shades(patterns: list[Pattern]) -> Iterator[Mark]:
    """Each sentence, by how far it counts."""
    sentences = [pattern for pattern in patterns if pattern.categories[0].startswith("S")]
    for pattern in sentences:
        if level := round(3 * abs(pattern.contribution) / (abs(sentences[0].contribution) or 1)):
            yield Mark.of(pattern.spans[0], f"{_side(pattern)}{level}")


def _reason(pattern: Pattern, share: float) -> Reason:
    subject = _SUBJECTS["".join(category[0] for category in pattern.categories)]
    degree = "a little " if share < 0.25 else ""
    sentence = f"{subject} reads {degree}like {'satire' if pattern.contribution > 0 else 'sincere writing'}."
    words = [word.span for word in pattern.words if word.contribution * pattern.contribution > 0]
    return Reason(
        _side(pattern),
        sentence,
        share,
        list(pattern.spans),
        [word for word in words if any(map(str.isalnum, word.text))],
    )


def _side(pattern: Pattern) -> str:
    return "for" if pattern.contribution > 0 else "against"
