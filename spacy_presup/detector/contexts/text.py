"""The facts about a text that features and measures are made of."""

from typing import NamedTuple

import numpy as np

from spacy_presup.detector.tokens import Tokens
from spacy_presup.predicates import ids, is_predicate
from spacy_satire.core.keys import Keys, is_one_of, key_of

_SUBJECTS = ids("nsubj", "nsubjpass", "csubj", "expl")
_OBJECTS = ids("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")
_AUXILIARIES, _NEGATION, _INHERITS = ids("aux", "auxpass"), ids("neg"), ids("conj", "xcomp", "advcl")
_CONTENT = ids("NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "CD")


class Outline(NamedTuple):
    """The tokens that stand for a sentence, one of each for every candidate."""

    root: np.ndarray
    subject: np.ndarray
    object: np.ndarray
    first: np.ndarray
    last: np.ndarray


class Text:
    """Facts about each token and each sentence, as arrays. -1 is no token."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.word, self.stem = tokens.spellings()
        self.is_content = is_one_of(tokens.tag, _CONTENT) & ~is_one_of(tokens.dep, _AUXILIARIES)
        self.clauses = np.flatnonzero(is_predicate(tokens.tag, tokens.dep))
        everything = np.arange(len(self.word))
        self.first = np.flatnonzero(np.diff(tokens.sentence, prepend=-1))
        self.last = np.append(self.first[1:], len(self.word)) - 1
        of_text = tokens.text[self.first]
        self.number = np.arange(len(of_text)) - np.searchsorted(of_text, of_text)  # of a sentence, in its own text
        self.root = self.first.copy()
        roots = np.flatnonzero(tokens.head == everything)
        self.root[tokens.sentence[roots]] = roots

        self.subject, self.object, self.auxiliary, self.negation = map(
            self._child, (_SUBJECTS, _OBJECTS, _AUXILIARIES, _NEGATION)
        )
        self.has_overt_subject = self.subject >= 0
        for _ in range(2):
            inherits = (self.subject < 0) & is_one_of(tokens.dep, _INHERITS)
            self.subject[inherits] = self.subject[tokens.head[inherits]]

        self.paragraph_start = np.searchsorted(tokens.paragraph, tokens.paragraph)
        marks = np.cumsum(self.word == key_of('"'))
        self.quoted = (marks - np.append(0, marks)[self.paragraph_start]) % 2
        self.seen_stem = self.since(self.stem, everything)

    def _child(self, deps: np.ndarray) -> np.ndarray:
        """Each token's first child with one of these labels."""
        children = np.flatnonzero(is_one_of(self.tokens.dep, deps))
        heads, firsts = np.unique(self.tokens.head[children], return_index=True)
        found = np.full(len(self.word), -1)
        found[heads] = children[firsts]
        return found

    def previous_sentence(self, here: np.ndarray) -> Outline:
        sentence = self.tokens.sentence[here]
        previous, root = sentence - 1, self.root[sentence - 1]
        parts = root, self.subject[root], self.object[root], self.first[previous], self.last[previous]
        return Outline(*np.where(self.number[sentence] > 0, parts, -1))

    def since(self, keys: Keys, among: np.ndarray) -> np.ndarray:
        """For each of some tokens, roughly how many sentences ago one of them had the same key. 0 is never."""
        order = among[np.argsort(keys[among], kind="stable")]
        repeats = np.flatnonzero((np.diff(keys[order]) == 0) & (np.diff(self.tokens.text[order]) == 0))
        later, sooner = order[repeats + 1], order[repeats]
        found = np.zeros(len(keys), dtype=np.int64)
        found[later] = 1 + bucket(self.tokens.sentence[later] - self.tokens.sentence[sooner], 5)
        return found


def bucket(counts: np.ndarray, most: int = 7) -> np.ndarray:
    """0, 1, 2, 3-4, 5-8 and so on, as 0, 1, 2, 3, 4."""
    return np.searchsorted([0, *(2**i for i in range(most - 1))], counts)


def at(values: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """The value of each token, or 0 where there is none."""
    return np.where(tokens >= 0, values[tokens], 0)
