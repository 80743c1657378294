"""Who is on the stage when a quote comes: who has spoken, who has been named, and who is only talked about."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from spacy_satire.core import speech_verbs
from spacy_satire.nrg.people.chains import LOOK_BACK, Chain, Discourse
from spacy_satire.nrg.people.mentions import Mention
from spacy_satire.nrg.quotes.speech import Speech

_LOOK_AHEAD = 6  # mentions
_REMEMBERED_SPEAKERS = 4


@dataclass
class Sighting:
    """An entity's mentions in the narration before a quote. Ranks count the other entities that came between."""

    last: Mention
    rank: int
    subject_rank: int | None = None
    subject: Mention | None = None  # the last one that was the subject of a main clause
    named_subject_rank: int | None = None  # by names alone, since a pronoun may have been misread


class Stage:
    def __init__(self, discourse: Discourse, speech: list[Speech]) -> None:
        self.discourse = discourse
        self.parse = parse = discourse.parse
        mentions = [discourse.by_head[head] for head in sorted(discourse.chain_of)]
        self.narrated = [mention for mention in mentions if mention.head not in discourse.quote_at]
        self.paragraph = list(accumulate("\n" in word for word in parse.words))
        named_sources = {
            s.source for s in speech if s.source in discourse.chain_of and discourse.by_head[s.source].name
        }
        self.times_named_as_source = Counter(discourse.chain_of[source or 0] for source in named_sources)
        self.times_narrated = Counter(discourse.chain_of[mention.head] for mention in self.narrated)
        self.foremost = [chain for chain, _ in self.times_narrated.most_common() if chain.is_named][:2]
        self._leaders = {mention.head for mention in self.narrated if self._leads_its_sentence(mention)}
        self.speakers: list[Chain] = []  # the latest first
        self.last_speech: dict[Chain, Speech] = {}
        self.last_quoted: Chain | None = None

    def note(self, speech: Speech, speaker: Chain) -> None:
        self.speakers = [speaker, *(chain for chain in self.speakers if chain is not speaker)][:_REMEMBERED_SPEAKERS]
        self.last_speech[speaker] = speech
        if speech.is_direct:
            self.last_quoted = speaker

    def before(self, token: int, fits: Callable[[Chain], bool]) -> dict[Chain, Sighting]:
        end = bisect_left(self.narrated, token, key=lambda mention: mention.head)
        sightings: dict[Chain, Sighting] = {}
        seen, subjects, named_subjects = Counter[str](), Counter[str](), Counter[str]()
        for mention in reversed(self.narrated[max(0, end - LOOK_BACK) : end]):
            chain = self.discourse.chain_of[mention.head]
            kind = f"{chain.kind} {chain.is_named}" if fits(chain) else ""
            if chain not in sightings:
                sightings[chain] = Sighting(mention, seen[kind])
                seen[kind] += 1
            sighting = sightings[chain]
            if mention.head in self._leaders and sighting.subject is None:
                sighting.subject, sighting.subject_rank = mention, subjects[kind]
                subjects[kind] += 1
            if mention.head in self._leaders and mention.name and sighting.named_subject_rank is None:
                sighting.named_subject_rank = named_subjects[kind]
                named_subjects[kind] += 1
        return sightings

    def after(self, token: int) -> dict[Chain, Mention]:
        start = bisect_left(self.narrated, token + 1, key=lambda mention: mention.head)
        names = (mention for mention in reversed(self.narrated[start : start + _LOOK_AHEAD]) if mention.name)
        return {self.discourse.chain_of[mention.head]: mention for mention in names}

    def verb_of(self, mention: Mention) -> int | None:
        """The verb that it is the subject of."""
        parse, i = self.parse, mention.head
        if parse.deps[i] == "appos":
            i = parse.heads[i]
        return parse.heads[i] if parse.deps[i] in ("nsubj", "nsubjpass") else None

    def _leads_its_sentence(self, mention: Mention) -> bool:
        parse, verb = self.parse, self.verb_of(mention)
        if mention.head in self.discourse.sources:
            return True
        return verb is not None and (parse.deps[verb] in ("ROOT", "conj") or parse.lower[verb] in speech_verbs.DIRECT)
