"""Groups the mentions of one person or group, by sieves: names, appositions, nouns, then pronouns."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from . import people
from .mentions import Kind, Mention
from .parse import Parse
from .speech import Speech


@dataclass(eq=False)
class Chain:
    mentions: list[Mention] = field(default_factory=list)
    gender: str | None = None
    given: str | None = None
    is_named: bool = False

    def add(self, mention: Mention) -> None:
        self.mentions.append(mention)
        self.gender = self.gender or mention.gender
        self.is_named |= mention.kind is Kind.NAME

    def admits(self, mention: Mention) -> bool:
        clash = self.gender and mention.gender and self.gender != mention.gender
        return not clash and self.mentions[0].plural == mention.plural


_LOOK_BACK = 40  # mentions; it keeps the cost of a pronoun constant
_SALIENCE = {"nsubj": 2.0, "nsubjpass": 1.7, "poss": 0.8, "dobj": 0.7, "dative": 0.7}
_INDEFINITE = frozenset("a an another some any no other every each many several".split())


def resolve(parse: Parse, mentions: list[Mention], speech: list[Speech]) -> list[Chain]:
    """The chains, in the order of their first mention. A "they" that refers to no group is left out."""
    return _Resolver(parse, mentions, speech).run()


class _Resolver:
    def __init__(self, parse: Parse, mentions: list[Mention], speech: list[Speech]) -> None:
        self.parse = parse
        self.mentions = mentions
        self.by_head = {mention.head: mention for mention in mentions}
        self.chain_of: dict[int, Chain] = {}
        self.by_name: dict[str, list[Chain]] = defaultdict(list)  # the latest mentioned comes last
        self.by_noun: dict[tuple[str, bool], list[Mention]] = defaultdict(list)
        roots = parse.roots
        self.sentence = list(accumulate(i > 0 and roots[i] != roots[i - 1] for i in range(len(parse))))
        self.quote_at = {i: quote for quote in speech for i in range(*quote.span)}

    def run(self) -> list[Chain]:
        self._link_full_names()
        first_person = []
        for position, mention in enumerate(self.mentions):
            if mention.kind is Kind.PRONOUN and people.PRONOUNS[self.parse.lower[mention.head]] == "speaker":
                first_person.append(mention)
                continue
            if mention.head not in self.chain_of:
                chain = self._antecedent(position, mention)
                if chain is None and mention.kind is Kind.PRONOUN and mention.plural:
                    continue
                self._link(mention, chain or Chain())
            self._remember(mention)
        self._link_first_person(first_person)
        chains = list(dict.fromkeys(self.chain_of[head] for head in sorted(self.chain_of)))
        for chain in chains:
            chain.mentions.sort(key=lambda mention: mention.head)
        return chains

    def _link(self, mention: Mention, chain: Chain) -> None:
        chain.add(mention)
        self.chain_of[mention.head] = chain

    def _remember(self, mention: Mention) -> None:
        for noun in mention.nouns:
            self.by_noun[noun, mention.plural].append(mention)
        for key in self._name_keys(mention):
            self.by_name[key].append(self.chain_of[mention.head])

    def _name_keys(self, mention: Mention) -> list[str]:
        return [self.parse.lower[i] for i in mention.name[:1] + mention.name[1:][-1:]]

    def _antecedent(self, position: int, mention: Mention) -> Chain | None:
        if mention.kind is Kind.NAME:
            return self._short_name(mention) or self._described(mention)
        if mention.kind is Kind.NOUN:
            return self._described(mention) or self._same_noun(position, mention)
        return self._pronoun(position, mention)

    def _link_full_names(self) -> None:
        """Full names go first, since a headline uses the surname before the body gives the name."""
        by_surname: dict[str, list[Chain]] = defaultdict(list)
        for mention in self.mentions:
            if len(mention.name) > 1:
                given, surname = self._name_keys(mention)
                namesakes = by_surname[surname][-_LOOK_BACK:]
                chain = next((c for c in namesakes if _same_given_name(c.given or "", given)), None)
                if chain is None:
                    chain = Chain(given=given)
                    by_surname[surname].append(chain)
                    for key in given, surname:
                        self.by_name[key].insert(0, chain)
                self._link(mention, chain)

    def _short_name(self, mention: Mention) -> Chain | None:
        namesakes = self.by_name[self._name_keys(mention)[0]]
        candidates = [chain for chain in reversed(namesakes[-_LOOK_BACK:]) if chain.admits(mention)]
        # A bare surname is the one who is mentioned most, and a relative gets a given name or a title.
        return max(
            candidates,
            key=lambda c: (c.gender == mention.gender and c.gender is not None, len(c.mentions)),
            default=None,
        )

    def _described(self, mention: Mention) -> Chain | None:
        """The chain of the other half of "Lee, the mayor", "the mayor, Lee" or "Lee is the mayor"."""
        parse, head = self.parse, mention.head
        others = [c for c in parse.children[head] if parse.deps[c] == "appos" and mention.kind is Kind.NOUN]
        if parse.deps[head] == "appos":
            others.insert(0, parse.heads[head])
        elif parse.deps[head] == "attr" and parse.child(parse.heads[head], ("neg",)) is None:
            others.extend(c for c in parse.children[parse.heads[head]] if parse.deps[c] == "nsubj")
        for other in others:
            chain = self.chain_of.get(other)
            if chain and chain.admits(mention) and not (chain.is_named and mention.kind is Kind.NAME):
                return chain
        return None

    def _same_noun(self, position: int, mention: Mention) -> Chain | None:
        parse = self.parse
        determiner = parse.lower[mention.span[0]]
        if determiner in _INDEFINITE or parse.child(mention.head, ("nummod",)) is not None:
            return None
        modifiers = self._modifiers(mention)
        for earlier in reversed(self.by_noun[mention.nouns[0], mention.plural][-_LOOK_BACK:]):
            chain = self.chain_of[earlier.head]
            same_owner = self._owner(mention) in (None, self._owner(earlier))
            if chain.admits(mention) and same_owner and modifiers <= self._modifiers(earlier):
                return chain
        if mention.nouns == ["year-old"]:
            return self._pronoun(position, mention)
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

    def _pronoun(self, position: int, pronoun: Mention) -> Chain | None:
        best, best_score = None, float("-inf")
        for candidate in self.mentions[max(0, position - _LOOK_BACK) : position + 3]:
            chain = self.chain_of.get(candidate.head)
            if chain and chain.admits(pronoun) and self._may_corefer(pronoun, candidate, chain):
                score = self._salience(pronoun, candidate, chain)
                if score >= best_score:
                    best, best_score = candidate, score
        if best is None or (pronoun.plural and self._things_intervene(best, pronoun)):
            return None
        return self.chain_of[best.head]

    def _may_corefer(self, pronoun: Mention, candidate: Mention, chain: Chain) -> bool:
        parse, i = self.parse, pronoun.head
        if candidate.head > i and (
            self.sentence[candidate.head] != self.sentence[i] or parse.deps[i] == "ROOT"
        ):
            return False
        if candidate.head > i and parse.deps[i] == "nsubj" and parse.deps[parse.heads[i]] == "ROOT":
            return False
        if candidate.span[0] <= i < candidate.span[1]:  # "his daughter"
            return False
        if parse.deps[i] in ("dobj", "dative") and not parse.lower[i].endswith(("self", "selves")):
            subject = parse.child(parse.heads[i], ("nsubj",))
            if subject is not None and self.chain_of.get(subject) is chain:  # "Lee hired him"
                return False
        quote = self.quote_at.get(i)
        is_whole_quote = quote is not None and parse.words[quote.span[0]][0].isupper()
        if quote and is_whole_quote and quote.source is not None and parse.words[i - 1] != "[":
            return self.chain_of.get(quote.source) is not chain  # speakers call themselves "I"
        return True

    def _salience(self, pronoun: Mention, candidate: Mention, chain: Chain) -> float:
        parse, i, j = self.parse, pronoun.head, candidate.head
        role = parse.deps[parse.heads[j] if parse.deps[j] == "appos" else j]
        score = _SALIENCE.get(role, 0.0) - 0.01 * abs(i - j)
        # The sentences of a quote do not push its speaker away.
        between = abs(self.sentence[i] - self.sentence[j])
        score -= 1.0 * min(between, 2) + 0.3 * max(0, between - 2)
        score += 0.8 * chain.is_named + 1.0 * (chain.gender is not None and chain.gender == pronoun.gender)
        score -= 2.5 * (j > i)
        if j in self.quote_at and i not in self.quote_at:
            score -= 3.0
        if parse.deps[j] in ("nsubj", "nsubjpass") and parse.heads[j] in (
            parse.heads[i],
            parse.heads[parse.heads[i]],
        ):
            score += 1.0
        return score

    def _things_intervene(self, group: Mention, pronoun: Mention) -> bool:
        """Whether "they" more likely means things, or people who are too far back."""
        parse = self.parse
        if self.sentence[pronoun.head] - self.sentence[group.head] > 2:
            return True
        group_is_subject = parse.deps[group.head].startswith("nsubj")
        return any(
            parse.tags[i] == "NNS" and i not in self.by_head and parse.deps[i].startswith("nsubj")
            for i in range(max(group.head, pronoun.head - 100) + 1, pronoun.head)
        ) or (not group_is_subject and self.sentence[pronoun.head] - self.sentence[group.head] > 1)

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


def _same_given_name(a: str, b: str) -> bool:
    a, b = (name.rstrip(".") for name in (a, b))
    full_a, full_b = people.NICKNAMES.get(a, a), people.NICKNAMES.get(b, b)
    if people.GIVEN_NAMES.get(a, "") + people.GIVEN_NAMES.get(b, "") in ("mf", "fm"):  # Paul, Paula
        return False
    return full_a.startswith(full_b) or full_b.startswith(full_a)
