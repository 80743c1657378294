"""The one view of the host's annotations that all components read."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np
from spacy.tokens import Doc

from .offsets import Offsets, Range

_APOSTROPHES = str.maketrans("’‘ʼ`", "''''")
# Hosts tag these at random when their apostrophe is curly.
_CLITIC_TAGS = {"n't": "RB", "'ll": "MD", "'ve": "VBP", "'re": "VBP", "'m": "VBP"}
_BEGINS_ENTITY = 3  # spaCy's code for the B of IOB


class Columns(NamedTuple):
    """The annotations just as the host left them, as arrays of spaCy's ids. Each field is one of its attributes."""

    orth: np.ndarray
    spacy: np.ndarray  # whether a space follows
    tag: np.ndarray
    dep: np.ndarray
    head: np.ndarray  # the step from the token to its head, which is negative once cast to int64
    ent_type: np.ndarray
    ent_iob: np.ndarray
    lower: np.ndarray
    is_space: np.ndarray
    sent_start: np.ndarray

    @classmethod
    def of(cls, doc: Doc) -> Self:
        return cls(*doc.to_array([name.upper() for name in cls._fields]).reshape(-1, len(cls._fields)).T)

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        """Several texts end to end, to share the cost of NumPy's calls."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def heads(self) -> list[int]:
        return (np.arange(len(self.head)) + self.head.astype("int64")).tolist()

    def sentence_numbers(self) -> np.ndarray:
        starts = self.sent_start == 1
        starts[:1] = False
        return np.cumsum(starts)

    def checksum(self) -> int:
        """The other fields follow from these."""
        fields = self.orth, self.spacy, self.tag, self.dep, self.head, self.ent_type, self.ent_iob
        return zlib.crc32(np.concatenate(fields).tobytes())


class Tree:
    """A dependency tree by token index. A root is its own head."""

    heads: list[int]

    def __len__(self) -> int:
        return len(self.heads)

    @cached_property
    def children(self) -> list[Sequence[int]]:
        """The leaves share one empty tuple. A list for each would keep the garbage collector busy."""
        under = defaultdict(list)
        for i, head in enumerate(self.heads):
            if head != i:
                under[head].append(i)
        return [tuple(under[i]) if i in under else () for i in range(len(self))]

    @cached_property
    def top_down(self) -> list[int]:
        """Every token, each after its head."""
        order = [i for i, head in enumerate(self.heads) if head == i]
        for i in order:
            order += self.children[i]
        return order

    @cached_property
    def roots(self) -> list[int]:
        """The root of each token's sentence."""
        roots = list(self.heads)
        for i in self.top_down:
            roots[i] = roots[roots[i]]
        return roots

    def ancestors(self, i: int) -> Iterator[int]:
        while self.heads[i] != i:
            i = self.heads[i]
            yield i

    def _ranges(self, bottom_up: Iterable[int]) -> list[Range]:
        """For each token, the range that it and these tokens under it cover."""
        first, last = list(range(len(self))), list(range(len(self)))
        for i in bottom_up:
            head = self.heads[i]
            if first[i] < first[head]:
                first[head] = first[i]
            if last[i] > last[head]:
                last[head] = last[i]
        return [(start, end + 1) for start, end in zip(first, last, strict=True)]


class RawParse(Tree):
    """The annotations just as the host left them: punctuation has its tags, and arcs may cross a paragraph break."""

    def __init__(self, columns: Columns, strings: dict[int, str], words: list[str]) -> None:
        self.columns, self.words = columns, words
        self.tags, self.deps = ([strings[key] for key in column.tolist()] for column in (columns.tag, columns.dep))
        self.heads = columns.heads()

    @cached_property
    def extents(self) -> list[Range]:
        """The range of each token's subtree, with its punctuation."""
        return self._ranges(reversed(self.top_down))


class Parse(Tree):
    """Words, tags, tree and named entities by token index, as lists, which Python reads many times faster than Tokens.

    Components get it from `Component.read_parse`. Its tokens need not be the Doc's, so they point into the Doc by
    `offsets` alone. It holds no lemma and no coarse tag, so results are the same with or without a lemmatizer.
    """

    def __init__(self, doc: Doc, columns: Columns | None = None, *, is_reparsed: bool = False) -> None:
        self.columns = columns = columns or Columns.of(doc)
        self.offsets = Offsets(doc)
        self.reparsed = doc if is_reparsed else None  # the stand-in for a Doc whose tokens were merged
        keys = [column.tolist() for column in (columns.orth, columns.tag, columns.dep, columns.ent_type)]
        self.strings: dict[int, str] = {key: doc.vocab.strings[key] for key in set().union(*keys)}
        self.words, tags, self.deps, self.ents = (list(map(self.strings.__getitem__, column)) for column in keys)
        lowered = {word: word.lower().translate(_APOSTROPHES) for word in set(self.words)}
        has_alnum = {word: any(map(str.isalnum, word)) for word in lowered}
        self.has_phrases = any(len(word.split()) > 1 for word in lowered if not word.isalnum())
        self.lower = [lowered[word] for word in self.words]
        self.is_word = [has_alnum[word] for word in self.words]
        self.tags = [
            _CLITIC_TAGS.get(lower, tag) if is_word else ""
            for lower, tag, is_word in zip(self.lower, tags, self.is_word, strict=True)
        ]
        self.heads = columns.heads()
        self.starts_ent: list[bool] = (columns.ent_iob == _BEGINS_ENTITY).tolist()
        spaces = columns.spacy.tolist()
        self.text = "".join([word + " " if space else word for word, space in zip(self.words, spaces, strict=True)])
        self._separate_paragraphs({word for word in lowered if word.count("\n") > 1})

    def _separate_paragraphs(self, breaks: set[str]) -> None:
        """The parser runs a headline, which has no full stop, into the sentence after it."""
        if not breaks:
            return
        paragraph = list(accumulate(word in breaks for word in self.words))
        for i, head in enumerate(self.heads):
            if paragraph[i] != paragraph[head] and self.words[i] not in breaks:
                self.heads[i], self.deps[i] = i, "ROOT"

    @cached_property
    def checksum(self) -> int:
        return self.columns.checksum()

    @cached_property
    def raw(self) -> RawParse:
        return RawParse(self.columns, self.strings, self.words)

    @cached_property
    def subtrees(self) -> list[Range]:
        """The range of each token's subtree, from its first word to its last."""
        words, is_word, children = self.words, self.is_word, self.children
        return self._ranges(
            i
            for i in reversed(self.top_down)
            if is_word[i] or (children[i] and not words[i].isspace()) or words[i] in "$£€%"
        )

    def child(self, i: int, deps: Collection[str]) -> int | None:
        """The first word under token i that has one of these dependency labels."""
        for child in self.children[i]:
            if self.deps[child] in deps and self.is_word[child]:
                return child
        return None

    @cached_property
    def coordinated(self) -> set[int]:
        """The tokens that have a conjunct under them."""
        return {head for head, dep in zip(self.heads, self.deps, strict=True) if dep == "conj"}

    def words_from(self, i: int, step: int = 1) -> Iterator[int]:
        """Token i and those after it (or before it), passing over white space."""
        tokens = range(i, len(self) if step > 0 else -1, step)
        return (j for j in tokens if not self.words[j].isspace())

    def neighbour(self, i: int, step: int) -> int | None:
        """The next or the previous token, passing over white space."""
        words = self.words
        while 0 <= (i := i + step) < len(words):
            if not words[i].isspace():
                return i
        return None

    def neighbour_word(self, i: int, step: int) -> str:
        j = self.neighbour(i, step)
        return "" if j is None else self.lower[j]

    def noun_phrase(self, head: int) -> Range:
        """A noun with its determiner and the modifiers before it."""
        start = head
        for child in self.children[head]:
            if child < head and self.is_word[child] and self.deps[child] in _PREMODIFIERS:
                start = min(start, self.subtrees[child][0])
        return start, head + 1


_PREMODIFIERS = frozenset({"det", "predet", "amod", "compound", "nmod", "nummod", "poss"})
