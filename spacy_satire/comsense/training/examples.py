"""Labelled Examples -> instances, each read once however many epochs there are."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_satire.comsense.features.instance import Instance

from .labels import gold_label

MAX_QUOTES = 6  # of a text, that training keeps in memory


class TrainingText(NamedTuple):
    whole: Instance
    quotes: list[Instance]  # each alone with its speaker


# By the reference Doc: spaCy copies the predicted one for every step, but hands over the same reference in every epoch.
TRAINING_TEXTS: WeakKeyDictionary[Doc, TrainingText] = WeakKeyDictionary()


def labelled(examples: Iterable[Example]) -> tuple[list[Example], np.ndarray]:
    """The examples that have a label, and which of them are satire."""
    pairs = [(eg, gold) for eg in examples if (gold := gold_label(eg.reference)) is not None]
    return [eg for eg, _ in pairs], np.array([gold for _, gold in pairs], dtype=bool)


def parsed_doc(example: Example, nlp: Language | None, component: str) -> Doc:
    """Whichever side has a parse. Failing that, the components of `nlp` that come before `component` make one."""
    for doc in example.predicted, example.reference:
        if doc.has_annotation("DEP"):
            return doc
    doc = example.predicted
    if nlp is not None:  # `annotating_components` do not run for initialization, which needs the parse all the same
        doc = doc.copy()
        for _, earlier in islice(nlp.components, nlp.component_names.index(component)):
            doc = earlier(doc)
    return doc
