"""Parse -> graph: joins mentions, roles, speech and coreference."""

from .coreference import Chain, resolve
from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex
from .mentions import Kind, find_mentions
from .parse import Parse, Range
from .roles import find_frames
from .speech import find_speech

_PRONOUN_NAMES = {"m": "unnamed man", "f": "unnamed woman", None: "the author"}


def build_graph(parse: Parse) -> Graph:
    mentions = find_mentions(parse)
    frames = find_frames(parse)
    speech = find_speech(parse, frames, mentions)
    chains = resolve(parse, mentions, speech)

    entity_at = {mention.head: i for i, chain in enumerate(chains) for mention in chain.mentions}
    span_at = {mention.head: mention.span for mention in mentions}

    def source_span(head: int | None) -> Range | None:
        return None if head is None else span_at.get(head) or parse.noun_phrase(head)

    entities = [EntityVertex(_name(parse, chain), [m.span for m in chain.mentions]) for chain in chains]
    predicates = [
        PredicateVertex(
            f.verb, f.negated, [ArgumentEdge(r.label, r.span, entity_at.get(r.head)) for r in f.roles]
        )
        for f in frames.values()
    ]
    quotes = [
        QuoteVertex(
            s.chars,
            s.span,
            s.cue,
            source_span(s.source),
            None if s.source is None else entity_at.get(s.source),
        )
        for s in speech
    ]
    return Graph(entities, predicates, quotes)


def _name(parse: Parse, chain: Chain) -> str:
    """The fullest name, else the first description."""
    names = [mention for mention in chain.mentions if mention.kind is Kind.NAME]
    if names:
        fullest = max(names, key=lambda m: (min(len(m.name), 3), not parse.words[m.name[-1]].isupper()))
        span = fullest.name[0], fullest.span[1]
    elif nouns := [mention for mention in chain.mentions if mention.kind is Kind.NOUN]:
        span = nouns[0].span
    else:
        return _PRONOUN_NAMES[chain.gender]
    return " ".join(parse.text[slice(*parse.offsets.chars(*span))].split())
