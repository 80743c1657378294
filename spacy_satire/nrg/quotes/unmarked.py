"""Finds the direct speech that has no quotation marks: a transcript's turns, block quotations and signed epigraphs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_satire.core import speech_verbs
from spacy_satire.core.language import english_words
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.people import lexicon as person_words

from .cues import Cues
from .marks import MARKS
from .speech import Attribution

_WORD = r"[^\W\d_a-z][\w.'’-]{0,24}"
_CAPITALS = r"[A-Z][A-Z.'’-]{1,24}"
_ASIDE = r"(?: ?[(\[][^()\[\]\n]{1,60}[)\]])?"
# At the start of a line; or in capitals, after a sentence, where the line breaks were lost
_LABEL = re.compile(
    rf"(?:^[ \t]{{0,8}}(?P<line>{_WORD}(?: (?:{_WORD}|v[ao]n|de|al)){{0,4}}){_ASIDE}(?:, [A-Z][^:\n,]{{1,50}}{_ASIDE})?"
    rf"|(?<=[.?!)\]] )(?P<inline>{_CAPITALS}(?: {_CAPITALS}){{0,3}}){_ASIDE}):[ \t]+(?=\S)",
    re.MULTILINE,
)
_LINE = re.compile(r"\S(?:[^\n]|(?<![.?!:…\"”)\]\s])\r?\n(?=[^\S\n]*[^\s>—–-]))*")  # wrapped lines are joined
_LIST_ITEM = re.compile(r"[-*•–—]|\d+[.)]\s|https?:|@")
_QUOTED_LINES = re.compile(r"(?:^[ \t]{0,3}>.*(?:\n|\Z))+", re.MULTILINE)
_TWEET_SIGNATURE = re.compile(r"[—–-]\s?(?P<name>[^\n()—–]{1,50}?) ?\(@\w{1,20}\),? [A-Z][a-z]{2,8} \d")
_SIGNATURE = re.compile(r"(?:[—–―]|--?)\s?(?P<name>[^\n]{2,100})")
_STAGE_DIRECTION = re.compile(r"[(\[][^\n]{0,80}[)\]]\.?")
_SENTENCE_END = tuple(".?!…\"”'’)]-—")
_PREAMBLE = 1000  # characters that a transcript may have before its first turn
_LONGEST_GAP = 3  # paragraphs between two turns of an exchange inside an article
_FEWEST_WORDS = 4  # of a block quotation


class Turn(NamedTuple):
    label: Range  # tokens
    paragraphs: list[Range]  # characters


def find_turns(parse: Parse) -> list[Turn]:
    """ "VOSS: We will cut the tax." There must be two turns, since a headline has the same shape."""
    text = parse.text
    matches = list(_LABEL.finditer(text)) if ":" in text else []
    labels = [match["line"] or match["inline"] for match in matches]
    counts = Counter(label.split()[-1].lower() for label in labels)
    ends = [match.start() for match in matches[1:]] + [len(text)]  # any label ends a turn, even one in doubt
    turns = [
        Turn(parse.offsets.tokens(*match.span(match.lastgroup or 0)), list(_paragraphs(text, match.end(), end)))
        for match, end in zip(matches, ends, strict=False)
        if _names_a_speaker(parse, match, counts)
    ]
    turns = [turn for turn in turns if turn.paragraphs and text.endswith(_SENTENCE_END, *turn.paragraphs[0])]
    if len(turns) > 3 and turns[0].paragraphs[0][0] < _PREAMBLE:
        return turns
    # In an article, what follows a turn's first paragraph may be the writer's.
    exchanges = {id(t): t for pair in pairwise(turns) if len(pair[0].paragraphs) <= _LONGEST_GAP for t in pair}
    return [Turn(turn.label, turn.paragraphs[:1]) for turn in exchanges.values()]


def _names_a_speaker(parse: Parse, match: re.Match[str], counts: Counter[str]) -> bool:
    """ "Update:" and "Ingredients:" do not."""
    label = match["line"] or match["inline"]
    words = label.lower().split()
    last = parse.offsets.token(match.end(match.lastgroup or 0) - 1)
    if words[-1] in ("q", "a", "question", "answer") and len(words) == 1:
        return counts[words[-1]] > 1
    if words[0] in person_words.GIVEN_NAMES or (len(words) > 1 and person_words.title_noun(words[0])):
        return True
    if words[-1] in person_words.NOT_A_GIVEN_NAME | person_words.DOCUMENT_NOUNS | person_words.PLACES:
        return False
    if person_words.person_noun(words[-1], by_ending=False):
        return label.isupper() or counts[words[-1]] > 1
    if words[-1] in english_words() or words[-1] in STOP_WORDS:
        return parse.ents[last] == "PERSON" or (label.isupper() and counts[words[-1]] > 2)
    return label.isupper() or parse.ents[last] == "PERSON" or counts[words[-1]] > 1


def _paragraphs(text: str, start: int, end: int) -> Iterator[Range]:
    for match in _LINE.finditer(text, start, end):
        if not _STAGE_DIRECTION.fullmatch(line := match[0].rstrip()) and any(map(str.isalpha, line)):
            yield match.start(), match.start() + len(line)


def find_blocks(cues: Cues) -> Iterator[tuple[Range, Attribution]]:
    """Each paragraph that a colon introduces or that a name signs, as characters."""
    parse, text = cues.parse, cues.parse.text
    lines = list(_paragraphs(text, 0, len(text)))
    for number, (line, following) in enumerate(pairwise(lines)):
        if text[line[1] - 1] == ":" and (attribution := _introduction(cues, line)):
            yield from ((block, attribution) for block in _blocks_at(text, following) if _is_prose(text, block))
        elif number < 2 and text.endswith(_SENTENCE_END, *line) and (signed := _SIGNATURE.fullmatch(text, *following)):
            name = cues.name_starting_at.get(parse.offsets.token(signed.start("name")))
            if name is not None and _is_prose(text, line):
                yield line, Attribution(None, name.head)
    if "(@" in text:
        yield from _tweets(cues, lines)


def _introduction(cues: Cues, line: Range) -> Attribution | None:
    """ "Lee wrote in a letter:", but not "Lee said that three things would change:"."""
    parse = cues.parse
    start, end = parse.offsets.tokens(*line)
    last_words = (i for i in range(end - 1, start - 1, -1)[:25] if not cues.quoted[i])
    verb = next((i for i in last_words if i in cues.propositions or parse.words[i] == "."), None)
    if verb is None or parse.lower[verb] not in speech_verbs.DIRECT or cues.only_hears(verb):
        return None
    return cues.at(verb) if verb in cues.propositions else None


def _blocks_at(text: str, line: Range) -> list[Range]:
    """With no mark to show how far a block runs, its first paragraph. Markdown marks each line with ">"."""
    marked = _QUOTED_LINES.match(text, line[0])
    if marked is None:
        return [line]
    paragraphs = re.compile(r"[^\s>].*(?:\n>[ \t]*[^\s>].*)*").finditer(text, *marked.span())
    return [(match.start(), match.start() + len(match[0].rstrip())) for match in paragraphs]


def _is_prose(text: str, block: Range) -> bool:
    words = text[slice(*block)]
    is_marked = words[0] in MARKS or _LIST_ITEM.match(words) or _LABEL.match(words)
    return not is_marked and words.endswith(_SENTENCE_END) and len(words.split()) >= _FEWEST_WORDS


def _tweets(cues: Cues, lines: list[Range]) -> Iterator[tuple[Range, Attribution]]:
    """An embedded tweet ends "— Ann Lee (@annlee) May 1, 2020", on its own line or the next."""
    parse, text = cues.parse, cues.parse.text
    for before, line in pairwise([(0, 0), *lines]):
        if signed := _TWEET_SIGNATURE.search(text, *line):
            start = line[0] if signed.start() > line[0] else before[0]
            start = text.rfind("\n", start, signed.start() - 2) + 1 or start
            words = text[start : signed.start()].rstrip()
            name = [i for i in range(*parse.offsets.tokens(*signed.span("name"))) if parse.is_word[i]]
            if name and len(words.split()) >= _FEWEST_WORDS and not any(mark in words for mark in '"“”'):
                yield (start, start + len(words)), Attribution(None, cues.as_named(name[-1]))
