"""The tokens around one token, within its paragraph."""

from typing import NamedTuple

from spacy_satire.core.parse import RawParse


class Neighbours(NamedTuple):
    """A step of 1 is the token after token `i`, and -1 the one before. White space is passed over."""

    parse: RawParse
    i: int

    def token(self, step: int) -> int | None:
        words, direction = self.parse.words, 1 if step > 0 else -1
        for i in range(self.i + direction, len(words) if step > 0 else -1, direction):
            if not words[i].isspace():
                step -= direction
                if not step:
                    return i
            elif words[i].count("\n") > 1:
                break
        return None

    def word(self, step: int) -> str:
        """In lower case, or "" beyond the paragraph."""
        i = self.token(step)
        return "" if i is None else self.parse.words[i].lower()

    def tag(self, step: int) -> str:
        i = self.token(step)
        return "" if i is None else self.parse.tags[i]
