"""A clause taken apart, so that it can be said in another tense, voice or polarity."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from spacy_presup.finder import lexicon

from .inflection import inflect

Agreement = Literal["I", "singular", "plural"]

_BE = {"I": ("am", "was"), "singular": ("is", "was"), "plural": ("are", "were")}
_PAST_MODALS = {"can": "could", "will": "would", "shall": "would", "may": "might"}
_OBJECT_PRONOUNS = {"I": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_SUBJECT_PRONOUNS = {value: key for key, value in _OBJECT_PRONOUNS.items()} | {"'s": "we", "’s": "we"}  # "let's"
_NEEDS_A_NEGATIVE = re.compile(r"\bany(?=(?:one|body|thing|where)?\b(?! but))")
_AFTER_LYING = ("", "to", "about", "under", "during", "when", "for", "so", "repeatedly")  # "lied", and not "lay"
_SHORT_REST = 8  # words
_ONLY_WITH_A_NEGATIVE = re.compile(r" ?\b(?:at all(?= with| to|$)|(?:ever|either|whatsoever)$)")


class Subject(NamedTuple):
    text: str
    agreement: Agreement = "singular"
    head: int | None = None  # its token, if the text has one

    @classmethod
    def from_words(cls, text: str, agreement: Agreement, head: int) -> Self:
        return cls(_SUBJECT_PRONOUNS.get(text, text), agreement, head)

    @property
    def as_object(self) -> str:
        return _OBJECT_PRONOUNS.get(self.text, self.text)


@dataclass(frozen=True)
class Clause:
    subject: Subject
    verb: str  # a lemma
    rest: str = ""  # what follows the verb
    adverbs: str = ""  # what comes just before it
    modal: str = ""
    negation: str = ""  # "not" or "never"
    is_past: bool = False
    is_perfect: bool = False
    is_progressive: bool = False
    is_passive: bool = False

    def __str__(self) -> str:
        return join(self.subject.text, self.predicate)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def is_state(self) -> bool:
        return self.verb in lexicon.STATES

    def affirmed(self) -> Self:
        rest = _ONLY_WITH_A_NEGATIVE.sub("", _NEEDS_A_NEGATIVE.sub("some", self.rest)).strip()
        return self.but(negation="", rest=rest, adverbs="" if "never" in self.adverbs else self.adverbs)

    def simple(self, is_past: bool) -> Self:
        """In the plain past or present."""
        return self.but(modal="", is_past=is_past, is_perfect=False, is_progressive=False)

    def under_way(self) -> Self:
        """As something that was going on: "was taking", "was owned", "knew"."""
        return self.simple(is_past=True).but(is_progressive=not (self.is_state or self.is_passive))

    def done(self) -> Self:
        """As something that is over: "has taken", "had taken", "was"."""
        if self.is_state:
            return self.simple(is_past=True)
        return self.simple(self.is_past).but(is_perfect=True)

    def backshifted(self) -> Self:
        return self.but(is_past=True, modal=_PAST_MODALS.get(self.modal, self.modal))

    def said_of_before(self) -> str:
        """At the end of a long sentence, "before" would seem to belong to its last clause."""
        words = self.rest.split()
        if len(words) > _SHORT_REST or not {"before", "that", "who", "what"}.isdisjoint(words):
            return sentence(self.but(adverbs=join("previously", self.adverbs)))
        return sentence(self, "before")

    def with_verb(self, verb: str, rest: str) -> Clause:
        """Another thing about the same subject, in the same tense."""
        return Clause(self.subject, verb, rest, is_past=self.is_past)

    @property
    def predicate(self) -> str:
        verbs = self._verbs()
        needs_do = self.negation == "not" and len(verbs) == 1 and self.verb != "be" and not self.modal
        if needs_do:
            verbs = ["do", *verbs]
        first, *others = [self.modal, *verbs] if self.modal else [self._finite(verbs[0]), *verbs[1:]]
        if others or self.verb == "be":
            return join(first, self.negation, self.adverbs, *others, self.rest).replace("can not", "cannot", 1)
        return join(self.negation, self.adverbs, first, self.rest)

    @property
    def infinitive(self) -> str:
        """Without its "to"."""
        is_future = self.verb == "go" and self.is_progressive and self.rest.startswith("to ")  # "be going to run"
        verbs = self.simple(is_past=False).but(is_progressive=is_future)._verbs()
        return join(self.negation, self.adverbs, *verbs, self.rest)

    @property
    def gerund(self) -> str:
        first, *others = self.simple(is_past=False)._verbs()
        return join(self.negation, self.adverbs, inflect(first, "VBG"), *others, self.rest)

    def _verbs(self) -> list[str]:
        """The first is a lemma. Each auxiliary settles the form of the next."""
        auxiliaries = (
            ("have", "VBN", self.is_perfect),
            ("be", "VBG", self.is_progressive),
            ("be", "VBN", self.is_passive),
        )
        verbs, tag = [], "VB"
        for lemma, next_tag, is_there in (*auxiliaries, (self.verb, "", True)):
            if is_there:
                verbs.append(self._inflect(lemma, tag))
                tag = next_tag
        return verbs

    def _finite(self, lemma: str) -> str:
        if lemma == "be":
            return _BE[self.subject.agreement][self.is_past]
        return self._inflect(lemma, "VBD" if self.is_past else "VBZ" if self.subject.agreement == "singular" else "VB")

    def _inflect(self, lemma: str, tag: str) -> str:
        is_untruth = lemma == "lie" and self.rest.partition(" ")[0] in _AFTER_LYING
        return inflect(lemma, tag, is_regular=is_untruth)


def join(*parts: object) -> str:
    return " ".join(filter(None, map(str, parts)))


def sentence(*parts: object) -> str:
    text = join(*parts)
    is_brand = text[1:2].isupper()  # "eBay"
    return (text if is_brand else text[:1].upper() + text[1:]).removesuffix(".") + "."
