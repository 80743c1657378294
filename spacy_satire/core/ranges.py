"""Arithmetic on many ranges at once."""

import numpy as np


def expand(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every number of every range, in order, after which range it is in."""
    lengths = ends - starts
    numbers = np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return np.repeat(np.arange(len(lengths)), lengths), numbers
