"""The state of coreference resolution: the chains so far, and where each mention stands in the text."""

from dataclasses import dataclass, field
from itertools import accumulate

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.quotes.attribution import Speech
from spacy_satire.nrg.roles.propositions import Proposition

from .mentions import Kind, Mention

LOOK_BACK = 40  # mentions; it keeps the cost of each decision constant


@dataclass(eq=False)
class Chain:
    mentions: list[Mention] = field(default_factory=list)
    gender: str | None = None
    given: str | None = None
    is_named: bool = False
    is_sure: bool = False  # a name that may be a thing's becomes a person's when "he" or "she" refers to it

    def add(self, mention: Mention) -> None:
        self.mentions.append(mention)
        self.gender = self.gender or mention.gender
        self.is_named |= mention.kind is Kind.NAME
        self.is_sure |= mention.is_sure

    def admits(self, mention: Mention) -> bool:
        clash = self.gender and mention.gender and self.gender != mention.gender
        return not clash and self.mentions[0].plural == mention.plural


class Discourse:
    def __init__(
        self, parse: Parse, mentions: list[Mention], propositions: dict[int, Proposition], speech: list[Speech]
    ) -> None:
        self.parse = parse
        self.mentions = mentions
        self.propositions = propositions
        self.by_head = {mention.head: mention for mention in mentions}
        self.chain_of: dict[int, Chain] = {}
        roots = parse.roots
        self.sentence = list(accumulate(i > 0 and roots[i] != roots[i - 1] for i in range(len(parse))))
        self.quote_at = {i: quote for quote in speech for i in range(*quote.span)}
        self.sources = {quote.source for quote in speech}
