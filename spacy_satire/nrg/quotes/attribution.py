"""The rules for which quotations are speech, and for which words of the text name their source."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.core.words import read_word_list
from spacy_satire.nrg.people.mentions import Mention
from spacy_satire.nrg.roles import lexicon as role_words
from spacy_satire.nrg.roles.propositions import Proposition

from .marks import Quotation, find_quotations


class Attribution(NamedTuple):
    cue: int | None
    source: int | None  # the head of the phrase that names the speaker


class Speech(NamedTuple):
    chars: Range
    span: Range
    cue: int | None
    source: int | None


SPEECH_NOUNS = frozenset(read_word_list(__file__, "speech_nouns.txt"))
NOBODY = Attribution(None, None)
_REACH = 60  # tokens between a quote and the words that attribute it
_MARKS = "\"'`“”‘’„«»‹›"
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|[.?!:\"”’'][ \t]*\r?\n[^\S\n]*$")
_TITLE_WORDS = frozenset("a an and at by de for from in into of on or the to v vs with".split())
_NAMING = re.compile(r"\b(?:so-called|titled|entitled|named|nicknamed|aka|word|term|phrase)$", re.IGNORECASE)


class Attributor:
    def __init__(self, parse: Parse, propositions: dict[int, Proposition], mentions: list[Mention]) -> None:
        self.parse = parse
        self.propositions = propositions
        self.quotations = find_quotations(parse.text)
        self.people = {mention.head for mention in mentions if mention.is_sure}
        self.mention_at = {i: m.head for m in reversed(mentions) if m.is_sure for i in range(*m.span)}
        self.quoted = [False] * len(parse)
        for quotation in self.quotations:
            start, end = parse.offsets.tokens(quotation.start, quotation.end)
            self.quoted[start:end] = [True] * (end - start)

    @cached_property
    def cues(self) -> list[Attribution]:
        """In order, every word outside the quotes that could attribute something, with its source."""
        parse = self.parse
        found: list[Attribution | None] = []
        for i, word in enumerate(parse.lower):
            if self.quoted[i]:
                continue
            if word == "according":
                found.append(self._according_to(i))
            elif i in self.propositions:
                found.append(Attribution(i, self._subject(i)))
            elif word in SPEECH_NOUNS:  # "Lee's remark", "a statement from Lee"
                link = parse.child(i, ("prep",))
                owner = parse.child(i, ("poss", "compound"))
                if owner is None and link is not None and parse.lower[link] in ("by", "from"):
                    owner = parse.child(link, ("pobj",))
                found.append(Attribution(i, owner))
        return [cue for cue in found if cue and cue.source is not None]

    def runs_on(self, previous: tuple[Quotation, Attribution] | None, quotation: Quotation) -> bool:
        """Whether a quotation is the next paragraph of an unclosed quote."""
        if previous is None or previous[0].closed or quotation.start - previous[0].end > 400:
            return False
        return not any(map(str.isalnum, self.parse.text[previous[0].end : quotation.start]))

    def attribute(self, quotation: Quotation, previous: tuple[Quotation, Attribution] | None) -> Attribution | None:
        """The cue and the source of a quotation, or None if it is not speech."""
        parse = self.parse
        start, end = parse.offsets.tokens(quotation.start, quotation.end)
        inside = parse.text[quotation.start : quotation.end]
        after = parse.text[quotation.end : quotation.end + 40].lstrip().lstrip(_MARKS).lstrip(" ")
        lead = self.sentence_part(start - 1, -1)
        opens_sentence = not any(parse.is_word[i] for i in lead)
        is_introduced = self._before(quotation).endswith((",", ":", "—", "–", "-"))
        is_utterance = opens_sentence or is_introduced

        if previous and self.runs_on(previous, quotation):
            return previous[1]
        ends_sentence = inside.rstrip(_MARKS).endswith(".") and not after[:1].islower()
        tail = [] if ends_sentence or not quotation.closed else self.sentence_part(end, 1)
        is_set_off = inside.rstrip(_MARKS + " ")[-1:] in ",?!.…" or after.startswith((",", "—", "–", "-"))
        is_name = self.is_name(quotation)
        may_have_tag = is_set_off or (opens_sentence and not is_name)
        if may_have_tag and (tag := self._tag(quotation, tail, any_verb=opens_sentence)):
            return tag if is_utterance or not is_name else None

        is_sentence = inside.rstrip(_MARKS + " ")[-1:] in ".?!…" or not quotation.closed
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

    def sentence_edge(self, first: int, step: int) -> range:
        """The tokens from `first` outwards to the edge of the sentence. The parser's edges slip near quotes."""
        words = self.parse.words
        reach = range(first, len(words) if step > 0 else -1, step)[:_REACH]
        for i in reach:
            if words[i] in (".", "?", "!") or (words[i].isspace() and self._breaks_paragraph(i)):
                return range(first, i, step)
        return reach

    def sentence_part(self, first: int, step: int) -> list[int]:
        return [i for i in self.sentence_edge(first, step) if not self.quoted[i]]

    def _breaks_paragraph(self, space: int) -> bool:
        start, end = self.parse.offsets.chars(space, space + 1)
        return bool(_PARAGRAPH_BREAK.search(self.parse.text[max(0, start - 2) : end]))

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
        verbs_before = [self.parse.lower[i] for i in self.sentence_part(start - 1, -1)[:5] if i in self.propositions]
        is_said = any(verb in speech_verbs.DIRECT and verb not in speech_verbs.AUTHORING for verb in verbs_before[:1])
        is_object = self.parse.tags[max(0, start - 2)] not in ("DT", "IN", "POS", "PRP$") or self._before(
            quotation
        ).endswith(" as")
        after = self.parse.offsets.token(quotation.end) + 1
        heads_a_verb = any(self.parse.tags[i][:2] in ("VB", "NN", "MD") for i in range(after, len(self.parse))[:1])
        return not (len(words) > 2 and is_said and is_object and not heads_a_verb)

    def _before(self, quotation: Quotation) -> str:
        return self.parse.text[max(0, quotation.start - 40) : quotation.start].rstrip().rstrip(_MARKS).rstrip()

    def _tag(self, quotation: Quotation, tail: list[int], any_verb: bool) -> Attribution | None:
        """The attribution that directly follows a quote: `said Ortiz`, `the mayor of Lodi added`."""
        parse = self.parse
        words = [i for i in tail if parse.is_word[i]]
        if not words:
            return None
        first = words[0]
        glued = parse.offsets.tokens(quotation.end - 1, quotation.end)[0]
        if parse.lower[glued].rpartition('"')[2].rpartition("”")[2] in speech_verbs.DIRECT and (
            parse.offsets.ends[glued] > quotation.end
        ):
            return Attribution(glued, self._phrase_after(glued, words))
        if parse.lower[first] == "according":
            return self._according_to(first)
        if parse.lower[first] in speech_verbs.DIRECT or (any_verb and parse.tags[first] in ("VBD", "VBZ")):
            source = self._phrase_after(first, words[1:])
            is_tag = parse.lower[first] in speech_verbs.DIRECT or source in self.people
            if is_tag and source is not None and not parse.lower[first].endswith("ing"):
                return Attribution(first, source)
        if not parse.tags[first].startswith(("NN", "PRP", "DT", "JJ", "CD")):
            return None
        for verb in words:
            if parse.deps[verb] in ("relcl", "acl", "aux", "auxpass", "amod", "compound"):
                continue
            is_speech = parse.lower[verb] in speech_verbs.DIRECT and not parse.tags[verb].startswith("NN")
            if is_speech or verb in self.propositions:
                source = self._subject(verb)
                if source is None or not first <= source < verb:
                    source = self._phrase_after(first - 1, [i for i in words if i < verb])
                if is_speech or (any_verb and source in self.people):
                    return Attribution(verb, source)
                return None
        if any_verb and first in self.mention_at and len(words) <= 4:  # "Less is more." - Ann Lee
            return Attribution(None, self.mention_at[first])
        return None

    def _phrase_after(self, i: int, words: list[int]) -> int | None:
        """The head of the noun phrase that starts with the first of these words."""
        parse = self.parse
        if not words or parse.tags[words[0]] in ("IN", "TO", "CC", "WDT"):
            return None
        head = words[0]
        if head in self.mention_at and parse.deps[self.mention_at[head]] not in ("poss", "compound"):
            return self.mention_at[head] if self.mention_at[head] > i else None
        for above in islice(parse.ancestors(head), 8):
            if above <= i or above not in words or parse.tags[above][:2] == "VB":
                break
            head = above
        return self.mention_at.get(head, head) if parse.tags[head].startswith(("NN", "PRP", "CD")) else None

    def _according_to(self, cue: int) -> Attribution | None:
        link = self.parse.neighbour(cue, 1)
        source = None if link is None else self.parse.child(link, ("pobj",))
        return None if source is None else Attribution(cue, source)

    def _subject(self, verb: int) -> int | None:
        """Who does the saying. One who "was told" does not, and one who "was quoted" does."""
        proposition = self.propositions.get(verb)
        if proposition is None:
            return None
        agents = [role.head for role in proposition.roles if role.label == "A0"]
        if self.parse.lower[verb] == "quoted":
            agents = [role.head for role in proposition.roles if role.label == "A1"]
        elif self.parse.lower[verb] in role_words.UNACCUSATIVE:
            agents = proposition.subjects
        return next((i for i in agents if not self.quoted[i]), None)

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
                if parse.deps[verb] == "ROOT" and (source := self._subject(verb)) in self.people:
                    return Attribution(verb, source)
            if ends_in_colon and nearest in self.mention_at:
                return Attribution(None, self.mention_at[nearest])
        return None

    def _cue_among(self, tokens: Iterable[int], quote_start: int) -> Attribution | None:
        """The speech verb that governs the quote, else the first one, that has a source."""
        parse = self.parse
        above = set(islice(parse.ancestors(quote_start), 20))
        cues = [i for i in tokens if parse.lower[i] == "according" or parse.lower[i] in speech_verbs.DIRECT]
        for cue in sorted(cues, key=lambda i: i not in above):
            if parse.lower[cue] == "according":
                return self._according_to(cue)
            if parse.child(cue, ("xcomp",)) is not None and parse.lower[cue].startswith(("continu", "agree")):
                continue
            source = self._subject(cue)
            if source is None and parse.lower[cue] in ("said", "says"):  # Said Ortiz: "..."
                source = self._phrase_after(cue, [i for i in range(cue + 1, quote_start) if parse.is_word[i]])
            if source is not None:
                return Attribution(cue, source)
        return None

    def _from_context(self, start: int, lead: list[int], previous: tuple[Quotation, Attribution] | None) -> Attribution:
        """With no cue of its own, a quote goes to whoever held the floor just before it."""
        parse = self.parse
        if subject := self._main_subject(lead):
            return subject
        last_quoted = parse.offsets.tokens(previous[0].start, previous[0].end)[1] - 1 if previous else -1
        same_sentence = self.sentence_edge(start - 1, -1)
        if previous and last_quoted in same_sentence:
            return previous[1]
        edge = same_sentence.stop
        last_word = next((i for i in range(edge, -1, -1)[:_REACH] if parse.is_word[i]), None)
        if last_word is None:
            return NOBODY
        new_paragraph = any(parse.words[i].isspace() and self._breaks_paragraph(i) for i in range(last_word, start))
        sentence = self.sentence_part(last_word, -1)
        if previous and last_quoted >= self.sentence_edge(last_word, -1).stop:
            # A closed quote and then a new paragraph is how dialogue changes speaker.
            is_reply = new_paragraph and self.quoted[last_word] and previous[1].cue is None
            return NOBODY if is_reply else previous[1]
        cue = self._cue_among(reversed(sentence), parse.roots[last_word])
        if cue and (cue.source in self.people or not new_paragraph):
            return cue
        return self._main_subject(sentence) or NOBODY

    def _main_subject(self, tokens: list[int]) -> Attribution | None:
        for verb in reversed(tokens):
            if verb in self.propositions and self.parse.deps[verb] in ("ROOT", "ccomp", "conj"):
                for subject in self.propositions[verb].subjects:
                    if subject in self.people and not self.quoted[subject]:
                        return Attribution(None, subject)
        return None
