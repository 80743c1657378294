"""Gives each quote its speaker, in the order of the text, and corrects the coreference of its source to match."""

from typing import NamedTuple

from spacy_satire.core import speech_verbs
from spacy_satire.nrg.people.chains import Chain, Discourse
from spacy_satire.nrg.people.coreference import is_first_person
from spacy_satire.nrg.quotes.speech import NOBODY, Attribution, Speech
from spacy_satire.nrg.rankers import Option, Rankers

from .companions import Companions
from .context import Stage
from .features import Evidence
from .sources import Source, could_be, read_source

MIN_CONFIDENCE = 0.6  # in a name. Below it a quote keeps its source's words, and has no speaker.
_CERTAIN = 0.98  # the probability of a source, above which its rivals are not weighed
_MAX_CANDIDATES = 12
_BRIEF = 200  # tokens. In so short a text nobody has been named often, so the features have weights of their own too.
_REFERRING = ("he", "description", "shared name", "body")  # these mean the speaker, and do not just speak for one


class Spoken(NamedTuple):
    speech: Speech
    attribution: Attribution
    speaker: Chain | None


def choose_speakers(
    discourse: Discourse, speech: list[Speech], quoted: list[bool], rankers: Rankers, trusts_chains: bool
) -> list[Spoken]:
    """With `trusts_chains`, a source that is in a chain means that chain, as when coreferee made them."""
    author = Chain()
    for mention in discourse.mentions:
        if is_first_person(discourse.parse, mention) and not quoted[mention.head]:
            discourse.link(mention, author)
    chooser = _Chooser(discourse, speech, rankers, trusts_chains)
    spoken = [chooser.choose(one) for one in speech]
    _link_quoted_first_person(discourse, spoken)
    return spoken


class _Chooser:
    def __init__(self, discourse: Discourse, speech: list[Speech], rankers: Rankers, trusts_chains: bool) -> None:
        self.discourse, self.rankers, self.trusts_chains = discourse, rankers, trusts_chains
        self.stage = Stage(discourse, speech)
        self.companions = Companions(discourse)
        self.settled: dict[int | None, Chain | None] = {}  # by source

    def choose(self, speech: Speech) -> Spoken:
        sources = [(read_source(self.discourse, a.source), probability) for a, probability in speech.attributions]
        source, certainty = sources[0]
        attribution, is_certain = speech.attribution, certainty > _CERTAIN
        if is_certain and source.head in self.settled:
            speaker = self.settled[source.head]
        elif is_certain and self._leaves_no_choice(speech, source):
            speaker = source.chain
        else:
            speaker = self._rank(speech, sources)
            if speaker is not None and could_be(source, speaker, self.discourse):
                self._correct(source, speaker)
            elif speaker is not None:
                attribution = next((a for a, _ in speech.attributions if self._means(a, speaker)), NOBODY)
        if speaker is not None:
            speaker = self.companions.group_of(attribution.source, speaker)
            speaker.is_sure = True
            if speech.is_direct or source.kind == "name" or self._is_said(speech):
                self.stage.note(speech, speaker)
        if attribution.source is not None and (speaker is not None or is_certain):
            self.settled.setdefault(attribution.source, speaker)
        return Spoken(speech, attribution, speaker)

    def _leaves_no_choice(self, speech: Speech, source: Source) -> bool:
        if source.kind in ("name", "I", "none", "display") or (self.trusts_chains and source.chain is not None):
            return True
        if speech.is_direct:
            return speech.attribution.cue is None and len(speech.attributions) == 1  # a label or a signature
        # The ranker learned from direct quotes, so it knows nothing of who "wants" or what "the survey shows".
        return not (self._is_said(speech) and source.kind in (*_REFERRING, "it"))

    def _is_said(self, speech: Speech) -> bool:
        return self.discourse.parse.lower[speech.attribution.cue or 0] in speech_verbs.DIRECT

    def _means(self, attribution: Attribution, chain: Chain) -> bool:
        return attribution.source is not None and self.discourse.chain_of.get(attribution.source) is chain

    def _rank(self, speech: Speech, sources: list[tuple[Source, float]]) -> Chain | None:
        source = sources[0][0]
        together = [] if source.head is None else self.discourse.quotes_from.get(source.head, [])
        named_inside = self.discourse.named_in([speech, *together] if speech.is_direct else together)
        evidence = Evidence(self.stage, speech, sources, named_inside)
        candidates = [chain for chain in evidence.candidates() if self._may_speak(chain, evidence)][:_MAX_CANDIDATES]
        rivals = sum(chain.is_named for chain in candidates)
        options = [Option[Chain | None](chain, "entity", evidence.of(chain, rivals)) for chain in candidates]
        options.append(Option(None, "entity", evidence.of_nobody(candidates, rivals)))
        if len(self.discourse.parse) < _BRIEF:
            options = [o._replace(features=[*o.features, *(f"brief {f}" for f in o.features)]) for o in options]
        probabilities = self.rankers.weigh((speech, source.chain), options)
        confidence = max(probabilities)
        speaker = options[probabilities.index(confidence)].value
        if speaker is not None and confidence >= MIN_CONFIDENCE:
            return speaker
        is_description = source.chain is not None and not source.chain.is_named and source.kind != "he"
        return source.chain if is_description else None

    def _may_speak(self, chain: Chain, evidence: Evidence) -> bool:
        source, sighting = evidence.source, evidence.sightings.get(chain)
        # People do not speak of themselves by name, though organisations do.
        if chain in evidence.named_inside and chain.kind == "person" and source.kind != "name":
            return False
        if source.kind in ("description", "stranger") and chain is not source.chain:
            is_owner = evidence.owners.get(chain, "appos") != "appos"  # "Lee's doctor"
            sentence = self.discourse.sentence
            is_beside = sighting and sighting.last.name and sentence[sighting.last.head] == sentence[evidence.place]
            if is_owner or is_beside:  # "Lee rejects the mayor's words"
                return False
        return chain in evidence.support or could_be(source, chain, self.discourse)

    def _correct(self, source: Source, speaker: Chain) -> None:
        if source.mention is not None and source.kind in _REFERRING and source.chain is not speaker:
            self.discourse.link(source.mention, speaker)


def _link_quoted_first_person(discourse: Discourse, spoken: list[Spoken]) -> None:
    speakers = {one.speech.span: one.speaker for one in spoken if one.speech.is_direct}
    for mention in discourse.mentions:
        quote = discourse.quote_at.get(mention.head)
        if quote and is_first_person(discourse.parse, mention):
            speaker = speakers[quote.span]
            if speaker is not None and speaker.kind == "person":
                discourse.link(mention, speaker)
