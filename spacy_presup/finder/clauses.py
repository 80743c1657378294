"""The words of a clause."""

from spacy.lang.lex_attrs import is_punct

from spacy_satire.core import speech_verbs
from spacy_satire.core.offsets import Range
from spacy_satire.core.parse import Parse

from .adverb_uses import Use

_MAX_REACH = 80  # tokens on either side of a governor; a longer clause is a run-on
_MAX_TAKEN = 5  # tokens
_COORDINATED = ("cc", "conj", "parataxis")


class Clauses:
    """Each is known by its governor."""

    def __init__(self, parse: Parse) -> None:
        self._parse, self._lower = parse.raw, parse.lower
        self._known: dict[int, Range] = {}

    def of_use(self, use: Use) -> Range:
        governor = use.governor
        if use.word == "yet" and self._parse.deps[governor] == "xcomp":  # "has yet to reply"
            governor = self._parse.heads[governor]
        return self.around(governor, (use.adverb, use.adverb + 1))

    def around(self, governor: int, trigger: Range) -> Range:
        start, end = self.under(governor)
        return min(start, trigger[0]), max(end, trigger[1])

    def under(self, governor: int) -> Range:
        """The words under a governor, less the clauses that are only joined to its own."""
        if governor not in self._known:
            self._known[governor] = self._find(governor)
        return self._known[governor]

    def _find(self, governor: int) -> Range:
        parse = self._parse
        start, end = parse.extents[governor]
        for child in parse.children[governor]:
            dep = parse.deps[child]
            if child > governor and dep in _COORDINATED and (parse.tags[child].startswith("VB") or dep == "cc"):
                end = min(end, parse.extents[child][0])
            elif child < governor and dep == "ccomp" and self._lower[governor] not in speech_verbs.NEUTRAL:
                start = max(start, parse.extents[child][1])
        start, end = max(start, governor - _MAX_REACH), min(end, governor + _MAX_REACH)
        start = self._after_a_headline(start, governor)
        end = next((i for i in range(governor + 1, end) if self._is_blank_line(i)), end)
        while start < governor and self._is_joiner(start):
            start += 1
        while end - 1 > governor and self._is_mark(end - 1):
            end -= 1
        return start, end

    def before(self, governor: int, limit: int) -> Range:
        """The part of a governor's clause that comes before the token `limit`."""
        start, end = self.under(governor)
        end = min(end, limit)
        while end - 1 > start and self._is_joiner(end - 1):
            end -= 1
        return start, end

    def _after_a_headline(self, start: int, governor: int) -> int:
        """The parser runs a headline into the sentence after it, and may give it that sentence's first words."""
        for i in reversed(range(max(0, start - _MAX_TAKEN), governor)):
            if self._is_blank_line(i):
                is_taken = any(head < i for head in self._parse.heads[i + 1 : start])
                return i + 1 if i >= start or is_taken else start
        return start

    def _is_blank_line(self, i: int) -> bool:
        return self._parse.words[i].count("\n") > 1

    def _is_mark(self, i: int) -> bool:
        return is_punct(self._parse.words[i]) or self._parse.words[i].isspace()

    def _is_joiner(self, i: int) -> bool:
        return self._is_mark(i) or self._parse.deps[i] == "cc"
