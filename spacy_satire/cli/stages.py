"""A task's first stage and its pipeline. spaCy and the host are loaded only once a text needs them."""

import gc
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from spacy_satire.core.bundled import CLASSIFIER_FOLDER, DEFAULT_THRESHOLD
from spacy_satire.core.host import STOCK_HOSTS
from spacy_satire.core.weights import WEIGHTS_NAME, read_state_and_file
from spacy_satire.screen.stage import SCREEN_FILE, FirstStage, unpack_screen

from .fingerprint import OURSELVES, require_unchanged
from .task import Task

if TYPE_CHECKING:
    from spacy.language import Language

# The vocabulary and the caches grow with every new word. Loading afresh now and then keeps memory flat, and costs
# less than a memory zone, in which the tokenizer caches nothing.
MAX_NEW_STRINGS = 100_000


def load(task: Task) -> Language:
    from .pipeline import load_pipeline

    return load_pipeline(task)


class Stages:
    def __init__(self, task: Task, load: Callable[[Task], Language] = load) -> None:
        self._task, self._load = task, load
        self._nlp: Language | None = None
        self._max_strings = 0

    def first_stage(self) -> tuple[FirstStage, float]:
        """The classifier's, and its threshold. A stock host has no classifier, so it will get the bundled one."""
        task = self._task
        if task.model in STOCK_HOSTS and find_spec(task.model):
            state, screen = read_state_and_file(CLASSIFIER_FOLDER / WEIGHTS_NAME, SCREEN_FILE)
            require_unchanged(task, OURSELVES)
            threshold = DEFAULT_THRESHOLD if task.threshold is None else task.threshold
            return FirstStage.of(state, unpack_screen(screen), task.prior), threshold
        from .pipeline import first_classifier

        classifier = first_classifier(self.pipeline())
        return classifier.first_stage, classifier.threshold

    def pipeline(self) -> Language:
        """Ask again for each batch, and keep no Doc, so that it can be renewed."""
        if self._nlp is not None and len(self._nlp.vocab.strings) > self._max_strings:
            self._nlp = None
            gc.collect()
        if self._nlp is None:
            self._nlp = self._load(self._task)
            self._max_strings = len(self._nlp.vocab.strings) + MAX_NEW_STRINGS
        return self._nlp
