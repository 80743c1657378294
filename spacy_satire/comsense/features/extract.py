"""Parse and graph -> instance: gives each vertex the features of its spans.

Texts are hashed together, since NumPy's cost for each call would be most of the time on a headline.
"""

from collections.abc import Sequence
from itertools import chain, compress, islice, pairwise
from typing import NamedTuple

import numpy as np

from spacy_satire.core.parse import Parse
from spacy_satire.core.ranges import expand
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


class Analysis(NamedTuple):
    """One text, as the classifier is given it."""

    parse: Parse
    graph: Graph


def extract_articles(texts: Sequence[Analysis], *, with_words: bool = False) -> list[Instance]:
    """`with_words` notes which words each feature came from."""
    words = [read_words(text.parse) for text in texts]
    outlines = [outline_article(i, *text, words[i]) for i, text in enumerate(texts)]
    return _instances(texts, words, outlines, with_words)


def extract_quotes(texts: Sequence[Analysis]) -> list[list[Instance]]:
    """For each text, an instance for each quote that has a speaker."""
    has_quotes = [any(quote.speaker is not None for quote in text.graph.quotes) for text in texts]
    quoting = list(compress(texts, has_quotes))
    by_text = [outline_quotes(i, *text) for i, text in enumerate(quoting)]
    words = [read_words(text.parse) for text in quoting]
    instances = iter(_instances(quoting, words, list(chain.from_iterable(by_text)), with_words=False))
    counts = map(len, by_text)
    return [list(islice(instances, next(counts))) if has_any else [] for has_any in has_quotes]


def _instances(
    texts: Sequence[Analysis], words: list[list[str]], outlines: list[Outline], with_words: bool
) -> list[Instance]:
    if not outlines:
        return []
    tokens = TokenFeatures([text.parse for text in texts], [text.graph for text in texts], words)
    bags = {vertex_type: _bags(tokens, outlines, vertex_type, with_words) for vertex_type in _FEATURES}
    return [
        Instance(outline.spans, {name: bags[name][i] for name in bags}, outline.edges, words[outline.text])
        for i, outline in enumerate(outlines)
    ]


def _bags(tokens: TokenFeatures, outlines: list[Outline], vertex_type: str, with_words: bool) -> list[Bag]:
    """For each outline, the bag of its vertices of this type."""
    numbered_keys, vertices, words = [], [], []
    for kind, features in _FEATURES[vertex_type].items():
        found = _occurrences(tokens, outlines, kind)
        for feature in features:
            # An outline's number goes above each 32-bit key, so that one sort orders the keys of all the bags.
            numbered_keys.append(found.outlines << 32 | tokens.keys[feature][found.places])
            vertices.append(found.vertices)
            if with_words:
                first = found.places - (feature.endswith("pair") & ~found.opens_span)
                words.append(tokens.read_tokens[np.stack([first, found.places], axis=1)] - found.first_tokens[:, None])
    unsorted = np.concatenate(numbered_keys)
    order = np.argsort(unsorted, kind="stable")
    ordered = unsorted[order]
    columns: list[np.ndarray] = [
        ordered.astype(np.uint32),
        np.concatenate(vertices)[order].astype(np.int32),
        run_lengths(ordered),
    ]
    if with_words:
        columns.append(np.concatenate(words)[order].astype(np.int32))
    bounds = np.searchsorted(ordered, np.arange(len(outlines) + 1) << 32).tolist()
    return [Bag(*(column[start:end] for column in columns)) for start, end in pairwise(bounds)]


class _Occurrences(NamedTuple):
    """An entry for each word of each span of one kind."""

    outlines: np.ndarray
    vertices: np.ndarray
    first_tokens: np.ndarray  # of its text
    places: np.ndarray  # among the words that are read
    opens_span: np.ndarray


def _occurrences(tokens: TokenFeatures, outlines: list[Outline], kind: str) -> _Occurrences:
    rows = [
        (number, vertex, tokens.first_tokens[outline.text], start, end)
        for number, outline in enumerate(outlines)
        for vertex, spans in enumerate(outline.sources.get(kind, ()))
        for start, end in spans
    ]
    table = np.array(rows, dtype=int).reshape(-1, 5).T
    starts, ends = tokens.read_before[table[3:] + table[2]]
    span_of, places = expand(starts, ends)
    return _Occurrences(table[0, span_of], table[1, span_of], table[2, span_of], places, places == starts[span_of])
