"""32-bit keys for words and features. Stored weights depend on these hashes."""

import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

type Keys = NDArray[np.uint32]


@lru_cache(maxsize=2**16)
def key_of(text: str) -> int:
    return zlib.crc32(text.encode("utf8", "surrogatepass"))


def mix(name: str, *columns: np.ndarray) -> Keys:
    """One key for each row of these columns of whole numbers."""
    mixed = np.full(len(columns[0]), key_of(name), dtype=np.uint64)
    for column in columns:
        mixed = (mixed ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return mixed.astype(np.uint32)


def find(vocabulary: Keys, keys: Keys) -> NDArray[np.int64]:
    """The place of each key in a sorted vocabulary, or -1."""
    if not len(vocabulary):
        return np.full(len(keys), -1)
    places = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    return np.where(vocabulary[places] == keys, places, -1)


def is_one_of(keys: np.ndarray, few: np.ndarray) -> np.ndarray:
    """np.isin, without its fixed cost, which is most of the time on a headline."""
    return (keys[:, None] == few).any(axis=1)
