"""Proposes the stretches of a sentence that a cue of reported speech could report."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_satire.core import speech_verbs
from spacy_satire.core.inflection import base_form
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.people import lexicon as person_words
from spacy_satire.nrg.rankers import Option, bucket

from .cues import FINITE_TAGS, Cues
from .marks import MARKS
from .sentences import Sentences
from .speech import Attribution

_COMPLEMENTS = ("ccomp", "xcomp", "dobj", "oprd", "prep", "acomp", "attr", "acl", "dative", "relcl", "advcl")
_MAX_COMPLEMENTS = 4
_AROUND = "around"  # the clause that a cue interrupts or follows
_REST, _START = "rest", "start"  # of the sentence, for when the parser gives a verb of saying no clause
_CIRCUMSTANCES = frozenset("in at during with from after before by via through since outside".split())
_TELLING = ("tell", "tells", "told", "telling", "ask", "asks", "asked", "asking")
_LONGEST_TAG = 6  # tokens from a source to its cue


class Complement(NamedTuple):
    kind: str  # its dependency label, with any preposition, or one of the three above
    head: int


def find_complements(parse: Parse, cue: int) -> list[Complement]:
    around, sides = Complement(_AROUND, parse.heads[cue]), [Complement(_REST, cue), Complement(_START, cue)]
    word = parse.lower[cue]
    if word == "according":
        return [around, *sides]
    found = []
    for child in parse.children[cue]:
        dep = parse.deps[child]
        if dep in _COMPLEMENTS and parse.is_word[child] and (child > cue or dep == "ccomp"):
            found.append(Complement(f"prep {parse.lower[child]}" if dep == "prep" else dep, child))
    has_clause = any(kind == "ccomp" for kind, _ in found)
    found = found[:_MAX_COMPLEMENTS]
    is_aside = parse.deps[cue] == "advcl" and word in speech_verbs.DIRECT and not has_clause  # "as Lee said"
    if is_aside or parse.deps[cue] == "parataxis":
        found.insert(0, around)
    if word in speech_verbs.NEUTRAL and not has_clause and parse.tags[cue].startswith("VB"):
        found += sides
    return found


def propose_contents(cues: Cues, attribution: Attribution, complements: list[Complement]) -> Iterator[Option[Range]]:
    """Each complement, and each run of those that follow the cue."""
    cue = attribution.cue or 0
    spans = [_span_of(cues, attribution, complement) for complement in complements]
    is_joinable = [kind not in (_AROUND, _REST, _START) and head > cue for kind, head in complements]
    for first, complement in enumerate(complements):
        if _is_circumstance(cues, cue, complement):
            continue
        for last in range(first, len(complements)):
            if last > first and not (is_joinable[first] and is_joinable[last]):
                break
            span = _trimmed(cues, spans[first][0], _end_of_report(cues, spans[first][0], spans[last][1]))
            if _can_be_reported(cues, cue, complement.kind, span):
                yield Option(span, "content", _features(cues.parse, cue, complements, (first, last), span))


def _can_be_reported(cues: Cues, cue: int, kind: str, span: Range) -> bool:
    parse, (start, end) = cues.parse, span
    if start >= end or start <= cue < end or parse.lower[start] in ("which", "who"):
        return False
    return kind not in (_REST, _START) or any(parse.tags[i] in FINITE_TAGS and not cues.quoted[i] for i in range(*span))


def _features(parse: Parse, cue: int, complements: list[Complement], run: tuple[int, int], span: Range) -> list[str]:
    word = base_form(parse.lower[cue], parse.tags[cue])
    first, last = (complements[i] for i in run)
    noun = parse.child(last.head, ("pobj",)) or last.head
    return [
        f"first {first.kind} {span[0] < cue}",
        f"first {first.kind} {word}",
        f"last {last.kind} {last is not first} {parse.ents[noun]}",
        f"last {last.kind} {word}",
        f"noun {parse.lower[noun]}",
        f"length {bucket(span[1] - span[0])}",
        f"verb {first.kind} {any(tag in FINITE_TAGS for tag in parse.tags[slice(*span)])}",
        *(f"without {kind}" for kind, _ in (*complements[: run[0]], *complements[run[1] + 1 :])),
    ]


def _is_circumstance(cues: Cues, cue: int, complement: Complement) -> bool:
    """Whether a phrase says when, where or to whom something was said, and not what."""
    parse, (kind, head) = cues.parse, complement
    word = parse.lower[cue]
    if kind in ("advcl", "relcl", "dative"):
        return True
    if kind == "xcomp":  # in "went on to say", the second verb is the cue
        return parse.lower[head] in speech_verbs.NEUTRAL and word not in speech_verbs.UNDERTAKING
    if kind == "dobj":
        is_someone = head in cues.people or parse.ents[head] in ("PERSON", "ORG")
        return parse.ents[head] == "DATE" or (is_someone and word in _TELLING)
    noun = parse.child(head, ("pobj",)) if kind.startswith("prep") else None
    if noun is None:
        return False
    link = parse.lower[head]
    if word in speech_verbs.NEUTRAL:
        return link not in ("about", "of")
    is_medium = link == "in" and parse.lower[noun] in person_words.DOCUMENT_NOUNS
    return is_medium or parse.ents[noun] in ("DATE", "TIME") or (link in _CIRCUMSTANCES and word in speech_verbs.DIRECT)


def _span_of(cues: Cues, attribution: Attribution, complement: Complement) -> Range:
    parse, cue, source = cues.parse, attribution.cue or 0, attribution.source or 0
    sentences, tag_start = Sentences(parse, cues.quoted), min(cue, parse.noun_phrase(source)[0])
    if complement.kind == _AROUND:  # the longer side of it
        (start, end), own = parse.subtrees[complement.head], parse.subtrees[cue]
        return max((start, own[0]), (own[1], end), key=lambda span: span[1] - span[0])
    if complement.kind == _REST:
        start = max(cue + 1, parse.subtrees[source][1] if source > cue else 0)
        return start, max(start, sentences.edge(cue, 1).stop)
    if complement.kind == _START:
        is_tag = parse.neighbour_word(tag_start, -1) == "," and cue - tag_start < _LONGEST_TAG
        return sentences.edge(tag_start - 1, -1).stop + 1 if is_tag else tag_start, tag_start
    start, end = parse.subtrees[complement.head]
    return (max(start, cue + 1), end) if complement.head > cue else (start, min(end, tag_start))


def _end_of_report(cues: Cues, start: int, end: int) -> int:
    """The parser runs it on into a whole quote after a colon, or into ", saying that"."""
    parse = cues.parse
    for i in range(start + 1, end - 1):
        if cues.quoted[i] or parse.is_word[i]:
            continue
        following = parse.neighbour_word(i, 1)
        if parse.words[i] == ":" and following in MARKS:
            return i
        if parse.words[i] == "," and following in speech_verbs.NEUTRAL and following.endswith("ing"):
            return i
    return end


def _trimmed(cues: Cues, start: int, end: int) -> Range:
    """Without its "that" and its punctuation, but with the whole of any quotation that it cuts, marks and all."""
    parse = cues.parse
    while start < end and (not parse.is_word[start] or (parse.lower[start] == "that" and parse.deps[start] == "mark")):
        start += 1
    while start < end and not parse.is_word[end - 1] and parse.words[end - 1] != "%":
        end -= 1
    while start < end < len(parse) and cues.quoted[end - 1] and cues.quoted[end]:
        end += 1
    while 0 < start < end and cues.quoted[start] and cues.quoted[start - 1]:
        start -= 1
    if start < end:
        start -= start > 0 and cues.quoted[start] and parse.words[start - 1] in MARKS
        end += end < len(parse) and cues.quoted[end - 1] and parse.words[end] in MARKS
    return start, end
