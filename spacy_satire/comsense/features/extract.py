"""Parse and graph -> instance: gives each vertex the features of its spans.

Texts are hashed together, since NumPy's cost for each call would be most of the time on a headline.
"""

from collections.abc import Sequence
from itertools import chain, islice, pairwise

import numpy as np

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import Graph

from .instance import Bag, Instance, run_lengths
from .tokens import TokenFeatures, read_words
from .vertices import Outline, outline_article, outline_quotes

# For each vertex type, the features of each kind of span that its vertices have
_FEATURES: dict[str, dict[str, tuple[str, ...]]] = {
    "entity": {"mentions": ("mention", "masked"), "contexts": ("word",)},
    "action": {"verbs": ("word",), "negated": ("negated",), "modifiers": ("word",)},
    "quote": {"quotes": ("word",), "cues": ("word",)},
    "sentence": {"sentences": ("word", "word pair", "delexicalised pair", "voice", "syntax")},
}


def extract(parses: Sequence[Parse], graphs: Sequence[Graph], *, with_quotes: bool) -> list[Instance]:
    """An instance for each text. `with_quotes` also makes one for each of its quotes that has a speaker."""
    words = list(map(read_words, parses))
    tokens = TokenFeatures(parses, graphs, words)
    numbers = range(len(parses))
    articles = list(map(outline_article, numbers, parses, graphs, words))
    quotes = list(map(outline_quotes, numbers, parses, graphs)) if with_quotes else []
    outlines = [*articles, *chain.from_iterable(quotes)]
    bags = {vertex_type: _bags(tokens, outlines, vertex_type) for vertex_type in _FEATURES}
    instances = [
        Instance(outline.spans, {name: bags[name][i] for name in bags}, outline.edges, words[outline.text])
        for i, outline in enumerate(outlines)
    ]
    if not with_quotes:
        return instances
    of_quotes = iter(instances[len(articles) :])
    return [instances[i]._replace(attributed_quotes=list(islice(of_quotes, len(quotes[i])))) for i in numbers]


def _bags(tokens: TokenFeatures, outlines: list[Outline], vertex_type: str) -> list[Bag]:
    """For each outline, the bag of its vertices of this type."""
    # An outline's number goes above each 32-bit key, so that one sort orders the keys of all the bags.
    numbered_keys, vertices = [np.zeros(0, dtype=int)], [np.zeros(0, dtype=int)]
    for kind, features in _FEATURES[vertex_type].items():
        outline_of, vertex_of, places = _occurrences(tokens, outlines, kind)
        numbered_keys += [outline_of << 32 | tokens.keys[feature][places] for feature in features]
        vertices += [vertex_of] * len(features)
    unsorted = np.concatenate(numbered_keys)
    order = np.argsort(unsorted, kind="stable")
    ordered = unsorted[order]
    whole = Bag(ordered.astype(np.uint32), np.concatenate(vertices)[order].astype(np.int32), run_lengths(ordered))
    bounds = np.searchsorted(ordered, np.arange(len(outlines) + 1) << 32).tolist()
    return [Bag(whole.keys[a:b], whole.vertices[a:b], whole.counts[a:b]) for a, b in pairwise(bounds)]


def _occurrences(tokens: TokenFeatures, outlines: list[Outline], kind: str) -> tuple[np.ndarray, ...]:
    """For each word of each span of this kind: its outline, its vertex, and its place among the words that are read."""
    rows = [
        (number, vertex, tokens.first_tokens[outline.text] + start, tokens.first_tokens[outline.text] + end)
        for number, outline in enumerate(outlines)
        for vertex, spans in enumerate(outline.sources.get(kind, ()))
        for start, end in spans
    ]
    table = np.array(rows, dtype=int).reshape(-1, 4).T
    starts, ends = tokens.read_before[table[2:]]
    lengths = ends - starts
    places = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return *np.repeat(table[:2], lengths, axis=1), places
