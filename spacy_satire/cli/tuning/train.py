"""One run of `train`: a labelled table -> a whole pipeline, tuned from the bundled weights."""

import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_satire.cli import terminal
from spacy_satire.cli.task import UsageError
from spacy_satire.comsense.training.batcher import OutletBatcher
from spacy_satire.comsense.training.holding_out import Source, hold_out
from spacy_satire.core.language import find_language
from spacy_satire.core.loading import load_trimmed
from spacy_satire.files.labelled import as_example, set_label
from spacy_satire.files.labels import Labelled, LabelReader

from .comparison import compare
from .figures import Judged

MIN_TEXTS = 10  # of each label, so that some can be trained on, some calibrate and some compare

_CLASSIFIER = "comsense_classifier"
_BATCHER = OutletBatcher(size=64, outlet_cap=100, balance=True)
_STEPS = 50, 400  # the fewest and the most
_EPOCHS = 4
_LEARNING_RATE = 0.0015
_DROPOUT = 0.1
_MARK = "tuned_by"  # in the meta of a pipeline that this command wrote


@dataclass
class TrainRun:
    labels: LabelReader
    inputs: list[Path]
    held_out: Path | None
    output: Path
    overwrite: bool
    host: str
    quiet: bool

    def start(self) -> None:
        self._check_output()
        learned, compared = self._divide()
        trained, calibrating = _hold_out(learned)
        _require_both_labels(trained, 1, "that are left to train on")
        _require_both_labels(calibrating, 1, "that are held out to calibrate")
        parser, nlp = self._load_host()
        classifier: Any = nlp.get_pipe(_CLASSIFIER)
        train, dev, test = self._parse(parser, trained, calibrating, compared)
        bundled = _judge(classifier, compared, test)
        self._tune(nlp, classifier, train, dev)
        tuned = _judge(classifier, compared, test)
        self._save(nlp)
        compare(bundled, tuned, learned)
        if not classifier.first_stage.cutoffs:
            terminal.say("Too little satire was held out to set the screen, so every text will be parsed.", "yellow")
        if not self.quiet:
            terminal.say(
                f"Trained on {len(trained):,} texts and calibrated on {len(calibrating):,}, with a prior of "
                f"{classifier.calibration.prior:.2f}. Use it with --model {self.output}, or spacy.load."
            )

    def _check_output(self) -> None:
        output = self.output.resolve()
        if not output.parent.is_dir():
            raise UsageError(f"The folder {self.output.parent} does not exist.")
        if not output.exists() or (output.is_dir() and not any(output.iterdir())):
            return
        meta = output / "meta.json"
        if not meta.is_file() or _MARK not in spacy.util.load_meta(meta):
            raise UsageError(f"{self.output} exists, and `train` did not write it. Write to another folder.")
        if not self.overwrite:
            raise UsageError(f"{self.output} exists. Pass --overwrite to replace it.")

    def _divide(self) -> tuple[list[Labelled], list[Labelled]]:
        """The rows that the model learns from, and those that it is compared on."""
        rows = _english(self.labels.read_all(self.inputs))
        _require_both_labels(rows, MIN_TEXTS, "in English")
        if self.held_out is None:
            learned, compared = _hold_out(rows)
        else:
            compared = _english(self.labels.read_all([self.held_out]))
            openings = {_source(row).opening for row in compared}
            learned = [row for row in rows if _source(row).opening not in openings]
            if copies := len(rows) - len(learned):
                terminal.say(f"Not trained on, since they are in --held-out too: {copies:,} texts.", "yellow")
        _require_both_labels(compared, 1, "that are held out to compare")
        return learned, compared

    def _load_host(self) -> tuple[Language, Language]:
        """One that parses quickly, and the whole one that will be saved."""
        try:
            parser, nlp = load_trimmed(self.host, lemmas=False), spacy.load(self.host)
        except Exception as error:  # a user's component may raise anything
            raise UsageError(f"The pipeline {self.host!r} cannot be loaded.\n{error}") from error
        if _CLASSIFIER in nlp.pipe_factories.values():
            raise UsageError(f"--host is a pipeline that only parses, but {self.host!r} has a classifier already.")
        nlp.add_pipe(_CLASSIFIER)
        return parser, nlp

    def _parse(self, parser: Language, *parts: list[Labelled]) -> list[list[Example]]:
        rows, examples = list(chain(*parts)), []
        with terminal.progress(rows, quiet=self.quiet, unit="parses") as advance:
            for row, doc in zip(rows, parser.pipe((row.article.text for row in rows), batch_size=16), strict=True):
                examples.append(as_example(set_label(doc, row)))
                advance()
        rest = iter(examples)
        return [list(islice(rest, len(part))) for part in parts]

    def _tune(self, nlp: Language, classifier: Any, train: list[Example], dev: list[Example]) -> None:
        fix_random_seed(0)
        classifier.initialize(lambda: train, nlp=nlp, from_bundled=True)
        optimizer = Adam(_LEARNING_RATE, L2=0.0, grad_clip=0.0, use_averages=False)
        steps = min(max(_EPOCHS * len(train) // _BATCHER.size, _STEPS[0]), _STEPS[1])
        batches: Iterable[list[Example]] = (batch for _ in count() for batch in _BATCHER(train))
        with terminal.progress(range(steps), quiet=self.quiet, unit="steps") as advance:
            for batch in islice(batches, steps):
                classifier.update(batch, drop=_DROPOUT, sgd=optimizer)
                advance()
        classifier.calibrate(dev)

    def _save(self, nlp: Language) -> None:
        """Whole or not at all. Of an earlier pipeline's folder, only what the new one also has is replaced."""
        nlp.meta[_MARK] = "spacy-satire train"
        output = self.output.resolve()
        with tempfile.TemporaryDirectory(prefix=f".{output.name}.", dir=output.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            nlp.to_disk(new)
            if output.exists():
                ours = {path.name for path in new.iterdir()}
                shutil.copytree(output, new, True, lambda at, _: ours if at == str(output) else (), dirs_exist_ok=True)
                output.rename(old)
            new.rename(output)


def _source(row: Labelled) -> Source:
    return Source(row.article.text, row.is_satire, row.outlet)


def _hold_out(rows: list[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    places = hold_out(list(map(_source, rows)))
    return [row for i, row in enumerate(rows) if i not in places], [rows[i] for i in sorted(places)]


def _english(rows: list[Labelled]) -> list[Labelled]:
    english = [row for row in rows if find_language(row.article.text) == "en"]
    if foreign := len(rows) - len(english):
        terminal.say(f"Left out, as not English: {terminal.count_of(foreign, 'text')}.", "yellow")
    return english


def _require_both_labels(rows: Sequence[Labelled], least: int, which: str) -> None:
    satire = sum(row.is_satire for row in rows)
    if min(satire, len(rows) - satire) < least:
        raise UsageError(
            f"Training needs at least {least} of each label among the texts {which}, but there are "
            f"{satire:,} of satire and {len(rows) - satire:,} sincere. Label more."
        )


def _judge(classifier: Any, rows: list[Labelled], examples: list[Example]) -> Judged:
    docs = list(classifier.pipe(example.predicted.copy() for example in examples))
    return Judged.of(rows, [doc._.satire_score for doc in docs], [doc._.is_satire for doc in docs])
