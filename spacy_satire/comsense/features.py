"""Graph -> instance: which hashed features each vertex has.

Stored weights are keyed by these hashes. A change to what is hashed needs a new version of the architecture.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_presup.base.host import Range
from spacy_presup.base.keys import Keys, key_of, mix

from ..nrg.graph import Graph, QuoteVertex
from ..nrg.parse import Parse
from .furniture import find_furniture
from .instance import Bag, Instance, make_links, run_lengths
from .potentials import Ints

_WORDING = ("word", "word pair", "frame pair", "voice", "syntax")
_MAX_ARGUMENT_WORDS = 12  # a longer argument is a clause, whose own verb speaks for it
_CONTEXT = 8  # tokens on either side of a mention
_KEPT_MARKS = frozenset(".?!")  # commas, dashes and quotation marks are house style


def extract(parse: Parse, graph: Graph) -> Instance:
    tokens = _Tokens(parse, graph)
    readable = tokens.readable.tolist()
    words = [word if is_read else "" for word, is_read in zip(parse.words, readable, strict=True)]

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
    bags = {
        "entity": _bag(tokens.of_entities(mentions)),
        "action": _bag(
            tokens.pick([[verb] for verb in verbs], "verb")
            + tokens.pick(negated, "negated")
            + tokens.pick(modifiers, "word")
        ),
        "quote": _bag(tokens.of_quotes(quotes)),
        "sentence": _bag(tokens.of_sentences(sentences)),
    }
    roles = [
        (numbers[a.entity], i, a.role if a.role in ("A0", "A1") else "other", a.span)
        for i, p in enumerate(predicates)
        for a in p.arguments
        if a.entity in numbers
    ]
    speakers = [
        (numbers[q.speaker], i, "speaker", q.source) for i, q in enumerate(quotes) if q.source and q.speaker in numbers
    ]
    return Instance(
        spans={
            "entity": [_longest(spans) for spans in mentions],
            "action": verbs,
            "quote": [quote.span for quote in quotes],
            "sentence": sentences,
        },
        bags=bags,
        links={"action": make_links(roles), "quote": make_links(speakers)},
        words=words,
        speeches=_speeches(tokens, graph, words),
    )


def _speeches(tokens: "_Tokens", graph: Graph, words: list[str]) -> list[Instance]:
    """The speaker is the mention that speaks and the fullest one, so a long transcript costs no more for each quote."""
    quotes = [quote for quote in graph.quotes if quote.speaker is not None]
    if not quotes:
        return []
    fullest = [_longest(entity.mentions) for entity in graph.entities]
    speakers = [sorted({fullest[q.speaker], q.source or fullest[q.speaker]}) for q in quotes if q.speaker is not None]
    features = tokens.of_entities(speakers), tokens.of_quotes(quotes), tokens.of_sentences([q.span for q in quotes])
    no_bag, no_links = _bag(tokens.pick([], "verb")), make_links([])
    return [
        Instance(
            spans={"entity": [_longest(mentions)], "action": [], "quote": [quote.span], "sentence": [quote.span]},
            bags={"entity": entity, "action": no_bag, "quote": said, "sentence": wording},
            links={"action": no_links, "quote": make_links([(0, 0, "speaker", quote.source or mentions[0])])},
            words=words,
        )
        for quote, mentions, entity, said, wording in zip(
            quotes, speakers, *(_separate_bags(parts, len(quotes)) for parts in features), strict=True
        )
    ]


def _longest(spans: list[Range]) -> Range:
    return max(spans, key=lambda span: span[1] - span[0])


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

    def of_entities(self, mentions: list[list[Range]]) -> list[tuple[Keys, Ints]]:
        last = len(self.parse)
        contexts = [[(max(0, start - _CONTEXT), min(last, end + _CONTEXT)) for start, end in own] for own in mentions]
        return self.pick(mentions, "mention", "masked") + self.pick(contexts, "word")

    def of_quotes(self, quotes: list[QuoteVertex]) -> list[tuple[Keys, Ints]]:
        cues = [[] if quote.cue is None else [(quote.cue, quote.cue + 1)] for quote in quotes]
        return self.pick([[quote.span] for quote in quotes], "word") + self.pick(cues, "verb")

    def of_sentences(self, sentences: list[Range]) -> list[tuple[Keys, Ints]]:
        return self.pick([[sentence] for sentence in sentences], *_WORDING)

    def pick(self, spans: Sequence[Sequence[Range]], *names: str) -> list[tuple[Keys, Ints]]:
        """The named features of each vertex's tokens, as keys and their vertices."""
        rows = [(i, *span) for i, own in enumerate(spans) for span in own]
        if not rows:
            return [(np.zeros(0, dtype=np.uint32), np.zeros(0, dtype=int))]
        flat = np.array(rows)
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
    return Bag(keys[order], vertices[order].astype(np.int32), run_lengths(keys[order]))


def _separate_bags(parts: list[tuple[Keys, Ints]], count: int) -> list[Bag]:
    """A bag for each vertex, as if it were alone in its text."""
    keys, vertices = map(np.concatenate, zip(*parts, strict=True))
    both = np.sort(vertices << 32 | keys)
    keys, counts, zeros = both.astype(np.uint32), run_lengths(both), np.zeros(len(both), dtype=np.int32)
    bounds = np.searchsorted(both, np.arange(count + 1) << 32).tolist()
    return [Bag(keys[start:end], zeros[start:end], counts[start:end]) for start, end in pairwise(bounds)]
