"""How we point into a Doc: by character offsets, which stay right when it is retokenised."""

from bisect import bisect_left, bisect_right
from typing import Any

from spacy.tokens import Doc

Range = tuple[int, int]  # start and end, the end excluded


def text_of(doc: Doc) -> str:
    """`doc.text`, without its cost of making every Token."""
    columns: Any = doc.to_array(["ORTH", "SPACY"]).reshape(-1, 2).T
    keys, spaces = columns.tolist()
    strings = doc.vocab.strings
    forms = {key: (word := strings[key], word + " ") for key in set(keys)}
    return "".join([forms[key][space] for key, space in zip(keys, spaces, strict=True)])


class Offsets:
    """Converts between character offsets and token indices."""

    def __init__(self, doc: Doc) -> None:
        starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).T
        self.starts: list[int] = starts.tolist()
        self.ends: list[int] = (starts + lengths).tolist()

    def tokens(self, start_char: int, end_char: int) -> Range:
        """The tokens that overlap these characters."""
        return bisect_right(self.ends, start_char), bisect_left(self.starts, end_char)

    def token(self, char: int) -> int:
        return bisect_right(self.ends, char)

    def chars(self, start: int, end: int) -> Range:
        return self.starts[start], self.ends[end - 1]
