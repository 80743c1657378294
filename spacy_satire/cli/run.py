"""One run of a command, from its files to its outputs."""

import heapq
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from spacy_satire.core.cores import available_cores
from spacy_satire.files.article import Article
from spacy_satire.files.reader import STDIN, Reader, list_files

from . import cluster, pool, terminal
from .journal import Journal, journal_path, open_journal
from .targets import check_target
from .task import Record, Task, UsageError
from .writers import WRITERS, replacing

REPORTED_ARTICLES = 100  # shown whole in a report; its table lists more


@dataclass
class Run:
    task: Task
    reader: Reader
    inputs: list[Path]
    output: Path | None
    format: str | None
    report: Path | None
    overwrite: bool
    processes: int | None
    ray: str | None
    quiet: bool
    tally: terminal.Tally = field(default_factory=terminal.Tally)
    _highest: list[tuple[float, int, Article]] = field(default_factory=list)  # a heap

    def start(self) -> None:
        targets = self._settle_targets()
        self.files = list_files(self.inputs, any_format=bool(self.reader.format), ours=targets)
        if self.ray and (self.report or not all(file.is_file() for file in self.files)):
            raise UsageError("--ray reads files, not stdin, and writes no report.")
        if len(self.files) == 1 and self.files[0].is_file():  # with more, a bad file is one bad record
            self.reader.check(self.files[0])
        if targets:
            self._write_files(targets[0])
        else:
            self._write_stdout()
        if not self.quiet or self.tally.errors:
            self.tally.summarise("is_satire" in self.task.fields)

    def _settle_targets(self) -> list[Path]:
        if self.output and not self.format and self.output.suffix.lower() in (".html", ".htm") and not self.report:
            self.output, self.report = None, self.output
        if self.report and "is_satire" not in self.task.fields:
            raise UsageError("The HTML report comes from `score` or `explain`, and shows quotes and triggers too.")
        if self.output:
            self.format = self.format or self.output.suffix.lower().removeprefix(".")
        elif self.format is None and sys.stdout.isatty():
            self.format = "text"
        if self.format is not None and self.format not in WRITERS and (self.output or self.format != "text"):
            raise UsageError(f"The output's format is one of {', '.join(WRITERS)}, but got {self.format!r}.")
        if self.format == "parquet" and not self.output:
            raise UsageError("Parquet needs an --output file.")
        targets = [path.resolve() for path in (self.output, self.report) if path]
        if len(set(targets)) < len(targets):
            raise UsageError("--output and --report name the same file.")
        for target in targets:
            check_target(target, self.inputs, self.reader, self.overwrite)
        return [*targets, *map(journal_path, targets[:1])]

    def _write_stdout(self) -> None:
        records = (record for _, record in self._process(self._articles(), to_terminal=sys.stdout.isatty()))
        if self.format == "text":
            terminal.show(records)
        else:
            WRITERS[self.format or "jsonl"](self.task, lambda: records, sys.stdout.buffer)
        sys.stdout.flush()

    def _write_files(self, first: Path) -> None:
        settings = asdict(self.task) | {"reader": asdict(self.reader)}
        with open_journal(first, settings, self.overwrite) as journal:
            with closing(self._process(self._resume(journal))) as results:
                for checksum, record in results:
                    journal.append(checksum, record)
            with ExitStack() as both:  # so that neither appears until both are written
                if self.output:
                    file = both.enter_context(replacing(self.output.resolve()))
                    WRITERS[self.format or "jsonl"](self.task, journal.records, file)
                    file.flush()
                if self.report:
                    both.enter_context(replacing(self.report.resolve())).write(self._render(journal).encode())

    def _articles(self) -> Iterator[tuple[int, int, Article]]:
        """Each article, after its file's number and its own in that file."""
        for i, file in enumerate(self.files):
            yield from ((i, j, article) for j, article in enumerate(self.reader.read(file)))

    def _resume(self, journal: Journal) -> Iterator[tuple[int, int, Article]]:
        """The articles that have no record yet. Those that have one must be as they were."""
        articles, kept = self._articles(), None
        for checksum, record, end in journal.entries():
            item = next(articles, None)
            if item is None or item[2].checksum != checksum:
                journal.require_restart("on other articles")
                articles = chain([item] if item else [], articles)
                break
            kept = end
            self._note(item[2], record)
        journal.cut(kept)
        if kept and not self.quiet:
            terminal.say(f"Resuming after {self.tally.counts['all']:,} articles.")
        return articles

    def _process(
        self, articles: Iterator[tuple[int, int, Article]], to_terminal: bool = False
    ) -> Generator[tuple[int, Record], None, None]:
        can_count = all(file != STDIN and file.is_file() for file in self.files)
        everything = self._articles() if can_count else None
        is_live = terminal.stderr.is_terminal and not to_terminal
        with terminal.progress(everything, self.tally.counts["all"], is_live, self.quiet) as advance:
            if self.ray:
                for i, j, _ in islice(articles, 1):
                    files = [(self.files[i], j), *((file, 0) for file in self.files[i + 1 :])]
                    for checksum, record in cluster.process(self.task, self.reader, files, self.ray, self.processes):
                        self.tally.add(record)
                        advance()
                        yield checksum, record
                return
            for article, record in self._locally(self.task, (article for *_, article in articles)):
                self._note(article, record)
                advance()
                yield article.checksum, record

    def _locally(self, task: Task, articles: Iterable[Article]) -> Iterator[tuple[Article, Record]]:
        return pool.process(task, articles, self.processes or available_cores())

    def _note(self, article: Article, record: Record) -> None:
        if self.report and record["satire_score"] is not None:
            heapq.heappush(self._highest, (record["satire_score"], -self.tally.counts["all"], article))
            if len(self._highest) > REPORTED_ARTICLES:
                heapq.heappop(self._highest)
        self.tally.add(record)

    def _render(self, journal: Journal) -> str:
        """Which articles score highest is known only at the end, so those few are annotated again."""
        from spacy_satire.report.batch import render_batch

        ranked = sorted(self._highest, reverse=True)
        articles = (replace(article, fields={"number": -number}) for _, number, article in ranked)
        results = self._locally(replace(self.task, command="report", keep=()), articles)
        return render_batch(journal.records(), {r["number"]: r["html"] for _, r in results if r["html"]})
