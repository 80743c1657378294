"""What the default model reads about each candidate: its sentence, its parse, and signs of an earlier, like event.

Stored weights depend on these features. A change to them needs a new version of the architecture.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Self

import numpy as np
from spacy.tokens import Doc

from spacy_satire.core.keys import Keys, find, is_one_of, key_of, mix

from .candidates import ids, is_candidate
from .tokens import Tokens, read_tokens, spell_all

MAX_PIECE = 64  # tokens; a longer sentence is cut, so that pooling's quadratic cost is bounded
N_OWN_SLOTS, N_EARLIER_SLOTS, N_MEASURES = 7, 5, 19
_LOOK_BACK = 16  # clauses

_SUBJECTS, _OBJECTS = ids("nsubj nsubjpass csubj expl"), ids("dobj attr acomp oprd xcomp ccomp")
_AUXILIARIES, _NEGATION, _INHERITS = ids("aux auxpass"), ids("neg"), ids("conj xcomp advcl")
_CONTENT = ids("NN NNS NNP NNPS JJ JJR JJS VB VBD VBG VBN VBP VBZ CD")


@dataclass(frozen=True)
class Contexts:
    """The first three fields have a row for each token, and the rest for each candidate. -1 is no token."""

    words: Keys
    vector_rows: np.ndarray
    token_features: Keys
    pieces: np.ndarray  # the start and end of its sentence, or of its part of a long one
    own_slots: np.ndarray  # tokens of that piece: itself, its head, its subject...
    earlier_slots: np.ndarray  # tokens of the sentence before
    features: Keys
    measures: np.ndarray

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, rows: slice) -> Self:
        names = "pieces", "own_slots", "earlier_slots", "features", "measures"
        return replace(self, **{name: getattr(self, name)[rows] for name in names})


def read_contexts(
    docs: Sequence[Doc], governors: Sequence[np.ndarray], vector_keys: Keys, vectors: np.ndarray
) -> Contexts:
    """Several Docs are read as one, for speed, and no candidate sees past its own."""
    tokens = read_tokens(docs)
    text = _Text(docs[0], tokens)
    firsts = accumulate(map(len, docs), initial=0)
    here = tokens.places(np.concatenate([own + first for own, first in zip(governors, firsts, strict=False)]))
    rows = find(vector_keys, text.word)
    sentence = tokens.sentence[here]
    start = text.first[sentence] + (here - text.first[sentence]) // MAX_PIECE * MAX_PIECE
    end = np.minimum(start + MAX_PIECE, text.last[sentence] + 1)
    own = np.stack(
        [here, tokens.head[here], text.subject[here], text.object[here], text.auxiliary[here], here - 1, start], axis=1
    )
    own[(own < start[:, None]) | (own >= end[:, None])] = -1
    root = text.root[sentence - 1]
    earlier = np.stack([root, text.subject[root], text.object[root], text.first[sentence - 1], text.last[sentence - 1]])
    earlier[:, text.number[sentence] == 0] = -1
    token_features = [
        mix("tag", tokens.tag),
        mix("dep", tokens.dep),
        mix("seen", text.seen_stem, text.is_content),
        mix("quoted", text.quoted),
    ]
    return Contexts(
        text.word,
        rows.astype(np.int32),
        np.stack(token_features, axis=1),
        np.stack([start, end], axis=1),
        own,
        earlier.T,
        _features(text, here, earlier),
        _measures(text, here, earlier, vectors, np.where(text.is_content, rows, -1)),
    )


class _Text:
    """Facts about each token and each sentence, as arrays."""

    def __init__(self, doc: Doc, tokens: Tokens) -> None:
        self.tokens = tokens
        self.word, self.stem = spell_all(doc, tokens.orth)
        self.is_content = is_one_of(tokens.tag, _CONTENT) & ~is_one_of(tokens.dep, _AUXILIARIES)
        self.clauses = np.flatnonzero(is_candidate(tokens.tag, tokens.dep))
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
        self.has_own_subject = self.subject >= 0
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

    def since(self, keys: Keys, among: np.ndarray) -> np.ndarray:
        """For each of some tokens, roughly how many sentences ago one of them had the same key. 0 is never."""
        order = among[np.argsort(keys[among], kind="stable")]
        repeats = np.flatnonzero((np.diff(keys[order]) == 0) & (np.diff(self.tokens.text[order]) == 0))
        later, sooner = order[repeats + 1], order[repeats]
        found = np.zeros(len(keys), dtype=np.int64)
        found[later] = 1 + _bucket(self.tokens.sentence[later] - self.tokens.sentence[sooner], 5)
        return found


def _bucket(counts: np.ndarray, most: int = 7) -> np.ndarray:
    """0, 1, 2, 3-4, 5-8 and so on, as 0, 1, 2, 3, 4."""
    return np.searchsorted([0, *(2**i for i in range(most - 1))], counts)


def _at(values: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    return np.where(tokens >= 0, values[tokens], 0)


def _features(text: _Text, here: np.ndarray, earlier: np.ndarray) -> Keys:
    tokens = text.tokens
    sentence, tag, dep = tokens.sentence[here], tokens.tag[here], tokens.dep[here]
    subject, head = text.subject[here], tokens.head[here]
    last_root, last_subject, _, _, last_end = earlier
    subjects, objects = _at(text.word, text.subject), _at(text.stem, text.object)
    subject_tag, length = _at(tokens.tag, subject), text.last - text.first + 1
    in_paragraph = _bucket(sentence - tokens.sentence[text.paragraph_start[here]], 4)
    opens_paragraph = in_paragraph == 0
    paragraph_ends = np.append(tokens.paragraph, -1)[text.last[sentence] + 1] != tokens.paragraph[here]
    clause_number = np.searchsorted(text.clauses, here) - np.searchsorted(text.clauses, text.first[sentence])
    same_subject = (subjects[here] == _at(text.word, last_subject)) & (subject >= 0)
    columns = {
        "sentence number": [_bucket(text.number[sentence], 9)],
        "place in paragraph": [in_paragraph, paragraph_ends],
        "place in sentence": [_bucket(here - text.first[sentence])],
        "rest of sentence": [_bucket(text.last[sentence] - here)],
        "lengths": [_bucket(length[sentence] // 4), _bucket(length[sentence - 1] // 4) * (text.number[sentence] > 0)],
        "clause number": [np.minimum(clause_number, 4), head == here],
        "form": [tag, dep],
        "head": [dep, tokens.dep[head], head < here],
        "parts": [text.has_own_subject[here], text.negation[here] >= 0, _at(tokens.dep, text.object[here]), tag],
        "subject": [subject_tag, _bucket(here - subject, 5) * (subject >= 0)],
        "quoted": [text.quoted[here], _at(text.word, last_end) == key_of('"'), _at(text.quoted, last_root)],
        "last mark": [tokens.tag[text.last[sentence]], text.word[text.last[sentence]] == key_of("?")],
        "tenses": [tag, _at(tokens.tag, last_root)],
        "subjects": [subject_tag, _at(tokens.tag, last_subject), same_subject, opens_paragraph],
        "verb seen": [text.seen_stem[here]],
        "subject seen": [_at(text.seen_stem, subject), subject_tag],
        "object seen": [_at(text.seen_stem, text.object[here]), text.object[here] >= 0],
        "same verb": [text.since(text.stem, text.clauses)[here], head == here],
        "same subject": [text.since(subjects, text.clauses)[here] * (subject >= 0), subject_tag],
        "same subject and verb": [text.since(mix("", subjects, text.stem), text.clauses)[here]],
        "same verb and object": [text.since(mix("", objects, text.stem), text.clauses)[here], objects[here] > 0],
    }
    return np.stack([mix(name, *own) for name, own in columns.items()], axis=1)


def _measures(text: _Text, here: np.ndarray, earlier: np.ndarray, table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How like the earlier text each candidate is, by word vectors and by shared words."""
    tokens = text.tokens
    sentence = tokens.sentence[here]
    first, end = text.first[sentence], text.last[sentence] + 1
    vectors = np.zeros((len(rows) + 1, table.shape[1]), dtype=np.float32)  # the last row is for "no token"
    vectors[:-1][rows >= 0] = _unit(table[rows[rows >= 0]].astype(np.float32))

    def like(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.einsum("...d,...d->...", a, b)

    sums = np.add.reduceat(vectors[:-1], text.first)
    gists = np.concatenate([_unit(sums), np.zeros((3, table.shape[1]), dtype=np.float32)])
    so_far = np.zeros_like(sums)
    for start, stop in pairwise([*np.flatnonzero(text.number == 0).tolist(), len(sums)]):
        if stop - start > 1:
            so_far[start:stop] = _unit(np.cumsum(sums[start:stop], axis=0) - sums[start:stop])
    roles = [np.arange(len(rows)), text.subject, text.object]
    measures = [like(gists[sentence], gists[sentence - back]) * (text.number[sentence] >= back) for back in (1, 2, 3)]
    measures += [like(gists[sentence], so_far[sentence]), like(vectors[here], so_far[sentence])]
    measures += [like(vectors[role[here]], vectors[last]) for role, last in zip(roles, earlier, strict=False)]

    # The likest of the clauses before this one, by verb, subject, object, and all three.
    best = np.zeros((4, len(here)), dtype=np.float32)
    own, number = [vectors[role[here]] for role in roles], np.searchsorted(text.clauses, here)
    before = number - np.searchsorted(tokens.text[text.clauses], tokens.text[here])
    for back in range(1, min(_LOOK_BACK, before.max(initial=0)) + 1):
        other = text.clauses[number - back]
        likeness = [
            like(mine, vectors[role[other]]) * (role[other] != role[here])
            for mine, role in zip(own, roles, strict=True)
        ]
        best = np.maximum(best, np.array([*likeness, np.mean(likeness, axis=0)]) * (before >= back))
    measures += list(best)

    content = np.append(0, np.cumsum(text.is_content))
    for seen in text.seen_stem == 2, (text.seen_stem > 1) & (text.seen_stem < 5), text.seen_stem > 0:
        repeated = np.append(0, np.cumsum(text.is_content & seen))
        measures += [
            (repeated[b] - repeated[a]) / (content[b] - content[a] + 1) for a, b in ((first, here), (here, end))
        ]
    measures.append(np.log1p(np.minimum(text.number[sentence], 100)) / 4)
    return np.stack(measures, axis=1).astype(np.float32)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
