"""Makes one group of the people who speak together: "Ann Lee, Tom Reed and Ivo Brandt said"."""

from spacy_satire.nrg.people.chains import Chain, Discourse
from spacy_satire.nrg.people.mentions import Kind, Mention

_MAX_MEMBERS = 8
_LINKS = ([",", "and"], [","], ["and"])


class Companions:
    def __init__(self, discourse: Discourse) -> None:
        self.discourse, self.parse = discourse, discourse.parse
        names = [mention for mention in discourse.mentions if mention.name and mention.is_sure]
        self.starting_at = {name.span[0]: name for name in names}
        self.ending_at = {name.span[1]: name for name in names}

    def group_of(self, source: int | None, speaker: Chain) -> Chain:
        """The group that this source is listed in, or else the speaker alone."""
        discourse = self.discourse
        if source is None or discourse.chain_of.get(source) is not speaker or speaker.kind != "person":
            return speaker
        names = [discourse.by_head[source]]
        while names[0].name and len(names) < _MAX_MEMBERS and (name := self._next(names[-1])):
            names.append(name)
        while names[0].name and len(names) < _MAX_MEMBERS and (name := self._previous(names[0])):
            names.insert(0, name)
        members = list(dict.fromkeys(discourse.chain_of[name.head] for name in names))
        link = names[-1].span[0] - 1
        if len(members) < 2 or self.parse.lower[link] != "and":
            return speaker
        if link not in discourse.chain_of:
            mention = Mention(Kind.NOUN, link, (names[0].span[0], names[-1].span[1]), plural=True)
            discourse.link(mention, Chain(kind="group", is_named=True, members=members))
        return discourse.chain_of[link]

    def _next(self, name: Mention) -> Mention | None:
        """In "said Lee, and Reed agreed", Reed is in another clause."""
        parse, end = self.parse, name.span[1]
        link = next((link for link in _LINKS if parse.lower[end : end + len(link)] == link), None)
        other = None if link is None else self.starting_at.get(end + len(link))
        if other is None or parse.deps[other.head] != "nsubj":
            return other
        return other if name.head < parse.heads[name.head] else None

    def _previous(self, name: Mention) -> Mention | None:
        """In "after meeting Reed, Lee and Brandt said", Reed is in another phrase."""
        parse, link = self.parse, name.span[0] - 1
        other = self.ending_at.get(link) if link > 0 and parse.lower[link] in (",", "and") else None
        return None if other is None or parse.deps[other.head] in ("pobj", "dobj") else other
