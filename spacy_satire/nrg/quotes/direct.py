"""Finds direct speech and its sources: the rules propose, and rankers weigh that against every cue nearby."""

from bisect import bisect_left
from itertools import islice

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.rankers import Option, Rankers, bucket

from .attribution import Attributed, Attributor
from .cues import SPEECH_NOUNS, Cues
from .marks import Quotation
from .speech import NOBODY, Attribution, Speech

_REACH = 70  # tokens on either side of a quote
_MIN_WORDS = 3  # for the ranker of sources. Shorter quotations are mostly scare quotes, and are left to the rules.
_MAX_FRAGMENT = 12  # words. A longer quotation is speech, whatever stands around it.
_SIGNS = frozenset(":-—–")  # between a quote and a name that needs no verb
_UNLIKELY = 0.02  # a source's probability


def find_quotes(cues: Cues, quotations: list[Quotation], reporting: dict[int, float], rankers: Rankers) -> list[Speech]:
    """`reporting` has the probability that each cue reports something."""
    parse, attributor = cues.parse, Attributor(cues)
    chooser = _Chooser(attributor, reporting, rankers)
    found: list[Speech] = []
    previous: Attributed | None = None
    first_paragraph = 0  # of the latest quote, among those found
    for quotation in quotations:
        chars = quotation.start, quotation.end
        span = parse.offsets.tokens(*chars)
        if previous and attributor.runs_on(previous[0], quotation):
            attribution = attributor.own_tag(quotation) or previous[1]
            attributions = [(attribution, 1.0)]
            if attribution != previous[1] and not _is_introduced(attributor, found[first_paragraph]):
                # A tag at the end is for the whole.
                found[first_paragraph:] = [one._replace(attributions=attributions) for one in found[first_paragraph:]]
        else:
            attributions = chooser.attributions(quotation, span, previous, found[-1] if found else None)
            first_paragraph = len(found) if attributions else first_paragraph
        if attributions:
            found.append(Speech(chars, span, attributions))
            previous = quotation, attributions[0][0]
    return found


def _is_introduced(attributor: Attributor, speech: Speech) -> bool:
    return speech.source in attributor.sentences.lead(speech.span[0])


def _is_telling(parse: Parse, cue: int | None) -> bool:
    word = "" if cue is None else parse.lower[cue]
    return word == "according" or word in speech_verbs.DIRECT or word in speech_verbs.ATTITUDE or word in SPEECH_NOUNS


class _Chooser:
    def __init__(self, attributor: Attributor, reporting: dict[int, float], rankers: Rankers) -> None:
        self.reporting = reporting
        self.attributor = attributor
        self.cues = attributor.cues
        self.parse = attributor.parse
        self.rankers = rankers

    def attributions(
        self, quotation: Quotation, span: Range, previous: Attributed | None, last: Speech | None
    ) -> list[tuple[Attribution, float]]:
        """The likeliest first. There are none if the quotation is not speech."""
        attributor = self.attributor
        length = len(self.parse.text[quotation.start : quotation.end].split())
        if attributor.was_never_said(quotation) or (length <= _MAX_FRAGMENT and attributor.is_term(quotation)):
            return []
        if settled := attributor.settle(quotation):
            return [(settled, 1.0)]
        rule = attributor.attribute(quotation, previous)
        if length == 1 or (rule is None and attributor.is_name(quotation)):
            return [(rule, 1.0)] if rule else []
        if length <= _MAX_FRAGMENT and not self._is_speech(quotation, span, rule):
            return []
        if rule and length < _MIN_WORDS:
            return [(rule, 1.0)]
        return self._weigh_sources(quotation, span, rule, last)

    def _is_speech(self, quotation: Quotation, span: Range, rule: Attribution | None) -> bool:
        """Whether a short quotation gives someone's words, and is not a term or the writer's irony."""
        parse, (start, end) = self.parse, span
        inside = parse.text[quotation.start : quotation.end]
        words = inside.split()
        lead = [i for i in self.attributor.sentences.lead(start) if parse.is_word[i]]
        tail = [i for i in self.attributor.tail(quotation) if parse.is_word[i]]
        cue = None if rule is None else rule.cue
        cue_place = "none" if cue is None else f"{cue < start} {bucket(max(start - cue, cue - end))}"
        has_telling = any(_is_telling(parse, i) for i in (*lead, *tail))
        is_set_off = not lead or parse.neighbour_word(lead[0], 1) in (",", ":")
        features = [
            "bias",
            f"rule {rule is not None} {cue_place}",
            f"rule {rule is not None} {has_telling} {bucket(len(words))}",
            f"length {min(len(words), 7)}",
            f"shape {is_set_off} {inside[0].isupper()} {inside[-1] if inside[-1] in ',.?!' else ''}",
            f"capitals {min(sum(word[0].isupper() for word in words), 3)} {is_set_off}",
            f"verb {any(parse.tags[i] in ('VBD', 'VBZ', 'VBP', 'MD') for i in range(start, end))}",
            f"before {parse.lower[lead[0]] if lead else ''}",
            f"before tag {parse.tags[lead[0]] if lead else ''} {has_telling}",
            f"after {parse.tags[tail[0]] if tail else ''}",
            f"cue {'' if cue is None else parse.lower[cue][:5]}",
            f"role {parse.deps[self._head(span)]}",
            f"beside {any(self.cues.quoted[max(0, start - 25) : max(0, start - 2)])}",
            *(f"lead {parse.lower[i]}" for i in lead[:4]),
        ]
        options = [Option(True, "quotation", features), Option(False, "quotation", [])]
        return self.rankers.choose((quotation.start, quotation.end), options)

    def _weigh_sources(
        self, quotation: Quotation, span: Range, rule: Attribution | None, last: Speech | None
    ) -> list[tuple[Attribution, float]]:
        parse, (start, end) = self.parse, span
        inside = parse.text[quotation.start : quotation.end]
        lead = [i for i in self.attributor.sentences.lead(start) if parse.is_word[i]]
        opening = "first" if not lead else "set off" if parse.neighbour_word(lead[0], 1) in (",", ":") else "inside"
        kind = f"{opening} {inside[0].isupper()} {inside[-1] if inside[-1] in ',.?' else ''}"
        above = {head: depth for depth, head in enumerate(islice(parse.ancestors(self._head(span)), 6))}
        sentence = range(min(lead, default=start), self._sentence_end(inside, end))

        proposed = rule or NOBODY
        inherited = last.attribution if last else NOBODY
        nearby, people = self._nearby(start, end), self.cues.people
        # What the rules take for a scare quote stays one, unless a word of speech or a person's act governs it.
        is_vouched = [o for o in nearby if _is_telling(parse, o.cue) or (o.cue in above and o.source in people)]
        allowed = (
            [o for o in [inherited, *nearby, *self._bare_names(span)] if o.source is not None] if rule else is_vouched
        )
        if proposed.source in people and proposed.cue is not None and proposed.cue >= end:
            # `he said, according to the Gazette`
            allowed = [
                o for o in allowed if o.cue is None or o.cue <= proposed.cue or parse.lower[o.cue] != "according"
            ]
        options = []  # "nobody" is among them only if the rules found nobody: PolNeAR leaves cueless quotes unsourced
        for option in dict.fromkeys([proposed, *allowed]):
            is_rule = option.source == proposed.source
            features = [f"rule {is_rule} {option == proposed}", f"rule {is_rule} {kind} {proposed.cue is None}"]
            if option.source is None:
                features += [
                    f"none {kind}",
                    f"none {rule is None} {bucket(end - start)}",
                    f"none {parse.lower[lead[0]] if lead else ''}",
                ]
            else:
                features += self._features(option, span, kind, sentence, above, nearby)
                if last and option.source == last.source:
                    gap = parse.text[last.chars[1] : quotation.start]
                    features += [f"last {kind}", f"last {bucket(start - last.span[1])} {chr(10) in gap} {opening}"]
            options.append(Option(option, "source", features))
        probabilities = self.rankers.weigh((quotation.start, quotation.end), options)
        ranked = sorted(
            zip((option.value for option in options), probabilities, strict=True), key=lambda pair: -pair[1]
        )
        return ranked[:1] + [pair for pair in ranked[1:] if pair[1] > _UNLIKELY]

    def _head(self, span: Range) -> int:
        """A word of the quote whose head is outside it, else its first."""
        parse = self.parse
        return next((i for i in range(*span) if parse.is_word[i] and not span[0] <= parse.heads[i] < span[1]), span[0])

    def _sentence_end(self, inside: str, end: int) -> int:
        return end if inside.endswith(".") else self.attributor.sentences.edge(end, 1).stop

    def _nearby(self, start: int, end: int) -> list[Attribution]:
        cues = self.cues.all
        first, last = (bisect_left(cues, i, key=lambda cue: cue.cue or 0) for i in (start - _REACH, end + _REACH // 2))
        return cues[first:last]

    def _bare_names(self, span: Range) -> list[Attribution]:
        """A name directly before or after a quote can be its source with no cue: `Lee: "..."`, `"..." - Lee`."""
        sides = range(span[0] - 1, -1, -1)[:6], range(span[1], len(self.parse))[:6]
        nearest = (next((i for i in side if self.parse.is_word[i]), None) for side in sides)
        gaps = {
            i: "".join(self.parse.words[min(i, span[1] - 1) : max(i, span[0] + 1)]) for i in nearest if i is not None
        }
        return [Attribution(None, self.cues.mention_at.get(i)) for i, gap in gaps.items() if _SIGNS.intersection(gap)]

    def _features(
        self,
        option: Attribution,
        span: Range,
        kind: str,
        sentence: range,
        above: dict[int, int],
        nearby: list[Attribution],
    ) -> list[str]:
        parse, source = self.parse, option.source or 0
        cue = source if option.cue is None else option.cue
        before = cue < span[0]
        gap = range(cue + 1, span[0]) if before else range(span[1], cue)
        is_speech = parse.lower[cue] in speech_verbs.DIRECT or parse.lower[cue] == "according"
        rivals = [other.cue for other in nearby if other.cue in gap]
        speech_rivals = sum(parse.lower[i] in speech_verbs.DIRECT for i in rivals if i is not None)
        between = parse.words[gap.start : gap.stop][-_REACH:]
        stops, breaks = min(between.count("."), 3), min(len([word for word in between if "\n" in word]), 2)
        place = f"{before} {cue in sentence}"
        following = parse.neighbour_word(cue, 1) if parse.tags[min(cue + 1, len(parse) - 1)][:2] != "NN" else ""
        reports = round(3 * self.reporting[cue]) if cue in self.reporting else is_speech
        who = "person" if source in self.cues.people else parse.ents[source] or parse.tags[source]
        return [
            f"place {place} {kind}",
            f"place {place} {kind} {is_speech}",
            f"gap {place} {bucket(len(gap))}",
            f"stops {before} {stops} {breaks} {is_speech}",
            f"stops {before} {stops} {breaks} {kind}",
            f"rivals {place} {min(len(rivals), 3)} {min(speech_rivals, 2)} {is_speech}",
            f"above {above.get(cue)} {is_speech} {before}",
            f"above {cue in above} {kind} {who == 'person'}",
            f"cue {parse.lower[cue][:5]}",
            f"bare {option.cue is None} {before} {''.join(w for w in between[:4] if w in ':-—–')} {len(gap) < 6}",
            f"form {parse.tags[cue]} {is_speech}",
            f"dep {parse.deps[cue]} {place}",
            f"who {who}",
            f"who {who} {source in self.cues.name_at} {parse.lower[cue] in speech_verbs.NEUTRAL} {place}",
            f"between {not self.cues.name_at.keys().isdisjoint(gap[-_REACH:])} {place} {kind}",
            f"who {who == 'person'} {place} {is_speech}",
            f"source {parse.lower[source] if parse.tags[source][:3] != 'NNP' else ''}",
            f"role {parse.deps[source]} {source > cue}",
            f"next {following} {before}",
            f"reports {reports} {place}",
            f"reports {reports} {cue in above} {kind}",
            f"reporters between {min(sum(self.reporting.get(i or 0, 0) > 0.5 for i in rivals), 2)} {place} {reports}",
        ]
