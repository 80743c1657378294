"""Proposes earlier clauses, and lets a ranker choose one of them or none."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping

from spacy_presup.finder.adverb_uses import ADVERBS
from spacy_presup.finder.clauses import Clauses
from spacy_presup.finder.triggers.trigger import Trigger
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.rankers import Option, Rankers

from .events import Events
from .features import features_of_none, parallel_features, restating_features

# That a clause is right, for the five adverbs and for the other triggers, which seldom have an antecedent
_MIN_FOR_ADVERBS, _MIN_FOR_OTHERS = 0.5, 0.7

_PARALLEL_SENTENCES, _PARALLEL_CLAUSES = 8, 24  # how far back "also" looks
# For other triggers: the last clauses, the main ones of the last sentences, and those that share the most words.
_NEAR_CLAUSES, _NEAR_SENTENCES, _ALIKE_CLAUSES = 3, 4, 6
_USES_OF_A_WORD = 8  # its latest, which keeps the work linear in a long text


class Antecedents:
    def __init__(self, parse: Parse, clauses: Clauses, entity_at: Mapping[int, int], rankers: Rankers) -> None:
        self._parse, self._clauses, self._rankers = parse, clauses, rankers
        self._events = Events(parse, clauses, entity_at)

    def choose(self, trigger: Trigger) -> Range | None:
        """None if the reader is simply made to accept it, or if the ranker is in doubt."""
        limit = min(trigger.span[0], self._clauses.under(trigger.content)[0])
        if trigger.kind == "addition":
            table, heads, describe = "parallel", self._recent(trigger), parallel_features
        else:
            table, heads, describe = "restating", self._alike(trigger, limit), restating_features
        if not heads:
            return None
        spans = [self._clauses.before(head, limit if head < limit else trigger.span[0]) for head in heads]
        options = [Option[Range | None](None, table, features_of_none(self._events, trigger))]
        options += map(Option, spans, [table] * len(spans), describe(self._events, trigger, heads), strict=True)
        _, *probabilities = self._rankers.weigh(trigger, options)
        best, confidence = most_likely(spans, probabilities)
        is_adverb = self._parse.lower[trigger.span[0]] in ADVERBS
        return best if confidence >= (_MIN_FOR_ADVERBS if is_adverb else _MIN_FOR_OTHERS) else None

    def _recent(self, trigger: Trigger) -> list[int]:
        """The latest first. In "thanked Lee but also Reed", the trigger's own verb is one."""
        events, adverb = self._events, trigger.span[0]
        is_second_part = "CC" in self._parse.tags[max(trigger.content, adverb - 3) : adverb]
        end = bisect_left(events.heads, adverb)
        heads = events.heads[max(0, end - 3 * _PARALLEL_CLAUSES) : end]
        heads = [head for head in reversed(heads) if head != trigger.content or is_second_part]
        distances = ((head, events.sentences[trigger.content] - events.sentences[head]) for head in heads)
        is_main = ("ROOT", "ccomp", "conj").__contains__
        near = [h for h, d in distances if d < 3 or (d <= _PARALLEL_SENTENCES and is_main(self._parse.deps[h]))]
        is_greeting = events[trigger.content].verb_class == "greeting"
        return [head for head in near[:_PARALLEL_CLAUSES] if is_greeting or events[head].verb_class != "greeting"]

    def _alike(self, trigger: Trigger, limit: int) -> list[int]:
        """The latest first. A clause that holds the trigger shares words with it for no better reason."""
        events, event, shared = self._events, self._events[trigger.content], Counter[int]()
        for stem in sorted({event.verb, *event.subject, *event.complement}):
            uses = events.tokens_by_stem.get(stem, [])
            end = bisect_left(uses, limit)
            heads = {self._clause_of(i) for i in uses[max(0, end - _USES_OF_A_WORD) : end]}
            shared.update(dict.fromkeys(heads, 2 if stem == event.verb else 1))
        end = bisect_left(events.heads, limit)
        holding = set() if self._parse.deps[trigger.governor] == "conj" else set(self._parse.ancestors(trigger.content))
        most_alike = sorted(shared, key=lambda head: (shared[head], head), reverse=True)[:_ALIKE_CLAUSES]
        last = events.heads[max(0, end - _NEAR_CLAUSES) : end]
        main = [i for i in events.heads[max(0, end - 4 * _NEAR_CLAUSES) : end] if self._parse.deps[i] == "ROOT"]
        heads = {*most_alike, *last, *main[-_NEAR_SENTENCES:]} - holding
        return sorted((head for head in heads if head < limit), reverse=True)

    def _clause_of(self, i: int) -> int:
        parse = self._parse
        while parse.heads[i] != i and not (parse.tags[i].startswith("VB") and parse.deps[i] != "amod"):
            i = parse.heads[i]
        return i


def most_likely(spans: list[Range], probabilities: list[float]) -> tuple[Range, float]:
    """A clause and one inside it are much the same answer, so the confidence is that of both."""
    best = spans[probabilities.index(max(probabilities))]
    pairs = zip(spans, probabilities, strict=True)
    return best, sum(probability for (start, end), probability in pairs if start < best[1] and best[0] < end)
