"""One run of `filter`, on this machine or on Ray."""

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from pathlib import Path

from spacy_satire.cli import cluster, fingerprint, terminal
from spacy_satire.cli.pool import Pool, WorkerKilled
from spacy_satire.cli.processes import local_pool
from spacy_satire.cli.task import Task
from spacy_satire.files.article import Article, ColumnError, InputError
from spacy_satire.files.reader import Reader

from .ledger import Ledger, open_ledger
from .plan import Folders, check_free, plan_shards
from .shards import Outcome, Scored, Shard, filter_shards
from .summary import Summary

_TRIES_ON_RAY = 3  # an article cannot kill a Ray worker, so a death there is the cluster's
_SHARDS_CHECKED = 3

Outcomes = Generator[tuple[Shard, Outcome]]


@dataclass
class FilterRun:
    task: Task
    reader: Reader
    inputs: list[Path]
    folders: Folders
    overwrite: bool
    processes: int | None
    ray: str | None
    quiet: bool

    def start(self) -> Summary:
        address = None if self.ray is None else cluster.resolve_address(self.ray)
        output, removed = self.folders
        claimed = Ledger(removed).claimed(output)
        shards = plan_shards(self.inputs, self.folders, claimed, self.task.model, bool(self.reader.format))
        if not self.overwrite:
            check_free(shards, claimed)
        if address is None:
            self._check_columns(shards)
        settings = asdict(self.task) | asdict(self.reader)
        self.task = replace(self.task, digests=fingerprint.digests(self.task.model))
        summary = Summary()
        with open_ledger(removed) as ledger:
            software = fingerprint.describe_software(self.task)
            ledger.begin(output, {"settings": settings, "model or versions": software}, self.overwrite)
            output.mkdir(parents=True, exist_ok=True)
            waiting = self._skip_finished(shards, ledger, summary)
            ledger.claim([shard.name for shard in waiting])
            with closing(self._on_ray(address, waiting) if address else self._here(waiting)) as outcomes:
                for shard, outcome in outcomes:
                    summary.add(outcome)
                    if not outcome.fault:
                        ledger.finish(shard, outcome)
        if not self.quiet or summary.faults or summary.tally.errors:
            summary.show()
        return summary

    def _check_columns(self, shards: list[Shard]) -> None:
        """A fault of one shard among many is that shard's alone. One that the first few share is the command's."""
        errors = []
        for shard in shards[:_SHARDS_CHECKED]:
            try:
                self.reader.check(shard.source)
                return
            except InputError as error:
                errors.append(error)
        if len(shards) == 1 or all(isinstance(error, ColumnError) for error in errors):
            raise errors[0]

    def _skip_finished(self, shards: list[Shard], ledger: Ledger, summary: Summary) -> list[Shard]:
        waiting = []
        for shard in shards:
            if outcome := ledger.outcome_of(shard):
                summary.add(outcome)
                continue
            if not self.overwrite:
                ledger.check_replaceable(shard)
            waiting.append(shard)
        if summary.finished and not self.quiet:
            terminal.say(f"Skipping {terminal.count_of(summary.finished, 'finished file')}.")
        return waiting

    def _here(self, shards: list[Shard]) -> Outcomes:
        """This process reads and writes, so that all the workers can share one large shard."""
        everything = (article for shard in shards for article in self.reader.read(shard.source))
        with local_pool(self.processes) as pool, terminal.progress(everything, quiet=self.quiet) as advance:

            def score(articles: Iterable[Article]) -> Scored:
                for result in pool.process(self.task, articles):
                    advance()
                    yield result

            yield from filter_shards(shards, self.reader, score)

    def _on_ray(self, address: str, shards: list[Shard]) -> Outcomes:
        """Only paths go to the workers, and only counts come back."""
        with (
            cluster.join(address, self.processes) as workers,
            ThreadPoolExecutor(workers.count) as threads,
            terminal.progress(shards, quiet=self.quiet, unit="files") as advance,
        ):

            def filter_there(shard: Shard) -> Outcome:
                for _ in range(_TRIES_ON_RAY):
                    with suppress(WorkerKilled):
                        return workers.call(_filter_on_node, self.task, self.reader, shard)
                return Outcome(fault=f"{shard.source}: its worker was killed {_TRIES_ON_RAY} times.")

            futures = {threads.submit(filter_there, shard): shard for shard in shards}
            try:
                for future in as_completed(futures):
                    advance()
                    yield futures[future], future.result()
            finally:
                workers.stop()
                threads.shutdown(cancel_futures=True)


def _filter_on_node(task: Task, reader: Reader, shard: Shard) -> Outcome:
    ((_, outcome),) = filter_shards([shard], reader, partial(_pool_of_node().process, task))
    return outcome


@cache
def _pool_of_node() -> Pool:
    """Ray's worker scores in a process of its own, so that an article that kills it costs only itself."""
    return local_pool(1)
