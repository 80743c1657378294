"""Graph -> outline: an instance's vertices and edges, and the spans of the text that give each vertex its features."""

from itertools import compress
from typing import NamedTuple

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import Graph, QuoteVertex

from .instance import Edges, make_edges

CONTEXT = 8  # tokens on either side of a mention
_MAX_ARGUMENT_WORDS = 12  # a longer argument is a clause, whose own verb speaks for it


class Outline(NamedTuple):
    """An instance, less its features."""

    text: int  # its number in the batch
    spans: dict[str, list[Range]]  # by vertex type, the span that stands for each vertex
    edges: dict[str, Edges]
    sources: dict[str, list[list[Range]]]  # by kind of span, those that give each vertex its features


def outline_article(text: int, parse: Parse, graph: Graph, words: list[str]) -> Outline:
    """`words` has "" for each token that no feature reads."""
    numbers: dict[int | None, int] = {}  # an entity's place among those that are read
    mentions: list[list[Range]] = []
    for i, entity in enumerate(graph.entities):
        is_people = entity.kind != "organisation" and not entity.members  # as in the paper, and each counted once
        if is_people and (readable := [span for span in entity.mentions if words[span[1] - 1]]):
            numbers[i] = len(mentions)
            mentions.append(readable)
    predicates = [p for p in graph.predicates if words[p.token] and any(a.entity in numbers for a in p.arguments)]
    quotes = [quote for quote in graph.quotes if any(words[slice(*quote.span)])]
    verbs = [(p.token, p.token + 1) for p in predicates]
    roles = [
        (numbers[a.entity], i, a.role if a.role in ("A0", "A1") else "other", a.span)
        for i, p in enumerate(predicates)
        for a in p.arguments
        if a.entity in numbers
    ]
    speakers = [
        (numbers[q.speaker], i, "speaker", q.source) for i, q in enumerate(quotes) if q.source and q.speaker in numbers
    ]
    spans, sources = _without_actions(parse, mentions, quotes, find_sentences(parse, words))
    sources["verbs"] = [[verb] for verb in verbs]
    sources["negated"] = [[verb] * p.negated for p, verb in zip(predicates, verbs, strict=True)]
    sources["modifiers"] = [
        [a.span for a in p.arguments if a.entity is None and a.span[1] - a.span[0] <= _MAX_ARGUMENT_WORDS]
        for p in predicates
    ]
    edges = {"action": make_edges(roles), "quote": make_edges(speakers)}
    return Outline(text, spans | {"action": verbs}, edges, sources)


def outline_quotes(text: int, parse: Parse, graph: Graph) -> list[Outline]:
    """Each quote that has a speaker, alone with that speaker.

    The speaker is the mention that speaks and the fullest one, so a long transcript costs no more for each quote.
    """
    fullest = [_longest(entity.mentions) for entity in graph.entities]
    outlines = []
    for quote in graph.quotes:
        if quote.speaker is not None:
            source = quote.source or fullest[quote.speaker]
            spans, sources = _without_actions(parse, [sorted({fullest[quote.speaker], source})], [quote], [quote.span])
            edges = {"action": make_edges([]), "quote": make_edges([(0, 0, "speaker", source)])}
            outlines.append(Outline(text, spans | {"action": []}, edges, sources))
    return outlines


def _without_actions(
    parse: Parse, mentions: list[list[Range]], quotes: list[QuoteVertex], sentences: list[Range]
) -> tuple[dict[str, list[Range]], dict[str, list[list[Range]]]]:
    """The spans that stand for the vertices, and those that give them features."""

    def context(start: int, end: int) -> Range:
        return max(0, start - CONTEXT), min(len(parse), end + CONTEXT)

    spans = {"entity": list(map(_longest, mentions)), "quote": [q.span for q in quotes], "sentence": sentences}
    return spans, {
        "mentions": mentions,
        "contexts": [[context(*mention) for mention in of_entity] for of_entity in mentions],
        "quotes": [[quote.span] for quote in quotes],
        "cues": [[] if quote.cue is None else [(quote.cue, quote.cue + 1)] for quote in quotes],
        "sentences": [[sentence] for sentence in sentences],
    }


def _longest(spans: list[Range]) -> Range:
    return max(spans, key=lambda span: span[1] - span[0])


def find_sentences(parse: Parse, words: list[str]) -> list[Range]:
    """The sentences that hold a word, less the boilerplate and white space at their ends."""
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
