"""What each clause tells of, in the terms by which two clauses are compared."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_presup.finder import lexicon
from spacy_presup.finder.adverb_uses import ADVERBS
from spacy_presup.finder.clauses import Clauses
from spacy_presup.finder.statements.verb_groups import auxiliaries, find_subject
from spacy_presup.predicates import find_predicates
from spacy_satire.core import speech_verbs
from spacy_satire.core.inflection import base_form, rough_stem
from spacy_satire.core.keys import key_of
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.core.vectors import read_vectors

_BEING_THERE = ("here", "present", "with us")
_SUBJECT_PRONOUNS = {"me": "i", "my": "i", "us": "we", "our": "we", "him": "he", "her": "she", "them": "they"}


class Event(NamedTuple):
    head: int
    verb: str  # a stem
    verb_class: str  # "greeting", "presence", "speech", "be", "light" or "full"
    form: str  # its first auxiliary, or else its tag
    is_negated: bool
    subject_word: str  # in lower case, or "" if there is no subject
    subject_tag: str
    subject_entity: int | None
    subject: frozenset[str]  # stems of content words, as are the next two
    complement: frozenset[str]  # only the heads of what the verb takes
    rest: frozenset[str]
    words: frozenset[str]  # all of them, in lower case
    name_types: frozenset[str]  # the host's labels of the named entities in it
    vectors: np.ndarray  # a unit row each for its verb, its subject and the whole
    word_vectors: np.ndarray  # a unit row for each content word


class Events:
    """Each is known by its head, and is worked out when first asked for."""

    def __init__(self, parse: Parse, clauses: Clauses, entity_at: Mapping[int, int]) -> None:
        self.parse, self._clauses, self._entity_at = parse, clauses, entity_at
        self._events: dict[int, Event] = {}

    @cached_property
    def heads(self) -> list[int]:
        return find_predicates(self.parse.columns, ADVERBS).tolist()

    @cached_property
    def sentences(self) -> list[int]:
        """For each token, as are the next three."""
        return self.parse.columns.sentence_numbers().tolist()

    @cached_property
    def paragraphs(self) -> list[int]:
        return list(accumulate("\n" in word for word in self.parse.words))

    @cached_property
    def quoted(self) -> list[bool]:
        """By the marks alone, so that it needs no graph."""
        found, is_inside = [], False
        for word in self.parse.words:
            is_inside = (word == "“" or is_inside != (word == '"')) and word != "”" and "\n" not in word
            found.append(is_inside)
        return found

    @cached_property
    def stems(self) -> list[str]:
        """Empty for a word with no content, and for a date, since an event may come again at any time."""
        words = zip(self.parse.lower, self.parse.tags, self.parse.ents, strict=True)
        return ["" if ent in ("DATE", "TIME") else _content_stem(word, tag) for word, tag, ent in words]

    @cached_property
    def tokens_by_stem(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for i, stem in enumerate(self.stems):
            found[stem].append(i)
        return found

    def likeness(self, one: Event, other: Event) -> list[float]:
        """The cosines of their verbs, of their subjects and of all their content words."""
        return np.vecdot(one.vectors, other.vectors).tolist()

    def coverage(self, one: Event, other: Event) -> tuple[float, float]:
        """How nearly each content word of one has its like in the other, on average, and the reverse."""
        cosines = one.word_vectors @ other.word_vectors.T
        if not cosines.size:
            return 0.0, 0.0
        forward, backward = cosines.max(axis=1).tolist(), cosines.max(axis=0).tolist()
        return sum(forward) / len(forward), sum(backward) / len(backward)

    def _word_vectors(self, start: int, end: int) -> np.ndarray:
        vectors, counts = self._content_vectors
        return vectors[counts[start] : counts[end]]

    def _vectors(self, *parts: Range) -> np.ndarray:
        sums = np.array([np.add.reduce(self._word_vectors(*part)) for part in parts])
        return sums / (np.sqrt(np.vecdot(sums, sums))[:, None] + 1e-6)

    @cached_property
    def _content_vectors(self) -> tuple[np.ndarray, list[int]]:
        """A row for each content word that has a vector, and how many of those come before each token."""
        row_of, table = _vector_table()
        words = zip(self.parse.lower, self.stems, strict=True)
        rows = np.array([row_of.get(key_of(word), -1) if stem else -1 for word, stem in words], dtype=int)
        return table[rows[rows >= 0]], [0, *np.cumsum(rows >= 0).tolist()]

    def __getitem__(self, head: int) -> Event:
        if head not in self._events:
            self._events[head] = self._read(head)
        return self._events[head]

    def _read(self, head: int) -> Event:
        parse, subject = self.parse, find_subject(self.parse, head)
        base, helpers = base_form(parse.lower[head], parse.tags[head]), auxiliaries(parse, head)
        start, end = self._clauses.under(head)
        of_subject = (
            frozenset() if subject is None else frozenset(self.stems[slice(*parse.noun_phrase(subject))]) - {""}
        )
        word = "" if subject is None else parse.lower[subject]
        taken = [i for i in parse.children[head] if i > head and parse.deps[i] not in ("conj", "advcl")]
        objects = [j for i in taken if parse.deps[i] in ("prep", "xcomp") for j in parse.children[i]]
        return Event(
            head=head,
            verb=rough_stem(base),
            verb_class=_class_of(parse, head, base),
            form=parse.lower[helpers[0]] if helpers else parse.tags[head],
            is_negated=parse.child(head, ("neg",)) is not None,
            subject_word=_SUBJECT_PRONOUNS.get(word, word),
            subject_tag="" if subject is None else parse.tags[subject],
            subject_entity=None if subject is None else self._entity_at.get(subject),
            subject=of_subject,
            complement=frozenset(self.stems[i] for i in (*taken, *objects)) - {""},
            rest=frozenset(self.stems[head + 1 : end]) - {""},
            name_types=frozenset(parse.ents[start:end]) - {""},
            word_vectors=self._word_vectors(start, end),
            words=frozenset(parse.lower[start:end]),
            vectors=self._vectors(
                (head, head + 1), (0, 0) if subject is None else parse.noun_phrase(subject), (start, end)
            ),
        )


@cache
def _vector_table() -> tuple[dict[int, int], np.ndarray]:
    keys, vectors = read_vectors()
    vectors = vectors.astype(np.float32)
    return {key: row for row, key in enumerate(keys.tolist())}, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _class_of(parse: Parse, head: int, base: str) -> str:
    if base in lexicon.GREETINGS:
        return "greeting"
    following = " ".join(word for word in parse.lower[head + 1 : head + 4] if word != "also")
    if following.startswith(_BEING_THERE) if base == "be" else base in lexicon.PRESENCE:
        return "presence"
    if parse.lower[head] in speech_verbs.DIRECT:
        return "speech"
    return "be" if base == "be" else "light" if base in lexicon.LIGHT_VERBS else "full"


@lru_cache(maxsize=2**16)
def _content_stem(word: str, tag: str) -> str:
    is_content = word.isalnum() and word not in STOP_WORDS and word not in lexicon.TIME_WORDS
    return rough_stem(base_form(word, tag)) if is_content else ""
