"""One run of `evaluate`."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from spacy_satire.cli import fingerprint, terminal
from spacy_satire.cli.processes import local_pool
from spacy_satire.cli.targets import as_output_and_report, check_targets
from spacy_satire.cli.task import Task, UsageError
from spacy_satire.files.labels import Labelled, LabelReader
from spacy_satire.files.writers import replacing
from spacy_satire.report.evaluation import render_evaluation
from spacy_satire.report.tables import tables_of

from .figures import Judged, evaluate


@dataclass
class EvaluateRun:
    task: Task
    labels: LabelReader
    inputs: list[Path]
    output: Path | None
    report: Path | None
    overwrite: bool
    precision: float
    processes: int | None
    quiet: bool

    def start(self) -> terminal.Tally:
        self._check_targets()
        tally = terminal.Tally()
        judged = self._score(self.labels.read_all(self.inputs), tally)
        if not judged.rows:
            raise UsageError(" ".join(["No English text has a label and a score.", *tally.errors]))
        if len(judged.rows) < tally.counts["all"]:
            tally.summarise(has_scores=True)
            terminal.say("Only the texts that were done are measured.", "yellow")
        if not judged.has_both_labels:
            terminal.say("Every text has the same label, so some figures cannot be given.", "yellow")
        figures = evaluate(judged, self.precision)
        terminal.show_tables(tables_of(figures))
        if self.output:
            _write(self.output, f"{json.dumps(figures, indent=2, ensure_ascii=False)}\n")
        if self.report:
            _write(self.report, render_evaluation(figures, judged.is_satire, judged.scores))
        return tally

    def _check_targets(self) -> None:
        self.output, self.report = as_output_and_report(self.output, self.report)
        if self.output and self.output.suffix.lower() != ".json":
            raise UsageError("--output names a .json file, for the figures. For each text's score, use `score`.")
        check_targets([self.output, self.report], self.inputs, self.task.model, self.overwrite)

    def _score(self, rows: list[Labelled], tally: terminal.Tally) -> Judged:
        task = replace(self.task, digests=fingerprint.digests(self.task.model))
        scored, scores, flagged = [], [], []
        with local_pool(self.processes) as pool, terminal.progress(rows, quiet=self.quiet) as advance:
            for row, (_, record) in zip(rows, pool.process(task, (row.article for row in rows)), strict=True):
                tally.add(record)
                advance()
                if record["satire_score"] is not None:
                    scored.append(row)
                    scores.append(record["satire_score"])
                    flagged.append(record["is_satire"])
        return Judged.of(scored, scores, flagged)


def _write(path: Path, text: str) -> None:
    with replacing(path.resolve()) as file:
        file.write(text.encode())
