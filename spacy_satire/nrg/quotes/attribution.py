"""The rules for which quotations are speech, and for which words of the text name their source."""

import re
from collections.abc import Iterable
from itertools import islice

from spacy_satire.core import speech_verbs
from spacy_satire.nrg.people import lexicon as person_words

from .cues import SPEECH_NOUNS, Cues
from .marks import MARKS, Quotation
from .sentences import REACH, Sentences
from .speech import NOBODY, Attribution
from .tags import find_signature, find_tag, phrase_after
from .unsaid import is_unsaid

Attributed = tuple[Quotation, Attribution]

_LONGEST_INTERRUPTION = 400  # characters between two paragraphs of one quote
_TITLE_WORDS = frozenset("a an and at by de for from in into of on or the to v vs with".split())
_NAMING = re.compile(
    r"\b(?:so-called|titled|entitled|named|nicknamed|aka|word|term|phrase|one of those"
    r"|film|movie|book|song|album|show)$",
    re.IGNORECASE,
)


class Attributor:
    def __init__(self, cues: Cues) -> None:
        self.cues = cues
        self.parse = cues.parse
        self.sentences = Sentences(cues.parse, cues.quoted)

    def runs_on(self, previous: Quotation, quotation: Quotation) -> bool:
        """Whether a quotation is the next paragraph of an unclosed quote. A link or a notice may stand between."""
        if previous.closed or quotation.start - previous.end > _LONGEST_INTERRUPTION:
            return False
        text = self.parse.text
        *lines, before = text[previous.end : quotation.start].split("\n")
        between = [line.strip() for line in lines if any(map(str.isalnum, line))]
        if any(map(str.isalnum, before)) or any(line.endswith((".", ":", '"', "”")) for line in between):
            return False
        return not between or text[quotation.end - 1] != ","

    def attribute(self, quotation: Quotation, previous: Attributed | None) -> Attribution | None:
        """The cue and the source of a quotation, or None if it is not speech."""
        parse = self.parse
        start = parse.offsets.token(quotation.start)
        inside = parse.text[quotation.start : quotation.end]
        lead, tail = self.sentences.lead(start), self.tail(quotation)
        opens_sentence = not any(parse.is_word[i] for i in lead)
        is_introduced = self._before(quotation).endswith((",", ":", "—", "–", "-"))
        is_utterance = opens_sentence or is_introduced

        is_set_off = inside.rstrip(MARKS + " ")[-1:] in ",?!.…" or self._after(quotation).startswith(
            (",", "—", "–", "-")
        )
        is_name = self.is_name(quotation)
        may_have_tag = is_set_off or (opens_sentence and not is_name)
        if may_have_tag and (tag := find_tag(self.cues, quotation, tail, any_verb=opens_sentence)):
            return tag if is_utterance or not is_name else None

        is_sentence = inside.rstrip(MARKS + " ")[-1:] in ".?!…" or not quotation.closed
        if is_name and not (is_utterance and is_sentence):
            return None
        length = len(inside.split())
        if introduction := self._introduction(start, lead, is_introduced, length):
            return introduction
        if not is_utterance or not (is_sentence or length > 5):
            if length > 1 and (later := self._cue_among(tail, start)):
                return later
            if length <= 5:
                return None
        return self._from_context(start, lead, previous)

    def settle(self, quotation: Quotation) -> Attribution | None:
        """The attributions that leave no choice: a signature, a name before a colon, and words that were only heard."""
        parse, cues = self.parse, self.cues
        start = parse.offsets.token(quotation.start)
        lead = [i for i in self.sentences.lead(start) if parse.is_word[i]]
        if signature := find_signature(cues, quotation):
            return signature
        verb = self._nearest_verb(lead)
        is_object = verb is not None and lead[0] - verb < (1 if self._before(quotation).endswith(":") else 4)
        if verb is not None and is_object and cues.only_hears(verb) and not self._has_tag(quotation):
            return Attribution(verb, None)
        if verb is not None and lead[0] - verb < 2 and (display := self._display(verb)) is not None:
            return Attribution(verb, display)
        if verb is None and self._before(quotation).endswith(":") and not self._has_tag(quotation):
            name = next((cues.name_at[i] for i in reversed(lead) if i in cues.name_at), None)
            if name is not None and parse.neighbour_word(name.span[0], -1) not in ("on", "about", "to", "for", "of"):
                return Attribution(None, name.head)
        if not lead and (tag := find_tag(cues, quotation, self.tail(quotation), any_verb=False)):
            return tag if tag.source is None and tag.cue is not None and cues.only_hears(tag.cue) else None
        return None

    def _display(self, verb: int) -> int | None:
        """The sign, in `a sign that read "..."`."""
        nouns = range(verb - 1, -1, -1)[:3]
        return next((i for i in nouns if self.parse.lower[i] in person_words.DISPLAY_NOUNS), None)

    def own_tag(self, quotation: Quotation) -> Attribution | None:
        """The signature or the tag that follows it, if that has a source."""
        tag = find_signature(self.cues, quotation) or find_tag(
            self.cues, quotation, self.tail(quotation), any_verb=False
        )
        return tag if tag is not None and tag.source is not None else None

    def was_never_said(self, quotation: Quotation) -> bool:
        """`Lee never said "..."`, `Lee denied calling him "..."`."""
        parse = self.parse
        lead = [i for i in self.sentences.lead(parse.offsets.token(quotation.start)) if parse.is_word[i]]
        verbs = [i for i in lead if i in self.cues.propositions and parse.lower[i] in speech_verbs.DIRECT]
        if not verbs or not is_unsaid(parse, self.cues.propositions, verbs[0]):
            return False
        between = [i for i in lead if i > verbs[0]]
        has_own_phrase = any(parse.lower[i] in ("but", "on", "about", "beyond", "than", "because") for i in between)
        return not has_own_phrase and ";" not in parse.words[verbs[0] : lead[0] + 2] and not self._has_tag(quotation)

    def _nearest_verb(self, lead: list[int]) -> int | None:
        return next((i for i in lead if i in self.cues.propositions), None)

    def _has_tag(self, quotation: Quotation) -> bool:
        return find_tag(self.cues, quotation, self.tail(quotation), any_verb=False) is not None

    def tail(self, quotation: Quotation) -> list[int]:
        """The unquoted tokens that follow a quotation in its sentence."""
        inside = self.parse.text[quotation.start : quotation.end]
        ends_sentence = inside.rstrip(MARKS).endswith(".") and not self._after(quotation)[:1].islower()
        end = self.parse.offsets.tokens(quotation.start, quotation.end)[1]
        return [] if ends_sentence or not quotation.closed else self.sentences.unquoted(end, 1)

    def is_term(self, quotation: Quotation) -> bool:
        """`a "stage one" agreement`, `the "fairness clause"`: a term or a slogan, even in reported speech."""
        parse = self.parse
        start, end = parse.offsets.tokens(quotation.start, quotation.end)
        before, after = start - 2, end + 1
        if before >= 0 and parse.lower[before] == "the" and sum(parse.is_word[start:end]) < 3:
            return not any(
                word in speech_verbs.DIRECT or word == "as" for word in parse.lower[max(0, start - 6) : start]
            )
        if before < 0 or after >= len(parse) or parse.text[quotation.end - 1] in ",.":
            return False
        is_opened = parse.lower[before] in ("a", "an", "the", "those", "these")
        return is_opened and parse.tags[after] in ("NN", "NNS") and parse.ents[after] not in ("DATE", "TIME")

    def is_name(self, quotation: Quotation) -> bool:
        """Whether a quotation is a title, a nickname or a term."""
        if _NAMING.search(self._before(quotation)):
            return True
        words = re.findall(r"[^\W_][\w'’]*", self.parse.text[quotation.start : quotation.end])
        if len(words) > 12 or words[0].islower() or all(word.isupper() and len(word) > 1 for word in words[:3]):
            return False
        if any(word.islower() and word not in _TITLE_WORDS for word in words):
            return False
        # `chanted "Lock Her Up"`, `called her "The Iron Lady"`
        start = self.parse.offsets.token(quotation.start)
        verbs_before = [self.parse.lower[i] for i in self.sentences.lead(start)[:5] if i in self.cues.propositions]
        is_said = any(verb in speech_verbs.DIRECT and verb not in speech_verbs.AUTHORING for verb in verbs_before[:1])
        is_object = self.parse.tags[max(0, start - 2)] not in ("DT", "IN", "POS", "PRP$") or self._before(
            quotation
        ).endswith(" as")
        after = self.parse.offsets.token(quotation.end) + 1
        heads_a_verb = any(self.parse.tags[i][:2] in ("VB", "NN", "MD") for i in range(after, len(self.parse))[:1])
        return not (len(words) > 2 and is_said and is_object and not heads_a_verb)

    def _before(self, quotation: Quotation) -> str:
        return self.parse.text[max(0, quotation.start - 40) : quotation.start].rstrip().rstrip(MARKS).rstrip()

    def _after(self, quotation: Quotation) -> str:
        return self.parse.text[quotation.end : quotation.end + 40].lstrip().lstrip(MARKS).lstrip(" ")

    def _introduction(self, start: int, lead: list[int], is_introduced: bool, length: int) -> Attribution | None:
        """The attribution that comes before a quote in its sentence: `Ortiz said:`, `she called it`."""
        parse = self.parse
        if length == 1 and not is_introduced:
            # One marked word is a scare quote, unless a speech verb takes it as its complement.
            is_said = parse.deps[start] in ("oprd", "dobj", "ccomp", "intj") and parse.heads[start] in lead
            return self._cue_among([parse.heads[start]], start) if is_said else None
        if cue := self._cue_among(lead, start):
            return cue
        if is_introduced and length > 2:
            nearest = next((i for i in lead if parse.is_word[i]), None)
            ends_in_colon = any(parse.words[i] == ":" for i in lead[:3])
            for verb in lead:
                if parse.deps[verb] == "ROOT" and (cue := self.cues.at(verb)) and cue.source in self.cues.people:
                    return cue
            if ends_in_colon and nearest in self.cues.mention_at:
                return Attribution(None, self.cues.mention_at[nearest])
        return None

    def _cue_among(self, tokens: Iterable[int], quote_start: int) -> Attribution | None:
        """The speech verb that governs the quote, else the first one, that has a source."""
        parse = self.parse
        above = set(islice(parse.ancestors(quote_start), 20))
        for cue in sorted((i for i in tokens if self._may_be_cue(i, quote_start)), key=lambda i: i not in above):
            if parse.child(cue, ("xcomp",)) is not None and parse.lower[cue].startswith(("continu", "agree")):
                continue
            if attribution := self.cues.at(cue):
                return attribution
            if parse.lower[cue] in ("said", "says"):  # Said Ortiz: "..."
                source = phrase_after(self.cues, cue, [i for i in range(cue + 1, quote_start) if parse.is_word[i]])
                if source is not None:
                    return Attribution(cue, source)
        return None

    def _may_be_cue(self, i: int, quote_start: int) -> bool:
        parse, word = self.parse, self.parse.lower[i]
        if word in SPEECH_NOUNS and i not in self.cues.propositions:  # `Lee's description of her as "..."`
            return i < quote_start and parse.child(i, ("poss",)) is not None
        return word == "according" or (word in speech_verbs.DIRECT and not parse.tags[i].startswith("NN"))

    def _from_context(self, start: int, lead: list[int], previous: Attributed | None) -> Attribution:
        """With no cue of its own, a quote goes to whoever held the floor just before it."""
        parse = self.parse
        if subject := self._main_subject(lead):
            return subject
        last_quoted = parse.offsets.tokens(previous[0].start, previous[0].end)[1] - 1 if previous else -1
        same_sentence = self.sentences.edge(start - 1, -1)
        if previous and last_quoted in same_sentence:
            return previous[1]
        edge = same_sentence.stop
        last_word = next((i for i in range(edge, -1, -1)[:REACH] if parse.is_word[i]), None)
        if last_word is None:
            return NOBODY
        new_paragraph = any(
            parse.words[i].isspace() and self.sentences.breaks_paragraph(i) for i in range(last_word, start)
        )
        sentence = self.sentences.unquoted(last_word, -1)
        if previous and last_quoted >= self.sentences.edge(last_word, -1).stop:
            # A closed quote and then a new paragraph is how dialogue changes speaker.
            is_reply = new_paragraph and self.cues.quoted[last_word] and previous[1].cue is None
            return NOBODY if is_reply else previous[1]
        cue = self._cue_among(reversed(sentence), parse.roots[last_word])
        if cue and (cue.source in self.cues.people or not new_paragraph):
            return cue
        return self._main_subject(sentence) or NOBODY

    def _main_subject(self, tokens: list[int]) -> Attribution | None:
        for verb in reversed(tokens):
            if verb in self.cues.propositions and self.parse.deps[verb] in ("ROOT", "ccomp", "conj"):
                for subject in self.cues.propositions[verb].subjects:
                    if subject in self.cues.people and not self.cues.quoted[subject]:
                        return Attribution(None, subject)
        return None
