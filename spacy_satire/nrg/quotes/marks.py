"""Finds the quotations: whatever is inside the outermost quotation marks, be it speech, a title or a scare quote.

It reads characters, because the tokenizer splits double backticks and leaves `said:"No` whole.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Quotation(NamedTuple):
    start: int  # the characters inside the marks
    end: int
    closed: bool


class Side(Enum):
    OPENS = auto()
    CLOSES = auto()
    MAY_CLOSE = auto()  # or else it is an inch mark or an apostrophe: 12", players'
    EITHER = auto()


class Mark(NamedTuple):
    start: int
    end: int
    side: Side


MARKS = "\"'`“”‘’„«»‹›"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")
# In hard-wrapped text a lone line break says nothing, so it ends only a quote that nothing else closes.
_LINE_END = re.compile(r"(?<=[.?!…])[^\S\r\n]*[\r\n]")
_DOUBLE = re.compile(r"``|‘‘|’’|''(?!')|[\"“”„‟«»＂]")
_DOUBLED = re.compile(rf'""|{_DOUBLE.pattern}')  # as a spreadsheet escapes them
_DOUBLED_PAIR = re.compile(r'(?<!\S)""\w[^"]*""')
# Not the apostrophe inside a word. The mark comes first in the pattern, since a search for that is quick.
_SINGLE = re.compile(r"['‘’`‹›](?:(?<![^\W_].)|(?<![`‹])(?![^\W_]))")
_ELISION = re.compile(r"(?:\d\ds?|em|til|till|tis|twas|cause|bout|n|s|t|d|m|ll|re|ve)(?![^\W_])", re.I)
_GLYPH_SIDES = {
    **dict.fromkeys(["``", "`", "‘‘", "“", "„", "‟", "«", "‘", "‹"], Side.OPENS),
    **dict.fromkeys(["’’", "”", "»", "’", "›"], Side.CLOSES),
}


def find_quotations(text: str) -> list[Quotation]:
    """One quotation for each pair of marks, or for each paragraph of a quote that runs on."""
    quotations: list[Quotation] = []
    runs_on = False
    for start, end in _paragraphs(text):
        pattern = _DOUBLED if _DOUBLED_PAIR.search(text, start, end) else _DOUBLE
        doubles = [_double_mark(text, m) for m in pattern.finditer(text, start, end)]
        taken = {i for mark in doubles for i in range(mark.start, mark.end)}
        singles = [_single_mark(text, m) for m in _SINGLE.finditer(text, start, end) if m.start() not in taken]
        if runs_on and doubles and doubles[0].side is Side.CLOSES:
            doubles.insert(0, Mark(start, start, Side.OPENS))
        found = list(_pair(text, doubles, end))
        runs_on = bool(found) and not found[-1].closed
        for quotation in _pair(text, [mark for mark in singles if mark], end):
            if quotation.closed or _may_run_on(text, quotation, start):
                found.append(quotation)
        for quotation in sorted(found, key=lambda s: (s.start, -s.end)):
            if not quotations or quotation.start > quotations[-1].end:
                quotations.append(quotation)
    return [trimmed for quotation in quotations if (trimmed := _trim(text, quotation))]


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for match in _BLANK_LINE.finditer(text):
        yield start, match.start()
        start = match.end()
    yield start, len(text)


def _side(text: str, match: re.Match[str]) -> Side:
    """The spacing decides, since typists and word processors often turn a mark the wrong way."""
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    free_before = not before.strip() or before in "([{"
    free_after = not after.strip() or after in ")]},;:?!" or (after == "." and not free_before)
    if free_before != free_after:
        return Side.OPENS if free_before else Side.CLOSES
    return _GLYPH_SIDES.get(match.group(), Side.EITHER)


def _double_mark(text: str, match: re.Match[str]) -> Mark:
    side = _side(text, match)
    if side is not Side.OPENS and text[match.start() - 1 : match.start()].isdigit():
        side = Side.MAY_CLOSE
    return Mark(*match.span(), side)


def _single_mark(text: str, match: re.Match[str]) -> Mark | None:
    side = _side(text, match)
    if side is Side.EITHER:
        side = Side.OPENS if text[match.end() : match.end() + 1].isalnum() else Side.CLOSES
    if _ELISION.match(text, match.end()):
        return None
    if side is Side.CLOSES and text.endswith(("s", "S", "in", " o"), 0, match.start()):
        side = Side.MAY_CLOSE
    return Mark(*match.span(), side)


def _pair(text: str, marks: list[Mark], end: int) -> Iterator[Quotation]:
    """Pair the marks of one family within one paragraph."""
    opened: int | None = None
    depth = 0
    for mark, closers in zip(marks, _closers_ahead(marks), strict=True):
        if opened is None:
            if mark.side in (Side.OPENS, Side.EITHER):
                opened, depth = mark.end, 0
        elif mark.side is Side.OPENS:
            before = text[max(opened, mark.start - 20) : mark.start].rstrip()
            if closers > depth + 1:
                depth += 1
            elif before.endswith((".", "?", "!", "…")) or _LINE_END.search(text, opened, mark.start):
                yield _unclosed(text, opened, mark.start)
                opened, depth = mark.end, 0
            elif before.endswith(",") and not closers and text[mark.end : mark.end + 1].islower():
                yield Quotation(opened, mark.start, True)  # a slipped space: `We will, "he said.`
                opened = None
            else:  # the earlier mark was a stray
                opened, depth = mark.end, 0
        elif mark.side is Side.MAY_CLOSE and closers > depth:
            continue
        elif depth:
            depth -= 1
        else:
            yield Quotation(opened, mark.start, True)
            opened = None
    if opened is not None:
        yield _unclosed(text, opened, end)


def _closers_ahead(marks: list[Mark]) -> list[int]:
    """For each mark, how many later closing marks have no opening mark after it."""
    counts = []
    count = 0
    for mark in reversed(marks):
        counts.append(count)
        if mark.side is Side.CLOSES:
            count += 1
        elif mark.side is Side.OPENS:
            count = max(0, count - 1)
    return counts[::-1]


def _unclosed(text: str, start: int, limit: int) -> Quotation:
    line_end = _LINE_END.search(text, start, limit)
    return Quotation(start, line_end.start() if line_end else limit, False)


def _may_run_on(text: str, quotation: Quotation, paragraph_start: int) -> bool:
    """A lone single mark opens a quote only where speech would start."""
    before = text[max(paragraph_start, quotation.start - 20) : quotation.start - 1].rstrip(" \t")
    return text[quotation.start : quotation.start + 1].isupper() and (not before or before[-1] in ":,\r\n")


def _trim(text: str, quotation: Quotation) -> Quotation | None:
    inside = text[quotation.start : quotation.end]
    if not any(map(str.isalnum, inside)):
        return None
    start = quotation.end - len(inside.lstrip())
    return Quotation(start, start + len(inside.strip()), quotation.closed)
