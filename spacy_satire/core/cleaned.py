"""A text without its house style, which is what the screen and the encoder read.

Boilerplate, commas, dashes and Markdown's emphasis go. Quotation marks become straight and double, and any run of
white space one space. The user's text is never changed: each character that is left knows its place in it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .boilerplate import find_boilerplate

MAX_REACH = 200_000  # characters that are ever looked at: enough to get past an embedded image
_SPARE = 2000  # characters beyond the limit that are cleaned at first, which is nearly always enough

_DROPPED = 0
_SPACE, _QUOTE, _APOSTROPHE, _HYPHEN, _STOP = map(ord, " \"'-.")


def _build_table() -> NDArray[np.uint32]:
    """What each character of the basic plane becomes."""
    table = np.arange(2**16, dtype=np.uint32)
    table[0xD800:0xE000] = _DROPPED  # halves of surrogate pairs, which no tokenizer takes
    table[:_SPACE] = _SPACE
    table[0x2000:0x200B] = _SPACE
    for characters, replacement in (
        ("\x85\xa0\u2028\u2029\u202f\u3000–—―", _SPACE),
        ("“”„«»″", _QUOTE),
        ("‘’`´′", _APOSTROPHE),
        ("‐‑", _HYPHEN),
        ("…", _STOP),
        (",*_\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufffd", _DROPPED),
    ):
        table[list(map(ord, characters))] = replacement
    return table


_TABLE = _build_table()
_IS_ALPHANUMERIC = np.array([chr(code).isalnum() for code in range(0x250)] + [False])  # Latin, then all the rest


class CleanedText(NamedTuple):
    text: str
    offsets: NDArray[np.int64]  # of each of its characters, in the user's text

    def locate(self, starts: np.ndarray, ends: np.ndarray) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where these ranges of the cleaned text, none of them empty, lie in the user's."""
        return self.offsets[starts], self.offsets[ends - 1] + 1


def clean(text: str, limit: int) -> CleanedText:
    """The first `limit` characters of the cleaned text. The work is bounded, however long the text."""
    reach = limit + _SPARE
    cleaned = _clean_all(text[:reach])
    if len(cleaned.text) < limit and len(text) > reach:
        cleaned = _clean_all(text[:MAX_REACH])
    return CleanedText(cleaned.text[:limit], cleaned.offsets[:limit])


def _clean_all(text: str) -> CleanedText:
    # With a space at each end, every character of the text has two neighbours.
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    codes = np.where(codes < len(_TABLE), _TABLE.take(codes, mode="clip"), codes)
    for start, end in find_boilerplate(text):
        codes[start + 1 : end + 1] = _SPACE
    places = np.flatnonzero(codes != _DROPPED)
    codes = codes[places]
    _replace_outside_words(codes, _APOSTROPHE, _QUOTE)
    _replace_outside_words(codes, _HYPHEN, _SPACE)
    is_repeat = (codes[1:] == codes[:-1]) & ((codes[1:] == _SPACE) | (codes[1:] == _QUOTE) | (codes[1:] == _STOP))
    kept = np.flatnonzero(~is_repeat)[:-1] + 1  # without the spaces at the ends
    return CleanedText(codes[kept].tobytes().decode("utf-32-le"), places[kept] - 1)


def _replace_outside_words(codes: NDArray[np.uint32], mark: int, replacement: int) -> None:
    places = np.flatnonzero(codes == mark)
    before, after = (_IS_ALPHANUMERIC.take(codes[places + step], mode="clip") for step in (-1, 1))
    codes[places[~(before & after)]] = replacement
