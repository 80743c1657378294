"""Finds direct speech and its sources: the rules propose, and a ranker weighs that against every cue nearby."""

from bisect import bisect_left
from itertools import islice

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.rankers import Option, Rankers, bucket

from .attribution import NOBODY, SPEECH_NOUNS, Attribution, Attributor, Speech
from .marks import Quotation

_REACH = 70  # tokens on either side of a quote
_MIN_WORDS = 3  # shorter quotations are mostly scare quotes, and are left to the rules


def find_quotes(attributor: Attributor, rankers: Rankers) -> list[Speech]:
    parse = attributor.parse
    chooser = _Chooser(attributor, rankers)
    found: list[Speech] = []
    previous: tuple[Quotation, Attribution] | None = None
    for quotation in attributor.quotations:
        chars = quotation.start, quotation.end
        span = parse.offsets.tokens(*chars)
        attribution = attributor.attribute(quotation, previous)
        is_long = len(parse.text[slice(*chars)].split()) >= _MIN_WORDS
        if (
            is_long
            and not attributor.runs_on(previous, quotation)
            and (attribution or not attributor.is_name(quotation))
        ):
            chosen = chooser.choose(quotation, span, attribution, found[-1] if found else None)
            attribution = chosen if chosen != NOBODY or attribution else None
        if attribution:
            found.append(Speech(chars, span, *attribution))
            previous = quotation, attribution
    return found


def _is_telling(parse: Parse, cue: int | None) -> bool:
    word = "" if cue is None else parse.lower[cue]
    return word == "according" or word in speech_verbs.DIRECT or word in speech_verbs.ATTITUDE or word in SPEECH_NOUNS


class _Chooser:
    def __init__(self, attributor: Attributor, rankers: Rankers) -> None:
        self.attributor = attributor
        self.parse = attributor.parse
        self.rankers = rankers

    def choose(self, quotation: Quotation, span: Range, rule: Attribution | None, last: Speech | None) -> Attribution:
        parse, (start, end) = self.parse, span
        inside = parse.text[quotation.start : quotation.end]
        lead = [i for i in self.attributor.sentence_part(start - 1, -1) if parse.is_word[i]]
        opening = "first" if not lead else "set off" if parse.neighbour_word(lead[0], 1) in (",", ":") else "inside"
        kind = f"{opening} {inside[0].isupper()} {inside[-1] if inside[-1] in ',.?' else ''}"
        above = {head: depth for depth, head in enumerate(islice(parse.ancestors(self._head(span)), 6))}
        sentence = range(self.attributor.sentence_edge(start - 1, -1).stop + 1, self._sentence_end(inside, end))

        proposed = rule or NOBODY
        inherited = Attribution(last.cue, last.source) if last else NOBODY
        nearby, people = self._nearby(start, end), self.attributor.people
        # What the rules take for a scare quote stays one, unless a word of speech or a person's act governs it.
        is_vouched = [o for o in nearby if _is_telling(parse, o.cue) or (o.cue in above and o.source in people)]
        allowed = (
            [o for o in [inherited, *nearby, *self._bare_names(span)] if o.source is not None] if rule else is_vouched
        )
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
            options.append(Option(option, "speaker", features))
        return self.rankers.choose((quotation.start, quotation.end), options)

    def _head(self, span: Range) -> int:
        """A word of the quote whose head is outside it, else its first."""
        parse = self.parse
        return next((i for i in range(*span) if parse.is_word[i] and not span[0] <= parse.heads[i] < span[1]), span[0])

    def _sentence_end(self, inside: str, end: int) -> int:
        return end if inside.endswith(".") else self.attributor.sentence_edge(end, 1).stop

    def _nearby(self, start: int, end: int) -> list[Attribution]:
        cues = self.attributor.cues
        first, last = (bisect_left(cues, i, key=lambda cue: cue.cue or 0) for i in (start - _REACH, end + _REACH // 2))
        return cues[first:last]

    def _bare_names(self, span: Range) -> list[Attribution]:
        """A name directly before or after a quote can be its source with no cue: `Lee: "..."`, `"..." - Lee`."""
        sides = range(span[0] - 1, -1, -1)[:6], range(span[1], len(self.parse))[:6]
        nearest = (next((i for i in side if self.parse.is_word[i]), None) for side in sides)
        return [Attribution(None, self.attributor.mention_at.get(i)) for i in nearest if i is not None]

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
        stops, breaks = min(between.count("."), 3), min(sum("\n" in word for word in between), 2)
        place = f"{before} {cue in sentence}"
        following = parse.neighbour_word(cue, 1) if parse.tags[min(cue + 1, len(parse) - 1)][:2] != "NN" else ""
        who = "person" if source in self.attributor.people else parse.ents[source] or parse.tags[source]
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
            f"who {who == 'person'} {place} {is_speech}",
            f"source {parse.lower[source] if parse.tags[source][:3] != 'NNP' else ''}",
            f"role {parse.deps[source]} {source > cue}",
            f"next {following} {before}",
        ]
