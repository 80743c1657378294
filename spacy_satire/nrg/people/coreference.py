"""Groups the mentions of one person or group, by sieves: names, appositions, nouns, then pronouns."""

import re
from collections import defaultdict
from itertools import pairwise

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.quotes.speech import Speech
from spacy_satire.nrg.rankers import Rankers
from spacy_satire.nrg.roles.propositions import Proposition

from . import lexicon as person_words
from .appositions import name_after
from .chains import LOOK_BACK, Chain, Discourse
from .coreferee import CorefereeLinks
from .mentions import Kind, Mention
from .names import Name, are_one_person
from .pronouns import find_antecedent

_BEFORE_GIVEN_NAMES = person_words.KIN_NOUNS | {"sir", "dame", "friend"}
_LEAD = 12  # tokens of a headline, which gives a surname before the full name
# Between a name and its other form
_ALIAS = re.compile(
    r"[\s,(]+(?:who\s(?:is\s|was\s)?)?(?:(?:also|better|best|widely)\s)?"
    r"(?:known\s(?:to\s\w+(?:\s\w+)?\s|\w+ly\s)?as|goes\sby|went\sby|nicknamed|a\.?k\.?a\.?|alias|whose\sreal\sname\sis)"
    r"(?:\sthe\s(?:\w+\s)?(?:nick)?name(?:\sof)?)?[\s\"“'‘]+"
)


def resolve(
    parse: Parse,
    mentions: list[Mention],
    propositions: dict[int, Proposition],
    speech: list[Speech],
    rankers: Rankers,
    links: CorefereeLinks | None,
) -> Discourse:
    """Every mention gets its chain, but for "I", which waits for the speakers, and a "they" that refers to no group.

    Given coreferee's links, they decide for nouns and third-person pronouns. Names, appositions and "I" stay
    with our sieves, because coreferee skips the first person and links names only nearby.
    """
    resolver = _Resolver(parse, mentions, propositions, speech, rankers, links)
    resolver.run()
    return resolver


def is_first_person(parse: Parse, mention: Mention) -> bool:
    return mention.kind is Kind.PRONOUN and person_words.PRONOUNS.get(parse.lower[mention.head]) == "speaker"


class _Resolver(Discourse):
    def __init__(
        self,
        parse: Parse,
        mentions: list[Mention],
        propositions: dict[int, Proposition],
        speech: list[Speech],
        rankers: Rankers,
        links: CorefereeLinks | None,
    ) -> None:
        super().__init__(parse, mentions, propositions, speech)
        self.rankers = rankers
        self.links = links
        self.by_noun: dict[tuple[str, bool], list[Mention]] = defaultdict(list)
        self.names = [mention for mention in mentions if mention.kind is Kind.NAME]
        self.name_starting_at = {mention.span[0]: mention for mention in self.names}

    def run(self) -> None:
        self._link_names()
        for position, mention in enumerate(self.mentions):
            if mention.kind is not Kind.NAME and not is_first_person(self.parse, mention):
                chain = self._antecedent(position, mention)
                if chain or not (mention.kind is Kind.PRONOUN and mention.plural):
                    self.link(mention, chain or Chain())
            for noun in mention.nouns:
                self.by_noun[noun, mention.plural].append(mention)

    def _antecedent(self, position: int, mention: Mention) -> Chain | None:
        if mention.kind is Kind.NOUN and (chain := self._described(mention)):
            return chain
        if self.links is not None:
            return next(filter(None, map(self.chain_of.get, self.links.get(mention.head, ()))), None)
        if mention.kind is Kind.NOUN:
            return self._same_noun(position, mention)
        return find_antecedent(self, position, self.rankers)

    def _link_names(self) -> None:
        """Full names go first, since a headline uses the surname before the body gives the name."""
        by_word: dict[str, list[Chain]] = defaultdict(list)
        aliases = {alias: name for name, alias in pairwise(self.names) if self._is_alias(name, alias)}
        bare = [m for m in self.names if len(m.spelling.words) == 1 and m not in aliases]
        full = [m for m in self.names if len(m.spelling.words) > 1 and m not in aliases]
        for mention in [*sorted(full, key=lambda m: (m.in_headline, -len(m.spelling.words))), *aliases, *bare]:
            words = mention.spelling.words
            chain = self.chain_of.get(aliases[mention].head) if mention in aliases else None
            chain = chain or self._bearer(mention, by_word[words[-1]][-LOOK_BACK:]) or Chain()
            if not chain.mentions and len(words) > 1:
                chain.is_relative = not person_words.KIN_NOUNS.isdisjoint(self._words_beside(mention))
            if not chain.mentions or mention in aliases:
                for word in set(words):
                    by_word[word].append(chain)
            self.link(mention, chain)

    def _words_beside(self, name: Mention) -> list[str]:
        """Those that may describe it: "his son, Tom Lee" or "Tom Lee, his son"."""
        lower, end = self.parse.lower, name.span[1]
        after = lower[end : end + 5] if lower[end : end + 1] == [","] else []
        return [*lower[max(0, name.name[0] - 2) : name.name[0]], *after]

    def _is_alias(self, name: Mention, other: Mention) -> bool:
        offsets = self.parse.offsets
        between = offsets.ends[name.span[1] - 1], offsets.starts[other.name[0]]
        return name.is_sure and _ALIAS.fullmatch(self.parse.text, *between) is not None

    def _bearer(self, mention: Mention, bearers: list[Chain]) -> Chain | None:
        """A bare surname is the one who is named most, or first. A relative gets a given name or a title."""
        name = mention.spelling
        if len(name.words) > 1:
            fitting = [chain for chain in bearers if _has_name(chain, name)]
            return max(fitting, key=lambda chain: chain.mentions[0].spelling == name, default=None)
        fitting = [c for c in bearers if c.admits(mention) or c.mentions[0].spelling.words[-1] == name.words[0]]
        fitting = [c for c in fitting if not name.suffix or c.mentions[0].spelling.suffix == name.suffix]
        fitting = [c for c in fitting if not (mention.nouns and not c.admits(mention))]  # "Mrs. Lee"
        if mention.nouns and _BEFORE_GIVEN_NAMES.isdisjoint(mention.nouns):  # "Pope Francis" is not Francis Lee
            fitting = [c for c in fitting if not _is_given_name(name.words[0], c) or c.nouns & set(mention.nouns)]
        if mention.head > _LEAD and not mention.in_headline:  # the Lee whom the text is about, before his son comes in
            fitting = [
                c
                for c in fitting
                if not c.is_relative or c.mentions[0].head < mention.head or _is_given_name(name.words[0], c)
            ]
        if len(fitting) > 1:
            self.namesakes[mention.head] = fitting
        return max(fitting, key=lambda chain: _likeliness(mention, chain), default=None)

    def _described(self, mention: Mention) -> Chain | None:
        """The chain of the other half of "Lee, the mayor", "the mayor, Lee" or "Lee is the mayor"."""
        parse, head = self.parse, mention.head
        others = [c for c in parse.children[head] if parse.deps[c] == "appos"]
        if parse.deps[head] == "appos":
            others.insert(0, parse.heads[head])
        elif parse.deps[head] == "attr" and parse.child(parse.heads[head], ("neg",)) is None:
            others.extend(c for c in parse.children[parse.heads[head]] if parse.deps[c] == "nsubj")
        if not mention.plural and (name := name_after(parse, head, self.name_starting_at)):
            others.append(name.head)
        for other in others:
            chain = self.chain_of.get(other)
            if chain and chain.is_sure and chain.admits(mention):
                return chain
        return None

    def _same_noun(self, position: int, mention: Mention) -> Chain | None:
        parse = self.parse
        determiner = parse.lower[mention.span[0]]
        if determiner in person_words.INDEFINITE or parse.child(mention.head, ("nummod",)) is not None:
            return None
        modifiers = self._modifiers(mention)
        for earlier in reversed(self.by_noun[mention.nouns[0], mention.plural][-LOOK_BACK:]):
            chain = self.chain_of[earlier.head]
            same_owner = self._owner(mention) in (None, self._owner(earlier))
            if chain.admits(mention) and same_owner and modifiers <= self._modifiers(earlier):
                return chain
        if mention.nouns == ["year-old"]:
            return find_antecedent(self, position, self.rankers)
        return None

    def _modifiers(self, mention: Mention) -> set[str]:
        parse = self.parse
        start, end = max(mention.span[0], mention.head - 8), mention.head
        before = {parse.lower[i] for i in range(start, end) if parse.deps[i] in ("amod", "compound")}
        link = parse.child(mention.head, ("prep",))
        noun = None if link is None or parse.lower[link] != "of" else parse.child(link, ("pobj",))
        return before if noun is None else before | {parse.lower[noun]}

    def _owner(self, mention: Mention) -> Chain | str | None:
        owner = self.parse.child(mention.head, ("poss",))
        return None if owner is None else self.chain_of.get(owner) or self.parse.lower[owner]


def _has_name(chain: Chain, name: Name) -> bool:
    return any(are_one_person(m.spelling, name) for m in chain.mentions[:LOOK_BACK] if len(m.spelling.words) > 1)


def _is_given_name(word: str, chain: Chain) -> bool:
    first, *others = chain.mentions[0].spelling.words
    return bool(others) and word == first and word in person_words.GIVEN_NAMES


def _likeliness(bare_name: Mention, chain: Chain) -> tuple[int, ...]:
    name = chain.mentions[0].spelling
    is_surname = name.words[-1] == bare_name.spelling.words[0]
    has_gender = chain.gender is not None and chain.gender == bare_name.gender and bool(bare_name.nouns)
    return (
        chain.is_sure,
        is_surname,
        has_gender,
        not chain.is_relative,
        name.suffix == bare_name.spelling.suffix,
        len(chain.mentions),
    )
