"""Finds the sincere texts that are hard. The screen clears the easy ones, so the encoder is rarely asked about them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from scripts.data.texts import LabelledText
from spacy_satire.screen.training import fit

LOGITS_PER_MARGIN = 3.5  # about what calibrating a screen gives


def screen_errors(texts: Sequence[LabelledText]) -> NDArray[np.float64]:
    """The probability that each text's wrong label gets from a screen fitted on the other half of the texts."""
    margins = np.zeros(len(texts))
    for half in 0, 1:
        others = texts[1 - half :: 2]
        screen = fit([t.text for t in others], [t.is_satire for t in others], [t.group for t in others])
        margins[half::2] = screen.margins(text.text for text in texts[half::2])
    return expit(LOGITS_PER_MARGIN * np.where([text.is_satire for text in texts], -margins, margins))
