"""Groups the mentions of one person or group, by sieves: names, appositions, nouns, then pronouns."""

from collections import defaultdict

from spacy_satire.core.parse import Parse
from spacy_satire.nrg.quotes.attribution import Speech
from spacy_satire.nrg.rankers import Rankers
from spacy_satire.nrg.roles.propositions import Proposition

from . import lexicon as person_words
from .chains import LOOK_BACK, Chain, Discourse
from .coreferee import CorefereeLinks
from .mentions import Kind, Mention
from .pronouns import find_antecedent

_INDEFINITE = frozenset("a an another some any no other every each many several".split())


def resolve(
    parse: Parse,
    mentions: list[Mention],
    propositions: dict[int, Proposition],
    speech: list[Speech],
    rankers: Rankers,
    links: CorefereeLinks | None,
) -> list[Chain]:
    """The chains, in the order of their first mention. A "they" that refers to no group is left out.

    Given coreferee's links, they decide for nouns and third-person pronouns. Names, appositions and "I" stay
    with our sieves, because coreferee skips the first person and links names only nearby.
    """
    return _Resolver(parse, mentions, propositions, speech, rankers, links).run()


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

    def run(self) -> list[Chain]:
        self._link_names()
        first_person = []
        for position, mention in enumerate(self.mentions):
            if mention.kind is Kind.PRONOUN and person_words.PRONOUNS[self.parse.lower[mention.head]] == "speaker":
                first_person.append(mention)
            elif mention.kind is not Kind.NAME:
                chain = self._antecedent(position, mention)
                if chain or not (mention.kind is Kind.PRONOUN and mention.plural):
                    self._link(mention, chain or Chain())
            for noun in mention.nouns:
                self.by_noun[noun, mention.plural].append(mention)
        self._link_first_person(first_person)
        chains = list(dict.fromkeys(self.chain_of[head] for head in sorted(self.chain_of)))
        for chain in chains:
            chain.mentions.sort(key=lambda mention: mention.head)
        return [chain for chain in chains if chain.is_sure]

    def _link(self, mention: Mention, chain: Chain) -> None:
        chain.add(mention)
        self.chain_of[mention.head] = chain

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
        by_surname: dict[str, list[Chain]] = defaultdict(list)
        by_either: dict[str, list[Chain]] = defaultdict(list)
        names = [mention for mention in self.mentions if mention.kind is Kind.NAME]
        for mention in sorted(names, key=lambda mention: len(mention.name) == 1):
            given, surname = self.parse.lower[mention.name[0]], self.parse.lower[mention.name[-1]]
            if len(mention.name) > 1:
                namesakes = by_surname[surname][-LOOK_BACK:]
                chain = next((c for c in namesakes if _same_given_name(c.given or "", given)), None)
            else:
                chain = _usual_bearer(mention, by_either[surname][-LOOK_BACK:])
            if chain is None:
                chain = Chain(given=given)
                by_surname[surname].append(chain)
                for key in {given, surname}:
                    by_either[key].append(chain)
            self._link(mention, chain)

    def _described(self, mention: Mention) -> Chain | None:
        """The chain of the other half of "Lee, the mayor", "the mayor, Lee" or "Lee is the mayor"."""
        parse, head = self.parse, mention.head
        others = [c for c in parse.children[head] if parse.deps[c] == "appos"]
        if parse.deps[head] == "appos":
            others.insert(0, parse.heads[head])
        elif parse.deps[head] == "attr" and parse.child(parse.heads[head], ("neg",)) is None:
            others.extend(c for c in parse.children[parse.heads[head]] if parse.deps[c] == "nsubj")
        for other in others:
            chain = self.chain_of.get(other)
            if chain and chain.is_sure and chain.admits(mention):
                return chain
        return None

    def _same_noun(self, position: int, mention: Mention) -> Chain | None:
        parse = self.parse
        determiner = parse.lower[mention.span[0]]
        if determiner in _INDEFINITE or parse.child(mention.head, ("nummod",)) is not None:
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

    def _link_first_person(self, pronouns: list[Mention]) -> None:
        """A quoted "I" is the quote's speaker, and any other is the author."""
        author = Chain()
        for pronoun in pronouns:
            if pronoun.head not in self.quote_at:
                self._link(pronoun, author)
        for pronoun in pronouns:
            quote = self.quote_at.get(pronoun.head)
            speaker = self.chain_of.get(quote.source) if quote and quote.source is not None else None
            if speaker and not speaker.mentions[0].plural:
                self._link(pronoun, speaker)


def _usual_bearer(mention: Mention, namesakes: list[Chain]) -> Chain | None:
    """A bare surname is the one who is named most, or first. A relative gets a given name or a title."""
    candidates = [chain for chain in namesakes if chain.admits(mention)]
    return max(candidates, key=lambda c: (bool(c.gender) and c.gender == mention.gender, len(c.mentions)), default=None)


def _same_given_name(a: str, b: str) -> bool:
    a, b = (name.rstrip(".") for name in (a, b))
    full_a, full_b = person_words.NICKNAMES.get(a, a), person_words.NICKNAMES.get(b, b)
    if person_words.GIVEN_NAMES.get(a, "") + person_words.GIVEN_NAMES.get(b, "") in ("mf", "fm"):  # Paul, Paula
        return False
    return full_a.startswith(full_b) or full_b.startswith(full_a)
