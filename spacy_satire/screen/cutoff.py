"""Chooses below which score the screen may clear a text."""

import numpy as np

LOSS = 0.01  # the share of what the second stage flags that the screen may lose, on outlets like the held-out ones
HIGHEST = 0.0  # in log-odds, at even odds: whatever the held-out texts allow, a text above it is not plainly sincere
SHORT = 150  # words. The screen is less sure of shorter texts, which are cheap to parse, so their cut-off is apart.
_FEWEST_TEXTS = 10

Cutoffs = dict[str, float]  # under "short" and "long". Texts of a length that has none are never cleared.


def length_class(words: float) -> str:
    return "short" if words < SHORT else "long"


def choose_cutoffs(log_odds: np.ndarray, words: np.ndarray) -> Cutoffs:
    """From the screen's log-odds for the held-out satire that the second stage flags, and those texts' lengths."""
    classes = np.array(list(map(length_class, words)), dtype=str)
    by_class = {name: log_odds[classes == name] for name in ("short", "long")}
    return {name: min(_lower_bound(found), HIGHEST) for name, found in by_class.items() if len(found) >= _FEWEST_TEXTS}


def _lower_bound(values: np.ndarray) -> float:
    """What the next value falls below with the probability LOSS."""
    count = len(values)
    if (count + 1) * LOSS >= 1:
        return float(np.quantile(values, LOSS, method="weibull"))
    from scipy.stats import t  # here, because only training needs it

    # Even the lowest of so few would lose too much, so this is the bound of a prediction interval.
    return float(
        min(values.min(), values.mean() + t.ppf(LOSS, count - 1) * values.std(ddof=1) * (1 + 1 / count) ** 0.5)
    )
