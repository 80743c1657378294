"""The features by which the ranker weighs each entity as the speaker of one quote."""

from math import log

from spacy_satire.core import speech_verbs
from spacy_satire.nrg.people.chains import LOOK_BACK, Chain
from spacy_satire.nrg.people.lexicon import ALIKE_NOUNS
from spacy_satire.nrg.people.mentions import Mention
from spacy_satire.nrg.quotes.speech import Speech
from spacy_satire.nrg.rankers import bucket

from .context import Sighting, Stage
from .sources import Source, could_be

_FAMILIES = {"he": "he", "description": "noun", "stranger": "noun", "name": "name", "shared name": "name"}


class Evidence:
    """What is known of one quote. `sources` are the readings of who attributes it, with their probabilities."""

    def __init__(self, stage: Stage, speech: Speech, sources: list[tuple[Source, float]], named: set[Chain]) -> None:
        self.stage, self.parse, self.speech = stage, stage.parse, speech
        self.source, self.certainty = sources[0]
        self.named_inside = named
        head = self.source.head
        self.place = speech.span[0] if head is None else head
        self.sightings = stage.before(self.place, lambda chain: could_be(self.source, chain, stage.discourse))
        self.ahead = stage.after(self.place)
        self.support: dict[Chain, float] = {}
        for source, probability in sources:
            if source.chain is not None:
                self.support[source.chain] = self.support.get(source.chain, 0) + probability
        self.kind: str = self.source.kind
        self.family = _FAMILIES.get(self.kind, "other")
        self.modifiers = self._modifiers()
        words = self.parse.lower[slice(*speech.span)]
        self.voice = "I" if "i" in words or "my" in words else "we" if "we" in words or "our" in words else ""
        self.owners = self._owners()
        self.setting = self._setting()

    def _setting(self) -> str:
        """Whether the quote is a whole sentence, and what kind of cue it has."""
        parse, (start, end), cue = self.parse, self.speech.span, self.speech.attribution.cue
        is_fragment = not parse.words[start][0].isupper() and self.speech.is_direct
        if cue is None:
            return f"{is_fragment} no cue"
        is_near = (
            self.stage.paragraph[cue] == self.stage.paragraph[start] and min(abs(cue - start), abs(cue - end)) < 12
        )
        return f"{is_fragment} {parse.lower[cue] in speech_verbs.DIRECT} {is_near}"

    def _owners(self) -> dict[Chain, str]:
        """The entities in the source's own phrase, each with its tie: "Lee's letter", "a report by Oxfam"."""
        parse, head, owners = self.parse, self.source.head, {}
        for child in () if head is None or self.family == "name" else parse.children[head]:
            noun = parse.child(child, ("pobj",)) if parse.deps[child] == "prep" else child
            if noun is not None and (chain := self.stage.discourse.chain_of.get(noun)) is not None:
                owners[chain] = parse.deps[child] if noun == child else parse.lower[child]
        return owners

    def candidates(self) -> list[Chain]:
        stage = self.stage
        namesakes = stage.discourse.namesakes.get(self.place, [])
        chains = [
            *self.support,
            *self.owners,
            *namesakes,
            *stage.speakers,
            *self.sightings,
            *self.ahead,
            *stage.foremost,
        ]
        return list(dict.fromkeys(chains))

    def of_nobody(self, candidates: list[Chain], rivals: int) -> list[str]:
        word = "" if self.source.head is None or self.family == "name" else self.parse.lower[self.source.head]
        return [
            f"none {self.kind}",
            f"none {self.family} {_level(self.certainty)}",
            f"none {word}",
            f"none {bucket(rivals)}",
            f"none {self.setting}",
            f"none {self.kind} {self.source.chain in candidates}",
        ]

    def of(self, chain: Chain, rivals: int) -> list[str]:
        """`rivals` is how many of the candidates have names."""
        kind = self.kind
        is_own = chain is self.source.chain
        what = f"{chain.kind} {chain.is_named} {chain.is_sure}"
        features = [
            f"{kind} own {is_own} {what}",
            f"support {_level(self.support.get(chain, 0))} {self.family} {is_own}",
        ]
        features.append(f"setting {self.setting} {is_own} {self.family}")
        if not chain.is_named:
            return features + self._description(chain)
        # Each is learned once for all kinds of source, and again for this kind.
        shared = [*self._floor(chain), *self._narration(chain), *self._likeness(chain)]
        shared.append(f"rivals {min(rivals, 4)} {bool(chain.nouns)}")
        if self.family == "name" and kind != "shared name":
            return features + [
                f"name {is_own} {feature}" for feature in (*shared[:2], f"inside {chain in self.named_inside}")
            ]
        return features + shared + [f"{kind} {feature}" for feature in shared]

    def _description(self, chain: Chain) -> list[str]:
        parse, sighting = self.parse, self.sightings.get(chain)
        features = [f"unnamed {self.kind} {sighting and sighting.subject_rank} {chain in self.stage.speakers[:1]}"]
        for first in chain.mentions[:1]:
            article = parse.lower[first.span[0]] if parse.tags[first.span[0]] in ("DT", "CD", "PRP$") else ""
            features += [f"unnamed {self.kind} {article} {sighting is None}", *(f"unnamed {n}" for n in first.nouns)]
        return features

    def _floor(self, chain: Chain) -> list[str]:
        stage = self.stage
        rank = stage.speakers.index(chain) if chain in stage.speakers else None
        features = [f"floor {rank}", f"quoted last {chain is stage.last_quoted}"]
        if (last := stage.last_speech.get(chain)) is not None:
            paragraphs = min(stage.paragraph[self.speech.span[0]] - stage.paragraph[last.span[1] - 1], 3)
            gap = bucket(min(self.speech.span[0], self.place) - last.span[1])
            is_same = last.source == self.source.head
            features += [
                f"spoke {rank == 0} {paragraphs} {last.is_direct}",
                f"gap {rank == 0} {gap}",
                f"same {is_same}",
            ]
        features.append(f"relative {chain.is_relative}")
        features.append(f"speaks {min(bucket(stage.times_named_as_source[chain]), 3)}")
        return features

    def _narration(self, chain: Chain) -> list[str]:
        stage, sighting = self.stage, self.sightings.get(chain)
        features = [
            f"foremost {chain in stage.foremost[:1]}",
            f"narrated {min(bucket(stage.times_narrated[chain]), 4)}",
        ]
        if (next_name := self.ahead.get(chain)) is not None:
            apart = min(stage.discourse.sentence[next_name.head] - stage.discourse.sentence[self.place], 2)
            features.append(f"ahead {apart} {next_name.head in stage.discourse.sources} {sighting is None}")
            if apart == 0:
                features.append(f"ahead {bucket(next_name.span[0] - self.place)} {self._word_before(next_name)}")
        return features + (["unseen"] if sighting is None else self._sighted(sighting, chain in stage.speakers[:1]))

    def _sighted(self, sighting: Sighting, holds_floor: bool) -> list[str]:
        stage, parse, last = self.stage, self.parse, sighting.last
        paragraphs = min(stage.paragraph[min(self.place, self.speech.span[0])] - stage.paragraph[last.head], 3)
        features = [
            f"rank {min(sighting.rank, 4)}",
            f"subject {sighting.subject_rank and min(sighting.subject_rank, 3)}",
            f"named subject {sighting.named_subject_rank and min(sighting.named_subject_rank, 2)}",
            f"both {sighting.subject_rank == 0} {sighting.named_subject_rank == 0} {holds_floor}",
            f"last {parse.deps[last.head]} {last.kind.name} {sighting.rank == 0}",
            f"paragraphs {paragraphs} {sighting.subject is not None}",
            f"introduced {len(last.spelling.words) > 1} {paragraphs < 2}",
        ]
        if (subject := sighting.subject) is not None and sighting.subject_rank == 0:
            verb = stage.verb_of(subject)
            speaks = subject.head in stage.discourse.sources or (
                verb is not None and parse.lower[verb] in speech_verbs.DIRECT
            )
            apart = min(stage.paragraph[min(self.place, self.speech.span[0])] - stage.paragraph[subject.head], 3)
            features += [f"leads {apart} {speaks}", f"leads {subject.kind.name} {len(subject.spelling.words) > 1}"]
        if self.source.head is not None and stage.discourse.sentence[last.head] == stage.discourse.sentence[self.place]:
            is_attached = parse.heads[last.head] == self.place
            features.append(f"beside {bucket(self.place - last.head)} {parse.deps[last.head]} {is_attached}")
        return features

    def _likeness(self, chain: Chain) -> list[str]:
        """How well the source's own words fit."""
        mention = self.source.mention
        features = [
            f"inside {chain in self.named_inside}",
            f"owner {self.owners.get(chain)}",
            f"person {chain.kind} {self.voice}",
        ]
        if self.kind == "he":
            features.append(f"gender {chain.gender is not None}")
        if mention is not None and mention.nouns:
            noun = mention.nouns[0]
            is_alike = any(noun in alike and not alike.isdisjoint(chain.nouns) for alike in ALIKE_NOUNS)
            is_same = noun in chain.nouns or (is_alike and self.kind == "body")  # "Motors" says "company"
            holds_floor = chain in self.stage.speakers[:1]
            features += [f"noun {is_same} {bool(chain.nouns)}", f"alike {is_alike}", f"fits {noun} {holds_floor}"]
        if self.modifiers:
            features.append(f"modifier {not self.modifiers.isdisjoint(self._words_around(chain))}")
        return features

    def _modifiers(self) -> set[str]:
        parse, head = self.parse, self.source.head
        if head is None or self.family == "name":
            return set()
        tokens = range(*parse.noun_phrase(head))
        return {parse.lower[i][:6] for i in tokens if parse.tags[i].startswith(("NN", "JJ"))}

    def _words_around(self, chain: Chain) -> set[str]:
        """The words of an entity's descriptions, and those beside its full name."""
        lower, words = self.parse.lower, set[str]()
        for mention in chain.mentions[:LOOK_BACK]:
            start, end = mention.span
            if len(mention.spelling.words) > 1:
                start, end = max(0, start - 3), end + 8
            words.update(word[:6] for word in lower[start:end])
        return words

    def _word_before(self, mention: Mention) -> str:
        word = self.parse.neighbour_word(mention.span[0], -1)
        return word if len(word) < 5 else ""


def _level(probability: float) -> int:
    """Its log-odds, as a small whole number."""
    bounded = min(max(probability, 0.005), 0.995)
    return round(log(bounded / (1 - bounded)) / 1.3)
