"""One run of a command, from its files to its outputs."""

import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from spacy_satire.files.article import Article
from spacy_satire.files.compression import STDIN, open_file
from spacy_satire.files.folders import OUR_OUTPUT, list_files
from spacy_satire.files.formats import format_of
from spacy_satire.files.parquet import kept_types
from spacy_satire.files.reader import Reader
from spacy_satire.files.records import Record, Records, Schema
from spacy_satire.files.writers import WRITERS, replacing

from . import cluster, fingerprint, terminal
from .arrivals import with_pauses
from .journal import Journal, journal_path, open_journal
from .pool import Pool
from .processes import local_pool
from .targets import STDERR, STDOUT, as_output_and_report, check_stdout, check_targets
from .task import Task, UsageError

if TYPE_CHECKING:
    from spacy_satire.report.batch import Batch

    from .reporting import Reporter

IDS_REMEMBERED = 100_000  # the first, so that memory stays flat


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
    other_inputs: list[Path] = field(default_factory=list)  # which hold no articles
    tally: terminal.Tally = field(default_factory=terminal.Tally)
    _reporter: Reporter | None = None
    _ids: set[str | int] | None = field(default_factory=set)  # None once one is repeated

    def start(self) -> None:
        if self.ray is not None:
            self.ray = cluster.resolve_address(self.ray)
        targets = self._settle_targets()
        self.files = self._list_files(targets)
        if len(self.files) == 1 and self.files[0].is_file():  # with more, a bad file is one bad record
            self.reader.check(self.files[0])
        if self._can_read_twice:
            self.reader.check_kept(self.files)
        self.task = replace(self.task, digests=fingerprint.digests(self.task.model))
        if self.report:
            from .reporting import Reporter  # here, because Jinja is slow to import

            self._reporter = Reporter(self.task, self.inputs)
        stdout = sys.stdout  # which a Ray pool redirects
        with self._open_pool() as self.pool:
            if targets:
                self._write_files(targets[0])
            else:
                self._write_stdout(stdout)
        if not self.quiet or self.tally.errors:
            self.tally.summarise(self.task.has_scores)

    @cached_property
    def _can_read_twice(self) -> bool:
        return all(file != STDIN and file.is_file() for file in self.files)

    def _settle_targets(self) -> list[Path]:
        if not self.format:
            self.output, self.report = as_output_and_report(self.output, self.report)
        if self.output:
            self.format = self.format or self.output.suffix.lower().removeprefix(".")
        elif self.format is None and sys.stdout.isatty():
            self.format = "text"
        if self.format is not None and self.format not in WRITERS and (self.output or self.format != "text"):
            raise UsageError(f"The output's format is one of {', '.join(WRITERS)}, but got {self.format!r}.")
        if self.format == "parquet" and not self.output:
            raise UsageError("Parquet needs an --output file.")
        targets = check_targets(
            [self.output, self.report], [*self.inputs, *self.other_inputs], self.task.model, self.overwrite
        )
        if not targets:
            check_stdout(self.inputs)
        return targets

    def _list_files(self, targets: list[Path]) -> list[Path]:
        written = dict.fromkeys([*targets, *map(journal_path, targets), STDOUT, STDERR], OUR_OUTPUT)
        of_the_model = dict.fromkeys(fingerprint.files_of(self.task.model), "of the pipeline")
        skipped = written | of_the_model | dict.fromkeys(self.other_inputs, "of aliases")
        return list_files(self.inputs, any_format=bool(self.reader.format), skip=skipped)

    @contextmanager
    def _open_pool(self) -> Iterator[Pool]:
        if self.ray:
            with cluster.join(self.ray, self.processes) as workers, Pool(workers) as pool:
                yield pool
        else:
            with local_pool(self.processes) as pool:
                yield pool

    def _write_stdout(self, stdout: TextIO) -> None:
        records = (record for _, record in self._process(self._articles(), to_terminal=stdout.isatty()))
        schema, rows = self._output(lambda: records)
        if self.format == "text":
            self._show(rows(), stdout)
        else:
            WRITERS[self.format or "jsonl"](schema, rows, stdout.buffer)
        stdout.flush()

    def _output(self, records: Records) -> tuple[Schema, Records]:
        """What is written for the articles' records."""
        return self._typed_schema(), records

    def _show(self, records: Iterable[Record], stdout: TextIO) -> None:
        terminal.show(records, stdout)

    def _write_files(self, first: Path) -> None:
        settings = asdict(self.task) | {"reader": asdict(self.reader)}
        del settings["digests"]
        with open_journal(first, settings, fingerprint.describe_software(self.task), self.overwrite) as journal:
            with closing(self._process(self._resume(journal))) as results:
                for checksum, record in results:
                    journal.append(checksum, record)
            with ExitStack() as both:  # so that neither appears until both are written
                if self.output:
                    file = both.enter_context(replacing(self.output.resolve()))
                    WRITERS[self.format or "jsonl"](*self._output(journal.records), file)
                    file.flush()
                if self.report and self._reporter:
                    page = self._render(self._reporter, journal)
                    both.enter_context(replacing(self.report.resolve())).write(page.encode())

    def _typed_schema(self) -> Schema:
        """From Parquet to Parquet, a kept column has the type that it had in the first file."""
        types = {}
        if self.format == "parquet" and self.task.keep and all(format_of(file) == "parquet" for file in self.files):
            with suppress(Exception), open_file(self.files[0]) as file:  # a file's fault is already in its record
                types = kept_types(file, self.reader.columns)
        return replace(self.task.schema, arrow_types=types)

    def _articles(self) -> Iterator[Article]:
        return (article for file in self.files for article in self.reader.read(file))

    def _resume(self, journal: Journal) -> Iterator[Article]:
        """The articles that have no record yet. Those that have one must be as they were."""
        articles, kept = self._articles(), None
        for checksum, record, end in journal.entries():
            article = next(articles, None)
            if article is None or article.checksum != checksum:
                journal.require_restart("on other articles")
                articles = chain([article] if article else [], articles)
                break
            kept = end
            self._note(article, record)
        journal.cut(kept)
        if kept and not self.quiet:
            terminal.say(f"Resuming after {self.tally.counts['all']:,} articles.")
        return articles

    def _process(self, articles: Iterable[Article], to_terminal: bool = False) -> Generator[tuple[int, Record]]:
        everything, arriving = (self._articles(), articles) if self._can_read_twice else (None, with_pauses(articles))
        done = self.tally.counts["all"]
        with terminal.progress(everything, done, quiet=self.quiet, may_draw=not to_terminal) as advance:
            for article, record in self.pool.process(self.task, arriving):
                self._note(article, record)
                advance()
                yield article.checksum, record

    def _note(self, article: Article, record: Record) -> None:
        if self._reporter:
            self._reporter.note(article, record)
        self.tally.add(record)
        self._notice_repeat(article)

    def _notice_repeat(self, article: Article) -> None:
        """Once is enough to warn whoever will join on the ids."""
        if self._ids is not None and article.id in self._ids:
            terminal.say(f"{article.place}: the id {article.id!r} is repeated. Each article has its record.", "yellow")
            self._ids = None
        elif self._ids is not None and len(self._ids) < IDS_REMEMBERED:
            self._ids.add(article.id)

    def _render(self, reporter: Reporter, journal: Journal) -> str:
        reporter.add_views(self.pool, self.quiet)
        self._count_speakers(reporter.batch, journal)
        return reporter.render()

    def _count_speakers(self, batch: Batch, journal: Journal) -> None:
        from .speaker_counts import count_speakers  # here, because it loads the graph's word lists

        batch.speakers, _ = count_speakers(batch.views.values(), {})
