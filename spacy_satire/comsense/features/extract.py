"""Graph -> instance: which hashed features each vertex has.

Stored weights are keyed by these hashes. A change to what is hashed needs a new version of the architecture.
Texts are hashed together, since NumPy's cost for each call would be most of the time on a headline.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, compress, pairwise
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core.boilerplate import find_furniture
from spacy_satire.core.host import Range
from spacy_satire.core.keys import Keys, key_of, mix
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import Graph, QuoteVertex

from .instance import Bag, Instance, Links, make_links, run_lengths

CONTEXT = 8  # tokens on either side of a mention
_MAX_ARGUMENT_WORDS = 12  # a longer argument is a clause, whose own verb speaks for it
_KEPT_MARKS = frozenset(".?!")  # commas, dashes and quotation marks are house style

# For each vertex type, the features of each kind of span that its vertices have
_FEATURES: dict[str, dict[str, tuple[str, ...]]] = {
    "entity": {"mentions": ("mention", "masked"), "contexts": ("word",)},
    "action": {"verbs": ("word",), "negated": ("negated",), "modifiers": ("word",)},
    "quote": {"quotes": ("word",), "cues": ("word",)},
    "sentence": {"sentences": ("word", "word pair", "frame pair", "voice", "syntax")},
}


class _Plan(NamedTuple):
    """An instance, less its bags."""

    text: int
    spans: dict[str, list[Range]]
    links: dict[str, Links]
    read: dict[str, list[list[Range]]]  # by kind of span, each vertex's


def extract(texts: Sequence[tuple[Parse, Graph]]) -> list[Instance]:
    if not texts:
        return []
    words = [_read_words(parse) for parse, _ in texts]
    articles = [_plan_article(i, *text, words[i]) for i, text in enumerate(texts)]
    speeches = [_plan_speeches(i, *text) for i, text in enumerate(texts)]
    plans = [*articles, *chain.from_iterable(speeches)]
    tokens = _Tokens(texts, words)
    bags = zip(*(tokens.bags(plans, vertex_type) for vertex_type in _FEATURES), strict=True)
    instances = [
        Instance(plan.spans, dict(zip(_FEATURES, own, strict=True)), plan.links, words[plan.text])
        for plan, own in zip(plans, bags, strict=True)
    ]
    bounds = pairwise(accumulate(map(len, speeches), initial=len(texts)))
    return [instances[i]._replace(speeches=instances[start:end]) for i, (start, end) in enumerate(bounds)]


def _read_words(parse: Parse) -> list[str]:
    """Each token, or "" if no feature reads it."""
    words = [w if is_word or w in _KEPT_MARKS else "" for w, is_word in zip(parse.words, parse.is_word, strict=True)]
    for start, end in find_furniture(parse):
        words[start:end] = [""] * (end - start)
    return words


def _plan_article(text: int, parse: Parse, graph: Graph, words: list[str]) -> _Plan:
    numbers: dict[int | None, int] = {}  # an entity's place among those that are not furniture
    mentions: list[list[Range]] = []
    for i, entity in enumerate(graph.entities):
        if own := [span for span in entity.mentions if words[span[1] - 1]]:
            numbers[i] = len(mentions)
            mentions.append(own)
    predicates = [p for p in graph.predicates if words[p.token] and any(a.entity in numbers for a in p.arguments)]
    quotes = [quote for quote in graph.quotes if any(words[slice(*quote.span)])]
    verbs, sentences = [(p.token, p.token + 1) for p in predicates], _sentences(parse, words)
    roles = [
        (numbers[a.entity], i, a.role if a.role in ("A0", "A1") else "other", a.span)
        for i, p in enumerate(predicates)
        for a in p.arguments
        if a.entity in numbers
    ]
    speakers = [
        (numbers[q.speaker], i, "speaker", q.source) for i, q in enumerate(quotes) if q.source and q.speaker in numbers
    ]
    spans, read = _lay_out(parse, mentions, quotes, sentences)
    read["verbs"] = [[verb] for verb in verbs]
    read["negated"] = [[verb] * p.negated for p, verb in zip(predicates, verbs, strict=True)]
    read["modifiers"] = [
        [a.span for a in p.arguments if a.entity is None and a.span[1] - a.span[0] <= _MAX_ARGUMENT_WORDS]
        for p in predicates
    ]
    return _Plan(text, spans | {"action": verbs}, {"action": make_links(roles), "quote": make_links(speakers)}, read)


def _plan_speeches(text: int, parse: Parse, graph: Graph) -> list[_Plan]:
    """The speaker is the mention that speaks and the fullest one, so a long transcript costs no more for each quote."""
    fullest = [_longest(entity.mentions) for entity in graph.entities]
    plans = []
    for quote in graph.quotes:
        if quote.speaker is not None:
            source = quote.source or fullest[quote.speaker]
            spans, read = _lay_out(parse, [sorted({fullest[quote.speaker], source})], [quote], [quote.span])
            links = {"action": make_links([]), "quote": make_links([(0, 0, "speaker", source)])}
            plans.append(_Plan(text, spans | {"action": []}, links, read))
    return plans


def _lay_out(
    parse: Parse, mentions: list[list[Range]], quotes: list[QuoteVertex], sentences: list[Range]
) -> tuple[dict[str, list[Range]], dict[str, list[list[Range]]]]:
    """The spans that stand for the vertices, and those that give them features, for all but the actions."""
    last = len(parse)
    spans = {"entity": list(map(_longest, mentions)), "quote": [q.span for q in quotes], "sentence": sentences}
    return spans, {
        "mentions": mentions,
        "contexts": [[(max(0, start - CONTEXT), min(last, end + CONTEXT)) for start, end in own] for own in mentions],
        "quotes": [[quote.span] for quote in quotes],
        "cues": [[] if quote.cue is None else [(quote.cue, quote.cue + 1)] for quote in quotes],
        "sentences": [[sentence] for sentence in sentences],
    }


def _longest(spans: list[Range]) -> Range:
    return max(spans, key=lambda span: span[1] - span[0])


def _sentences(parse: Parse, words: list[str]) -> list[Range]:
    """The sentences that hold a word, less the furniture and white space at their ends."""
    starts: list[int] = []
    ends: list[int] = []
    root = None
    for i in compress(range(len(words)), words):
        if parse.is_word[i] and parse.roots[i] != root:
            root = parse.roots[i]
            starts.append(i)
            ends.append(i)
        if ends:
            ends[-1] = i + 1
    return list(zip(starts, ends, strict=True))


class _Tokens:
    """Each token's features, by name. Tokens that no feature reads are passed over, so that pairs span them."""

    def __init__(self, texts: Sequence[tuple[Parse, Graph]], words: list[list[str]]) -> None:
        self.firsts = list(accumulate(map(len, words), initial=0))
        is_read = np.fromiter(map(bool, chain.from_iterable(words)), bool)
        self.rank = np.concatenate([[0], np.cumsum(is_read)])
        quoted = np.zeros(len(is_read), dtype=np.uint32)
        for first, (_, graph) in zip(self.firsts, texts, strict=False):
            for quote in graph.quotes:
                quoted[first + quote.span[0] : first + quote.span[1]] = 1
        word, mask, frame, dep, head_tag = (
            np.fromiter(map(key_of, compress(chain.from_iterable(column), chain.from_iterable(words))), np.uint32)
            for column in zip(*(_columns(parse) for parse, _ in texts), strict=True)
        )

        def previous(keys: Keys) -> Keys:
            shifted = np.insert(keys, 0, 0)
            shifted[self.rank[self.firsts]] = key_of(".")
            return shifted[: len(keys)]

        self.features = {
            "word": word,  # left unmixed, so that the table of word vectors can look it up
            "masked": mix("masked", mask),
            "mention": mix("mention", word),
            "negated": mix("negated", word),
            "word pair": mix("word pair", previous(mask), mask),
            "frame pair": mix("frame pair", previous(frame), frame),
            "voice": mix("voice", frame, quoted[is_read]),
            "syntax": mix("syntax", frame, dep, head_tag),
        }

    def bags(self, plans: list[_Plan], vertex_type: str) -> list[Bag]:
        """For each plan, the bag of its vertices of this type."""
        parts = [(np.zeros(0, dtype=int), np.zeros(0, dtype=int))]
        for kind, names in _FEATURES[vertex_type].items():
            rows = [
                (number, vertex, self.firsts[plan.text] + start, self.firsts[plan.text] + end)
                for number, plan in enumerate(plans)
                for vertex, own in enumerate(plan.read.get(kind, ()))
                for start, end in own
            ]
            if rows:
                table = np.array(rows).T
                starts, ends = self.rank[table[2:]]
                lengths = ends - starts
                tokens = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
                numbers, vertices = np.repeat(table[:2], lengths, axis=1)
                parts += [(numbers << 32 | self.features[name][tokens], vertices) for name in names]
        both, vertices = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(both, kind="stable")
        both = both[order]
        keys, vertices, counts = both.astype(np.uint32), vertices[order].astype(np.int32), run_lengths(both)
        bounds = np.searchsorted(both, np.arange(len(plans) + 1) << 32).tolist()
        return [Bag(keys[start:end], vertices[start:end], counts[start:end]) for start, end in pairwise(bounds)]


def _columns(parse: Parse) -> tuple[list[str], ...]:
    """For each token: its word; that with names and numbers masked; its frame; its dependency; its head's tag."""
    masked = [
        f"<{ent}>" if tag == "CD" or (ent and (tag.startswith("NNP") or ent == "NORP")) else lower
        for lower, tag, ent in zip(parse.lower, parse.tags, parse.ents, strict=True)
    ]
    # Function words and the tags of the others: how a sentence is built, whatever it is about.
    frames = [m if m in STOP_WORDS or m[0] == "<" else t or m for m, t in zip(masked, parse.tags, strict=True)]
    return parse.lower, masked, frames, parse.deps, [parse.tags[head] for head in parse.heads]
