"""Fits both stages' calibrations, and the screen's cut-off, to held-out texts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from spacy_satire.comsense.features.extract import Analysis, extract_articles, extract_quotes
from spacy_satire.comsense.features.instance import Instance, lengths_of
from spacy_satire.comsense.features.readers import TextReaders
from spacy_satire.core.calibration import fit_calibration
from spacy_satire.screen.cutoff import choose_cutoffs
from spacy_satire.screen.stage import measure

from .excerpts import openings

MIN_QUOTES = 20  # of each label, for quotes to get a calibration of their own

Margins = Callable[[Sequence[Instance]], np.ndarray]


def fit_calibrations(
    margins_of: Margins, readers: TextReaders, texts: Sequence[Analysis], is_satire: np.ndarray
) -> dict[str, Any]:
    """The entries of the classifier's `cfg` that depend on held-out texts."""
    by_text = [list(_whole_and_openings(readers, text)) for text in texts]
    instances, strings = zip(*(part for parts in by_text for part in parts), strict=True)
    labels = np.repeat(is_satire, list(map(len, by_text)))
    margins, lengths = margins_of(instances), lengths_of(instances)
    articles = fit_calibration(margins, labels, lengths)
    state: dict[str, Any] = {"calibration": articles._asdict(), "quote_calibration": articles._asdict()}

    quotes_by_text = [extract_quotes([text])[0] for text in texts]
    quotes = [quote for of_text in quotes_by_text for quote in of_text]
    quote_labels = np.repeat(is_satire, list(map(len, quotes_by_text)))
    if np.bincount(quote_labels, minlength=2).min() >= MIN_QUOTES:
        state["quote_calibration"] = fit_calibration(margins_of(quotes), quote_labels, lengths_of(quotes))._asdict()

    if readers.screen is not None:
        screen_margins, word_counts = np.array([measure(readers.screen, string) for string in strings]).T
        screen = fit_calibration(screen_margins, labels, word_counts)
        is_found = labels & (articles.probabilities(margins, lengths) >= 0.5)
        state["screen_calibration"] = screen._asdict()
        log_odds = screen.log_odds(screen_margins, word_counts)
        state["screen_cutoffs"] = choose_cutoffs(log_odds[is_found], word_counts[is_found])
    return state


def _whole_and_openings(readers: TextReaders, text: Analysis) -> Iterator[tuple[Instance, str]]:
    """Each with its words. The readers see an opening alone, as they would see a text that short."""
    parse = text.parse
    (whole,) = extract_articles([text])
    for instance in whole, *openings(whole):
        sentences = instance.spans["sentence"]
        chars = (0, len(parse.text)) if instance is whole else parse.offsets.chars(sentences[0][0], sentences[-1][1])
        yield readers.add_to(instance, parse, chars), parse.text[slice(*chars)]
