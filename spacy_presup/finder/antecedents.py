"""The clause of a trigger, and the earlier clause that satisfies its presupposition."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc, Span, Token

from spacy_presup.detector.candidates import find_candidates, find_sentences
from spacy_presup.detector.tokens import stem

from .adverbs import KINDS, Use

_LOOK_BACK = 60  # clauses
_REACH = 80  # tokens on either side of a governor; a longer clause is a run-on
_LIGHT_VERBS = frozenset("be do have make go get take come give become seem".split())
_SPEECH_VERBS = frozenset("say tell add note write argue claim report explain state announce".split())
_PRONOUNS = frozenset("he she they it".split())
_OWN_CLAUSES = ("cc", "conj", "parataxis")


class Event(NamedTuple):
    verb: str
    subject: frozenset[str]  # stems of content words, as is the next
    rest: frozenset[str]
    subject_word: str

    def shares_subject(self, other: "Event") -> bool:
        return bool(self.subject & other.subject) or self.subject_word == other.subject_word != ""


class Clauses:
    def __init__(self, doc: Doc, uses: list[Use]) -> None:
        self.doc = doc
        self.kinds = {use.governor.i: KINDS[use.adverb.lower_] for use in uses if use.presupposes}
        self._edges: dict[int, tuple[int, int]] = {}
        self._events: dict[int, Event] = {}

    @cached_property
    def _governors(self) -> list[int]:
        return find_candidates(self.doc).tolist()

    @cached_property
    def _sentences(self) -> list[int]:
        return find_sentences(self.doc).tolist()

    def span(self, governor: Token, adverb: Token | None = None) -> Span:
        """The words under a governor, less the clauses that are only joined to its own."""
        if adverb is not None and adverb.lower_ == "yet" and governor.dep_ == "xcomp":  # "has yet to reply"
            governor = governor.head
        if governor.i not in self._edges:
            self._edges[governor.i] = self._find_edges(governor)
        start, end = self._edges[governor.i]
        if adverb is not None:
            start, end = min(start, adverb.i), max(end, adverb.i + 1)
        return self.doc[start:end]

    def _find_edges(self, governor: Token) -> tuple[int, int]:
        start, end = governor.left_edge.i, governor.right_edge.i + 1
        for child in governor.children:
            is_verb = child.tag_.startswith("VB")
            if child.i > governor.i and child.dep_ in _OWN_CLAUSES and (is_verb or child.dep_ == "cc"):
                end = min(end, child.left_edge.i)
            elif child.i < governor.i and child.dep_ == "ccomp" and _lemma(governor) not in _SPEECH_VERBS:
                start = max(start, child.right_edge.i + 1)
        start, end = max(start, governor.i - _REACH), min(end, governor.i + _REACH)
        while start < governor.i and (_is_mark(self.doc[start]) or self.doc[start].dep_ == "cc"):
            start += 1
        while end - 1 > governor.i and _is_mark(self.doc[end - 1]):
            end -= 1
        return start, end

    def antecedent(self, use: Use) -> Span | None:
        """The best earlier clause, or None if the reader is simply made to accept what is presupposed."""
        kind, clause = KINDS[use.adverb.lower_], self.span(use.governor, use.adverb)
        own = self._event(use.governor.i)
        last = bisect_left(self._governors, clause.start)
        best, best_score = None, 0.0
        for i in self._governors[max(0, last - _LOOK_BACK) : last]:
            if kind != "addition" and self.kinds.get(i) == kind:
                continue  # it takes the same thing for granted, and does not establish it
            distance = self._sentences[use.governor.i] - self._sentences[i]
            if kind == "addition":
                score = self._parallel(own, use.governor, self.doc[i], distance)
            elif self.doc[i].is_ancestor(use.governor) and use.governor.dep_ != "conj":
                continue  # it shares words with the clause only because it contains it
            else:
                score = _same_event(own, self._event(i), distance)
            if score > 0 and score >= best_score:
                best, best_score = i, score
        if best is None:
            return None
        found = self.span(self.doc[best])
        while found.end > clause.start or (len(found) > 1 and (_is_mark(found[-1]) or found[-1].dep_ == "cc")):
            found = found[:-1]
        return found

    def _parallel(self, own: Event, governor: Token, other: Token, distance: int) -> float:
        """ "Also" adds to a recent main clause: the same act by someone else, or another act by the same."""
        if distance > 6:
            return 0.0
        event = self._event(other.i)
        same_verb = event.verb == own.verb or {event.verb, own.verb} <= _SPEECH_STEMS
        same_subject = own.shares_subject(event)
        may_corefer = own.subject_word in _PRONOUNS and bool(event.subject)
        score = 1.0 if other.dep_ == "ROOT" else 0.5 if other.dep_ in ("conj", "ccomp") else 0.0
        score += 1.5 * (governor.dep_ == "conj" and governor.head == other)
        score += same_verb * (0.3 if own.verb in _LIGHT_STEMS else 1.0) + 1.2 * same_subject + 0.5 * may_corefer
        score += 0.4 * min(len(own.rest & event.rest), 2) + 0.2 * (other.tag_ == governor.tag_)
        return score - 0.45 * max(0, distance - 1)

    def _event(self, i: int) -> Event:
        if i not in self._events:
            governor = self.doc[i]
            owner = governor.head if governor.dep_ in ("conj", "xcomp", "advcl") else governor
            subjects = (c for verb in (governor, owner) for c in verb.children if c.dep_.startswith("nsubj"))
            subject = next(subjects, None)
            subject_words = frozenset() if subject is None else _content(self.span(subject))
            verb = stem(_lemma(governor))
            rest = _content(self.span(governor)) - subject_words - {verb}
            self._events[i] = Event(verb, subject_words, rest, "" if subject is None else subject.lower_)
        return self._events[i]


_LIGHT_STEMS, _SPEECH_STEMS = (frozenset(map(stem, verbs)) for verbs in (_LIGHT_VERBS, _SPEECH_VERBS))


def _same_event(own: Event, other: Event, distance: int) -> float:
    """ "Again", "still" and "yet" look back to the same act or state, with some of the same parties."""
    if other.verb != own.verb:
        return 0.0
    shared = len(own.rest & other.rest)
    same_subject = own.shares_subject(other)
    may_corefer = distance <= 3 and (own.subject_word in _PRONOUNS or not own.subject_word)
    if own.verb in _LIGHT_STEMS or own.verb in _SPEECH_STEMS:  # the verb alone says little
        is_same = shared > len(own.rest) / 2 and (same_subject or may_corefer or shared > 1)
    else:
        is_same = same_subject or may_corefer or shared > 0
    return is_same * (1.0 + same_subject + min(shared, 3))


def _lemma(token: Token) -> str:
    return token.lemma_.lower() or token.lower_


def _content(span: Span) -> frozenset[str]:
    return frozenset(stem(_lemma(t)) for t in span if t.is_alpha and t.lower_ not in STOP_WORDS)


def _is_mark(token: Token) -> bool:
    return token.is_punct or token.is_space
