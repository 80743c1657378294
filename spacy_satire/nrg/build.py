"""Parse -> graph: joins mentions, roles, speech and coreference."""

from spacy.tokens import Doc

from spacy_satire.core.parse import Parse
from spacy_satire.core.record import read_record

from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex
from .people.chains import Chain
from .people.coreferee import CorefereeLinks, read_links
from .people.coreference import resolve
from .people.mentions import Kind, find_mentions
from .quotes.attribution import Attributor, Speech
from .quotes.indirect import find_indirect_speech
from .quotes.speakers import find_quotes
from .rankers import Rankers
from .record import GRAPH_KEY, is_built_from, read_graph
from .roles.propositions import find_propositions

_PRONOUN_NAMES = {"m": "unnamed man", "f": "unnamed woman", None: "the author"}


def build_graph(parse: Parse, rankers: Rankers, links: CorefereeLinks | None = None) -> Graph:
    mentions = find_mentions(parse)
    propositions = find_propositions(parse, rankers)
    attributor = Attributor(parse, propositions, mentions)
    speech = find_quotes(attributor, rankers)
    chains = resolve(parse, mentions, propositions, speech, rankers, links)

    entity_at = {mention.head: i for i, chain in enumerate(chains) for mention in chain.mentions}
    span_at = {mention.head: mention.span for mention in mentions}

    def quote(s: Speech) -> QuoteVertex:
        if s.source is None:
            return QuoteVertex(s.chars, s.span, s.cue, None, None)
        source = span_at.get(s.source) or parse.noun_phrase(s.source)
        return QuoteVertex(s.chars, s.span, s.cue, source, entity_at.get(s.source))

    entities = [EntityVertex(_name(parse, chain), [m.span for m in chain.mentions]) for chain in chains]
    predicates = [
        PredicateVertex(f.verb, f.negated, [ArgumentEdge(r.label, r.span, entity_at.get(r.head)) for r in f.roles])
        for f in propositions.values()
    ]
    quotes, indirect = [quote(s) for s in speech], [quote(s) for s in find_indirect_speech(attributor)]
    return Graph(entities, predicates, quotes, indirect, "own" if links is None else "coreferee")


def current_graph(doc: Doc, parse: Parse, rankers: Rankers) -> tuple[Graph, bool]:
    """The Doc's graph, and whether it had to be built, since the Doc had none or its parse has been edited."""
    record = read_record(doc, GRAPH_KEY, text=parse.text)
    if record is not None and is_built_from(record, parse):
        return read_graph(record, parse.offsets), False
    was_own = record is not None and record["coreference"] == "own"
    return build_graph(parse, rankers, read_links(parse.reparsed or doc, "own" if was_own else "auto")), True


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
