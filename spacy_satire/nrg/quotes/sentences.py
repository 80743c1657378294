"""Finds the edges of the sentence around a quotation by its punctuation. The parser's edges slip near quotes."""

import re
from collections.abc import Sequence

from spacy_satire.core.parse import Parse

from .marks import MARKS

REACH = 60  # tokens between a quote and the words that attribute it
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|[.?!:\"”’'][ \t]*\r?\n[^\S\n]*$")


class Sentences:
    def __init__(self, parse: Parse, quoted: Sequence[bool]) -> None:
        self.parse = parse
        self.quoted = quoted

    def edge(self, first: int, step: int) -> range:
        """The tokens from `first` outwards to the edge of the sentence."""
        words = self.parse.words
        reach = range(first, len(words) if step > 0 else -1, step)[:REACH]
        for i in reach:
            if words[i] in (".", "?", "!") or (words[i].isspace() and self.breaks_paragraph(i)):
                return range(first, i, step)
        return reach

    def unquoted(self, first: int, step: int) -> list[int]:
        return [i for i in self.edge(first, step) if not self.quoted[i]]

    def lead(self, quote_start: int) -> list[int]:
        """The unquoted tokens before a quote in its sentence, nearest first. After a colon, that spans a line break."""
        words = self.parse.words
        before = range(quote_start - 1, -1, -1)[:4]
        last = next((i for i in before if not words[i].isspace() and words[i] not in MARKS), None)
        return self.unquoted(last if last is not None and words[last] == ":" else quote_start - 1, -1)

    def breaks_paragraph(self, space: int) -> bool:
        start, end = self.parse.offsets.chars(space, space + 1)
        return bool(_PARAGRAPH_BREAK.search(self.parse.text[max(0, start - 2) : end]))
