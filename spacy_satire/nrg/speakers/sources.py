"""What the words that attribute a quote say about its speaker."""

from typing import Literal, NamedTuple

from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.people.chains import Chain, Discourse
from spacy_satire.nrg.people.mentions import Kind, Mention

SourceKind = Literal[
    "name",
    "shared name",
    "he",
    "they",
    "it",
    "I",
    "description",
    "stranger",
    "group",
    "body",
    "document",
    "display",
    "thing",
    "none",
]
_BODIES_BY_PRONOUN = ("it", "its")


class Source(NamedTuple):
    """A "description" is definite ("the senator") and a "stranger" is not ("an aide"). A "body" is "the company"."""

    kind: SourceKind
    head: int | None = None
    mention: Mention | None = None
    chain: Chain | None = None  # by coreference alone


def read_source(discourse: Discourse, head: int | None) -> Source:
    if head is None:
        return Source("none")
    mention, chain = discourse.by_head.get(head), discourse.chain_of.get(head)
    if chain is not None and chain.kind == "person" and not chain.is_sure and _is_no_name(discourse, head):
        return Source("thing", head)
    return Source(_kind_of(discourse, head, mention), head, mention, chain)


def _is_no_name(discourse: Discourse, head: int) -> bool:
    """A place, or the "Q" of an interview, that nothing else in the text shows to be a person."""
    return discourse.parse.ents[head] in ("GPE", "LOC", "FAC") or len(discourse.parse.words[head]) == 1


def _kind_of(discourse: Discourse, head: int, mention: Mention | None) -> SourceKind:
    parse, word = discourse.parse, discourse.parse.lower[head]
    if mention is None and word in person_words.DISPLAY_NOUNS:
        return "display"
    if mention is None:
        return "it" if word in _BODIES_BY_PRONOUN else "document" if word in person_words.DOCUMENT_NOUNS else "thing"
    if mention.kind is Kind.NAME:
        return "shared name" if head in discourse.namesakes else "name"
    if mention.kind is Kind.PRONOUN:
        return "they" if mention.plural else "he" if mention.gender else "I"
    if word in person_words.ORGANISATION_NOUNS and not mention.is_sure:
        return "body"
    if mention.plural:
        return "group"
    is_indefinite = parse.lower[mention.span[0]] in person_words.INDEFINITE or parse.lower[mention.span[0]] == "one"
    return "stranger" if is_indefinite else "description"


def could_be(source: Source, chain: Chain, discourse: Discourse) -> bool:
    """Whether these words could mean this entity, or speak for it."""
    if chain is source.chain:
        return True
    if source.kind == "shared name":
        return chain in discourse.namesakes[source.head or 0]
    if source.kind in ("he", "description", "stranger") and source.mention is not None:
        nouns = source.mention.nouns
        if not person_words.NAMELESS_NOUNS.isdisjoint(nouns):  # "the insider" is never the star whom the text is about
            is_alike = not chain.nouns.isdisjoint(nouns if chain.is_named else person_words.NAMELESS_NOUNS)
            return is_alike and source.kind == "description" and chain.admits(source.mention)
        return chain.admits(source.mention) and (chain.is_named or source.kind == "he")
    if source.kind in ("it", "body"):
        return chain.kind == "organisation"
    if source.kind in ("they", "group"):
        return chain.kind != "person"
    return source.kind in ("document", "thing", "none") and chain.is_named
