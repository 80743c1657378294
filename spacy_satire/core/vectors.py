"""The bundled table of word vectors. A model copies what it needs of it when training starts."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .keys import Keys

TABLE_PATH = Path(__file__).with_name("data") / "vectors.npz"


def read_vectors(path: str | None = None) -> tuple[Keys, NDArray[np.int8]]:
    """The sorted keys of lower-cased words, and their unit vectors times 127, the most telling dimension first."""
    with np.load(path or TABLE_PATH, allow_pickle=False) as table:
        return table["keys"], table["vectors"]
