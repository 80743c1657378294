"""Parse -> graph: joins mentions, roles, speech and coreference."""

from spacy.tokens import Doc

from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.core.record import Record, read_record

from .graph import ArgumentEdge, EntityVertex, Graph, PredicateVertex, QuoteVertex
from .people.chains import Chain, Discourse
from .people.coreferee import CorefereeLinks, read_links
from .people.coreference import is_first_person, resolve
from .people.find import find_mentions
from .people.organisations import add_organisations
from .quotes.cues import relative_subject
from .quotes.find import find_speech, only_ends_a_tag, tags_of
from .quotes.unmarked import find_turns
from .rankers import Rankers
from .record import GRAPH_KEY, is_built_from, read_entities, read_graph, write_graph
from .roles.propositions import find_propositions
from .speakers.choose import Spoken, choose_speakers

SPEAKER_KEY = "speaker"  # in a Doc's user_data: the name of whoever says "I" outside quotes


def build_graph(
    parse: Parse, rankers: Rankers, links: CorefereeLinks | None = None, author: str | None = None
) -> Graph:
    turns = find_turns(parse)
    mentions = find_mentions(parse, [turn.label for turn in turns])
    propositions = find_propositions(parse, rankers)
    speech, quoted = find_speech(parse, propositions, mentions, turns, rankers)
    discourse = resolve(parse, mentions, propositions, speech, rankers, links)
    add_organisations(discourse, {a.source for one in speech for a, _ in one.attributions if a.source is not None})
    spoken = choose_speakers(discourse, speech, quoted, rankers, trusts_chains=links is not None)
    tags = tags_of(speech)  # left out only now, since the ranker of speakers was trained with them
    spoken = [one for one in spoken if not only_ends_a_tag(parse, one.speech, tags)]

    chains = discourse.entities()
    numbers = {chain: number for number, chain in enumerate(chains)}
    entity_at = {mention.head: numbers[chain] for chain in chains for mention in chain.mentions}
    entities = [_entity(parse, chain, numbers, author) for chain in chains]
    predicates = [
        PredicateVertex(f.verb, f.negated, [ArgumentEdge(r.label, r.span, entity_at.get(r.head)) for r in f.roles])
        for f in propositions.values()
    ]

    def quote(one: Spoken) -> QuoteVertex:
        speaker = None if one.speaker is None else numbers.get(one.speaker)
        return QuoteVertex(one.speech.chars, one.speech.span, one.attribution.cue, _source(discourse, one), speaker)

    quotes, indirect = ([quote(one) for one in spoken if one.speech.is_direct == wanted] for wanted in (True, False))
    return Graph(entities, predicates, quotes, indirect, "own" if links is None else "coreferee")


def _entity(parse: Parse, chain: Chain, numbers: dict[Chain, int], author: str | None) -> EntityVertex:
    spans = [mention.span for mention in chain.mentions]
    if author and not chain.is_named and all(is_first_person(parse, mention) for mention in chain.mentions):
        return EntityVertex(author, spans, "person", True, [])
    members = [numbers[member] for member in chain.members if member in numbers]
    return EntityVertex(chain.name(parse), spans, chain.kind, chain.is_named, members)


def _source(discourse: Discourse, one: Spoken) -> Range | None:
    head = one.attribution.source
    if head is None:
        return None
    if one.speaker is not None and one.speaker.members and head in range(*one.speaker.mentions[0].span):
        return one.speaker.mentions[0].span
    if one.speaker is not None and (pronoun := relative_subject(discourse.parse, one.attribution)) is not None:
        return pronoun, pronoun + 1
    return discourse.by_head[head].span if head in discourse.by_head else discourse.parse.noun_phrase(head)


def author_of(doc: Doc) -> str | None:
    name = doc.user_data.get(SPEAKER_KEY)
    return " ".join(name.split()) or None if isinstance(name, str) else None


def current_entities(doc: Doc, parse: Parse, rankers: Rankers) -> list[EntityVertex]:
    """Those of the Doc's graph. One that has to be built is left on the Doc, since the speakers are its entities."""
    record = read_record(doc, GRAPH_KEY, text=parse.text)
    if record is not None and is_built_from(record, parse):
        return read_entities(record, parse.offsets)
    graph = _build_again(doc, parse, rankers, record)
    write_graph(doc, parse, graph, None)
    return graph.entities


def current_graph(doc: Doc, parse: Parse, rankers: Rankers) -> tuple[Graph, bool]:
    """The Doc's graph, and whether it had to be built, since the Doc had none or its parse has been edited."""
    record = read_record(doc, GRAPH_KEY, text=parse.text)
    if record is not None and is_built_from(record, parse):
        return read_graph(record, parse.offsets), False
    return _build_again(doc, parse, rankers, record), True


def _build_again(doc: Doc, parse: Parse, rankers: Rankers, record: Record | None) -> Graph:
    was_own = record is not None and record["coreference"] == "own"
    links = read_links(parse.reparsed or doc, "own" if was_own else "auto")
    return build_graph(parse, rankers, links, author_of(doc))
