"""The earlier clause that satisfies an adverb's presupposition."""

from bisect import bisect_left
from collections.abc import Iterable

from spacy_presup.predicates import find_predicates
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .adverbs import ADVERBS, KINDS, Use
from .clauses import Clauses, Event

_LOOK_BACK = 60  # clauses
_MAX_PARALLEL_DISTANCE = 6  # sentences
_PRONOUNS = ("he", "she", "they", "it")


class Antecedents:
    def __init__(self, parse: Parse, clauses: Clauses, triggers: Iterable[Use]) -> None:
        self._parse, self._clauses = parse.raw, clauses
        self._kinds = {use.governor: KINDS[use.word] for use in triggers}
        self._predicates: list[int] = find_predicates(parse.columns, ADVERBS).tolist()
        self._sentences: list[int] = parse.columns.sentence_numbers().tolist()

    def find(self, use: Use, clause_start: int) -> Range | None:
        """The best earlier clause, or None if the reader is simply made to accept what is presupposed."""
        last = bisect_left(self._predicates, clause_start)
        earlier = self._predicates[max(0, last - _LOOK_BACK) : last]
        if KINDS[use.word] == "addition":
            scored = [(self._parallel(use.governor, other), other) for other in earlier]
        else:
            scored = [(self._same_event(use.governor, other), other) for other in self._may_establish(use, earlier)]
        score, best = max(scored, default=(0.0, 0))  # of equals, the latest
        return self._clauses.before(best, clause_start) if score > 0 else None

    def _may_establish(self, use: Use, earlier: list[int]) -> list[int]:
        """Not a clause that takes the same thing for granted, nor one that shares words only by containing this one."""
        containing = set() if self._parse.deps[use.governor] == "conj" else set(self._parse.ancestors(use.governor))
        return [other for other in earlier if self._kinds.get(other) != KINDS[use.word] and other not in containing]

    def _parallel(self, governor: int, other: int) -> float:
        """ "Also" adds to a recent main clause: the same act by someone else, or another act by the same."""
        parse, distance = self._parse, self._sentences[governor] - self._sentences[other]
        if distance > _MAX_PARALLEL_DISTANCE:
            return 0.0
        event, earlier = self._events(governor, other)
        same_verb = event.verb == earlier.verb or (event.is_speech and earlier.is_speech)
        may_corefer = event.subject_word in _PRONOUNS and bool(earlier.subject)
        score = 1.0 if parse.deps[other] == "ROOT" else 0.5 if parse.deps[other] in ("conj", "ccomp") else 0.0
        score += 1.5 * (parse.deps[governor] == "conj" and parse.heads[governor] == other)
        score += same_verb * (0.3 if event.is_light else 1.0) + 1.2 * event.shares_subject(earlier) + 0.5 * may_corefer
        score += 0.4 * min(len(event.rest & earlier.rest), 2) + 0.2 * (parse.tags[other] == parse.tags[governor])
        return score - 0.45 * max(0, distance - 1)

    def _same_event(self, governor: int, other: int) -> float:
        """ "Again", "still" and "yet" look back to the same act or state, with some of the same parties."""
        if self._clauses.verb(governor) != self._clauses.verb(other):
            return 0.0
        event, earlier = self._events(governor, other)
        shared, same_subject = len(event.rest & earlier.rest), event.shares_subject(earlier)
        is_near = self._sentences[governor] - self._sentences[other] <= 3
        may_corefer = is_near and (event.subject_word in _PRONOUNS or not event.subject_word)
        if event.is_light or event.is_speech:  # the verb alone says little
            is_same = shared > len(event.rest) / 2 and (same_subject or may_corefer or shared > 1)
        else:
            is_same = same_subject or may_corefer or shared > 0
        return is_same * (1.0 + same_subject + min(shared, 3))

    def _events(self, governor: int, other: int) -> tuple[Event, Event]:
        return self._clauses.event(governor), self._clauses.event(other)
