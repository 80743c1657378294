"""The words of a clause, and the event that it tells of."""

from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.lang.lex_attrs import is_punct

from spacy_satire.core import speech_verbs
from spacy_satire.core.inflection import base_form, rough_stem
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .adverbs import Use
from .lexicon import LIGHT_VERBS

_MAX_REACH = 80  # tokens on either side of a governor; a longer clause is a run-on
_COORDINATED = ("cc", "conj", "parataxis")


class Event(NamedTuple):
    verb: str  # a stem
    is_light: bool
    is_speech: bool
    subject_word: str  # in lower case, or "" if there is no subject
    subject: frozenset[str]  # stems of content words, as is the next
    rest: frozenset[str]

    def shares_subject(self, other: "Event") -> bool:
        return bool(self.subject & other.subject) or self.subject_word == other.subject_word != ""


class Clauses:
    """Each is known by its governor, and is worked out when first asked for."""

    def __init__(self, parse: Parse) -> None:
        self._parse, self._lower = parse.raw, parse.lower
        self._events: dict[int, Event] = {}

    def of_use(self, use: Use) -> Range:
        governor = use.governor
        if use.word == "yet" and self._parse.deps[governor] == "xcomp":  # "has yet to reply"
            governor = self._parse.heads[governor]
        start, end = self.under(governor)
        return min(start, use.adverb), max(end, use.adverb + 1)

    def under(self, governor: int) -> Range:
        """The words under a governor, less the clauses that are only joined to its own."""
        parse = self._parse
        start, end = parse.extents[governor]
        for child in parse.children[governor]:
            dep = parse.deps[child]
            if child > governor and dep in _COORDINATED and (parse.tags[child].startswith("VB") or dep == "cc"):
                end = min(end, parse.extents[child][0])
            elif child < governor and dep == "ccomp" and self._lower[governor] not in speech_verbs.NEUTRAL:
                start = max(start, parse.extents[child][1])
        start, end = max(start, governor - _MAX_REACH), min(end, governor + _MAX_REACH)
        while start < governor and self._is_joiner(start):
            start += 1
        while end - 1 > governor and self._is_mark(end - 1):
            end -= 1
        return start, end

    def before(self, governor: int, limit: int) -> Range:
        """The part of a governor's clause that comes before the token `limit`."""
        start, end = self.under(governor)
        end = min(end, limit)
        while end - 1 > start and self._is_joiner(end - 1):
            end -= 1
        return start, end

    def verb(self, governor: int) -> str:
        """The stem of the governor, which is much less work than its whole event."""
        return rough_stem(self._base_form(governor))

    def event(self, governor: int) -> Event:
        if governor not in self._events:
            self._events[governor] = self._read_event(governor)
        return self._events[governor]

    def _read_event(self, governor: int) -> Event:
        subject, verb = self._subject(governor), self.verb(governor)
        subject_stems = frozenset() if subject is None else self._content_stems(subject)
        return Event(
            verb=verb,
            is_light=self._base_form(governor) in LIGHT_VERBS,
            is_speech=self._lower[governor] in speech_verbs.NEUTRAL,
            subject_word="" if subject is None else self._lower[subject],
            subject=subject_stems,
            rest=self._content_stems(governor) - subject_stems - {verb},
        )

    def _subject(self, governor: int) -> int | None:
        parse = self._parse
        shares_with = parse.heads[governor] if parse.deps[governor] in ("conj", "xcomp", "advcl") else governor
        children = parse.children[governor] + parse.children[shares_with]
        return next((child for child in children if parse.deps[child].startswith("nsubj")), None)

    def _content_stems(self, head: int) -> frozenset[str]:
        lower = self._lower
        content = (i for i in range(*self.under(head)) if lower[i].isalpha() and lower[i] not in STOP_WORDS)
        return frozenset(rough_stem(self._base_form(i)) for i in content)

    def _base_form(self, i: int) -> str:
        return base_form(self._lower[i], self._parse.tags[i])

    def _is_mark(self, i: int) -> bool:
        return is_punct(self._parse.words[i]) or self._parse.words[i].isspace()

    def _is_joiner(self, i: int) -> bool:
        return self._is_mark(i) or self._parse.deps[i] == "cc"
