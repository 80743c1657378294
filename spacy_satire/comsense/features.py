"""Graph -> the vertices and edges that COMSENSE scores, each vertex with a bag of hashed features.

Stored weights are keyed by these hashes. A change to what is hashed needs a new version of the architecture.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_presup.base.host import Range
from spacy_presup.base.keys import Keys, key_of, mix

from ..nrg.graph import Graph
from ..nrg.parse import Parse
from .furniture import find_furniture
from .potentials import Ints

ROLES = ("A0", "A1", "other", "speaker")  # the kinds of edge
_MAX_ARGUMENT_WORDS = 12  # a longer argument is a clause, whose own verb speaks for it
_CONTEXT = 8  # tokens on either side of a mention
_KEPT_MARKS = frozenset(".?!")  # commas, dashes and quotation marks are house style


class Bag(NamedTuple):
    """The features of all the vertices of one type in one text, sorted by key."""

    keys: Keys
    vertices: NDArray[np.int32]
    counts: NDArray[np.int32]  # how often the key occurs in the whole bag


class Links(NamedTuple):
    """The edges from entities to the vertices of one type."""

    ends: Ints  # edge, end: the entity, then the other vertex
    roles: Ints
    spans: list[Range]  # the words that stand for the entity on each edge


class Instance(NamedTuple):
    """One text, by vertex type: "entity", "action", "quote" and "sentence"."""

    spans: dict[str, list[Range]]
    bags: dict[str, Bag]
    links: dict[str, Links]


def extract(parse: Parse, graph: Graph) -> Instance:
    tokens = _Tokens(parse, graph)
    readable = tokens.readable.tolist()

    numbers: dict[int | None, int] = {}  # an entity's place among those that are not furniture
    mentions: list[list[Range]] = []
    for i, entity in enumerate(graph.entities):
        if spans := [span for span in entity.mentions if readable[span[1] - 1]]:
            numbers[i] = len(mentions)
            mentions.append(spans)
    predicates = [p for p in graph.predicates if readable[p.token] and any(a.entity in numbers for a in p.arguments)]
    quotes = [quote for quote in graph.quotes if any(readable[slice(*quote.span)])]
    sentences = tokens.sentences()

    verbs = [(p.token, p.token + 1) for p in predicates]
    negated = [[span] if p.negated else [] for p, span in zip(predicates, verbs, strict=True)]
    modifiers = [
        [a.span for a in p.arguments if a.entity is None and a.span[1] - a.span[0] <= _MAX_ARGUMENT_WORDS]
        for p in predicates
    ]
    cues = [[] if quote.cue is None else [(quote.cue, quote.cue + 1)] for quote in quotes]
    contexts = [[(max(0, start - _CONTEXT), min(len(parse), end + _CONTEXT)) for start, end in own] for own in mentions]
    bags = {
        "entity": _bag(tokens.pick(mentions, "mention", "masked") + tokens.pick(contexts, "word")),
        "action": _bag(
            tokens.pick([[verb] for verb in verbs], "verb")
            + tokens.pick(negated, "negated")
            + tokens.pick(modifiers, "word")
        ),
        "quote": _bag(tokens.pick([[quote.span] for quote in quotes], "word") + tokens.pick(cues, "verb")),
        "sentence": _bag(tokens.pick([[sentence] for sentence in sentences], *WORDING)),
    }
    roles = [
        (numbers[a.entity], i, a.role if a.role in ROLES else "other", a.span)
        for i, p in enumerate(predicates)
        for a in p.arguments
        if a.entity in numbers
    ]
    speakers = [
        (numbers[q.speaker], i, "speaker", q.source) for i, q in enumerate(quotes) if q.source and q.speaker in numbers
    ]
    return Instance(
        spans={
            "entity": [max(spans, key=lambda span: span[1] - span[0]) for spans in mentions],
            "action": verbs,
            "quote": [quote.span for quote in quotes],
            "sentence": sentences,
        },
        bags=bags,
        links={"action": _links(roles), "quote": _links(speakers)},
    )


WORDING = ("word", "word pair", "frame pair", "voice", "syntax")


class _Tokens:
    """Each token's features, by name. Tokens that no feature reads are passed over, so that pairs span them."""

    def __init__(self, parse: Parse, graph: Graph) -> None:
        self.parse = parse
        is_word = np.array(parse.is_word, dtype=bool)
        is_kept = is_word | np.array([word in _KEPT_MARKS for word in parse.words], dtype=bool)
        self.readable = is_kept & ~find_furniture(parse)
        self.is_word = is_word & self.readable
        self.rank = np.concatenate([[0], np.cumsum(self.readable)])
        quoted = np.zeros(len(parse), dtype=np.uint32)
        for quote in graph.quotes:
            quoted[slice(*quote.span)] = 1

        masked = [
            f"<{ent}>" if tag == "CD" or (ent and (tag.startswith("NNP") or ent == "NORP")) else lower
            for lower, tag, ent in zip(parse.lower, parse.tags, parse.ents, strict=True)
        ]
        # Function words and the tags of the others: how a sentence is built, whatever it is about.
        frames = [m if m in STOP_WORDS or m[0] == "<" else t or m for m, t in zip(masked, parse.tags, strict=True)]
        head_tags = [parse.tags[head] for head in parse.heads]
        word, mask, frame, dep, head_tag = (
            np.fromiter(map(key_of, column), np.uint32, len(parse))[self.readable]
            for column in (parse.lower, masked, frames, parse.deps, head_tags)
        )
        self.features = {
            "word": word,  # left unmixed, so that the table of word vectors can look it up
            "verb": word,
            "masked": mix("masked", mask),
            "mention": mix("mention", word),
            "negated": mix("negated", word),
            "word pair": mix("word pair", _previous(mask), mask),
            "frame pair": mix("frame pair", _previous(frame), frame),
            "voice": mix("voice", frame, quoted[self.readable]),
            "syntax": mix("syntax", frame, dep, head_tag),
        }

    def sentences(self) -> list[Range]:
        """The sentences that hold a word, less the furniture and white space at their ends."""
        roots = np.array(self.parse.roots)
        words, readable = np.flatnonzero(self.is_word), np.flatnonzero(self.readable)
        starts = words[np.flatnonzero(np.diff(roots[words], prepend=-1))].tolist()
        ends = readable[np.searchsorted(readable, [*starts[1:], len(roots)][: len(starts)]) - 1] + 1
        return list(zip(starts, ends.tolist(), strict=True))

    def pick(self, spans: Sequence[Sequence[Range]], *names: str) -> list[tuple[Keys, Ints]]:
        """The named features of each vertex's tokens, as keys and their vertices."""
        flat = np.array([(i, *span) for i, own in enumerate(spans) for span in own], dtype=int).reshape(-1, 3)
        starts, ends = self.rank[flat[:, 1:].T]
        lengths = ends - starts
        tokens = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
        vertices = np.repeat(flat[:, 0], lengths)
        return [(self.features[name][tokens], vertices) for name in names]


def _previous(keys: Keys) -> Keys:
    return np.concatenate([np.array([key_of(".")], dtype=np.uint32), keys])[:-1]


def _bag(parts: list[tuple[Keys, Ints]]) -> Bag:
    keys, vertices = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(keys, kind="stable")
    counts = np.unique(keys, return_counts=True)[1].astype(np.int32)
    return Bag(keys[order], vertices[order].astype(np.int32), np.repeat(counts, counts))


def _links(edges: Sequence[tuple[int, int, str, Range]]) -> Links:
    ends = np.array([edge[:2] for edge in edges], dtype=int).reshape(-1, 2)
    return Links(ends, np.array([ROLES.index(edge[2]) for edge in edges], dtype=int), [edge[3] for edge in edges])
