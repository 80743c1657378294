"""The state of coreference resolution: the chains so far, and where each mention stands in the text."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.graph import EntityKind
from spacy_satire.nrg.quotes.speech import Speech
from spacy_satire.nrg.roles.propositions import Proposition

from .lexicon import GIVEN_NAMES
from .mentions import Kind, Mention

LOOK_BACK = 40  # mentions; it keeps the cost of each decision constant
_PRONOUN_NAMES = {"m": "unnamed man", "f": "unnamed woman", None: "the author"}


@dataclass(eq=False)
class Chain:
    mentions: list[Mention] = field(default_factory=list)
    kind: EntityKind = "person"
    gender: str | None = None
    is_named: bool = False
    # Whether it is an entity. A name that may be a thing's becomes a person's when "he" or "she" refers to it, and an
    # organisation becomes an entity when it speaks.
    is_sure: bool = False
    is_relative: bool = False  # brought in as someone's son, wife or the like
    members: list[Chain] = field(default_factory=list)  # of those who speak together
    nouns: set[str] = field(default_factory=set)  # its titles and descriptions

    def add(self, mention: Mention) -> None:
        self.mentions.append(mention)
        self._learn_from(mention)

    def remove(self, mention: Mention) -> None:
        self.mentions.remove(mention)
        if len(self.mentions) < LOOK_BACK:  # else the rest say all that it did
            self.gender, self.is_sure, self.nouns = None, False, set()
            for other in self.mentions:
                self._learn_from(other)

    def _learn_from(self, mention: Mention) -> None:
        self.gender = self.gender or mention.gender
        self.is_named |= mention.kind is Kind.NAME
        self.is_sure |= mention.is_sure
        self.nouns.update(mention.nouns)
        if mention.plural and self.kind == "person":
            self.kind = "group"

    def admits(self, mention: Mention) -> bool:
        clash = self.gender and mention.gender and self.gender != mention.gender
        return not clash and self.kind == ("group" if mention.plural else "person")

    def name(self, parse: Parse) -> str:
        """The fullest name, else the first description."""
        if self.members:
            *others, last = (member.name(parse) for member in self.members)
            return f"{', '.join(others)} and {last}"
        if names := [mention for mention in self.mentions if mention.kind is Kind.NAME]:
            bare = {name.spelling.words[0] for name in names if len(name.spelling.words) == 1}
            fullest = max(names, key=lambda name: _fullness(parse, name, bare if self.kind == "person" else set()))
            span = fullest.name[0], fullest.span[1]
        elif nouns := [mention for mention in self.mentions if mention.kind is Kind.NOUN]:
            span = min(noun.span for noun in nouns)
        else:
            return _PRONOUN_NAMES[self.gender]
        return " ".join(parse.text[slice(*parse.offsets.chars(*span))].split())


def _fullness(parse: Parse, name: Mention, bare: set[str]) -> tuple[int, ...]:
    """A form that ends in the surname, which is one of the `bare` names, has taken in no word after it."""
    words, is_in_capitals = name.spelling.words, parse.words[name.name[-1]].isupper()
    is_clear = not (name.in_headline or is_in_capitals)
    return len(words) > 1, is_clear, words[-1] in bare, words[0] in GIVEN_NAMES, min(len(words), 3), -name.head


class Discourse:
    def __init__(
        self, parse: Parse, mentions: list[Mention], propositions: dict[int, Proposition], speech: list[Speech]
    ) -> None:
        self.parse = parse
        self.mentions = mentions
        self.propositions = propositions
        self.by_head = {mention.head: mention for mention in mentions}
        self.chain_of: dict[int, Chain] = {}
        self.namesakes: dict[int, list[Chain]] = {}  # for a bare name that several people bear
        roots = parse.roots
        self.sentence = list(accumulate(i > 0 and roots[i] != roots[i - 1] for i in range(len(parse))))
        self.quote_at = {i: quote for quote in speech if quote.is_direct for i in range(*quote.span)}
        self.sources = {quote.source for quote in speech}
        self.quotes_from: dict[int | None, list[Speech]] = {}  # by source
        for quote in speech:
            if quote.is_direct:
                self.quotes_from.setdefault(quote.source, []).append(quote)
        self._quoted_names = [m for m in mentions if m.kind is Kind.NAME and m.head in self.quote_at]

    def named_in(self, quotes: list[Speech]) -> set[Chain]:
        """People do not speak of themselves by name, so none of these is the speaker."""
        found: set[Chain] = set()
        for quote in quotes[:LOOK_BACK]:
            first, last = (bisect_left(self._quoted_names, i, key=lambda mention: mention.head) for i in quote.span)
            names = (name for name in self._quoted_names[first:last] if not self._is_own_name(name))
            found.update(self.chain_of[name.head] for name in names)
        return found

    def _is_own_name(self, name: Mention) -> bool:
        """ "I, Ann Lee", "I'm Ann Lee", "my name is Ann Lee", or in an editor's brackets."""
        before = self.parse.lower[max(0, name.span[0] - 2) : name.span[0]]
        return before[-1:] in (["'m"], ["am"], ["["]) or before in (["i", ","], ["name", "is"])

    def link(self, mention: Mention, chain: Chain) -> None:
        """It leaves any chain that it was in."""
        if (earlier := self.chain_of.get(mention.head)) is not None:
            earlier.remove(self.by_head[mention.head])
        chain.add(mention)
        self.chain_of[mention.head] = chain
        self.by_head[mention.head] = mention

    def entities(self) -> list[Chain]:
        """In the order of their first mention."""
        chains = list(dict.fromkeys(self.chain_of[head] for head in sorted(self.chain_of)))
        for chain in chains:
            chain.mentions.sort(key=lambda mention: mention.head)
        return [chain for chain in chains if chain.is_sure]
