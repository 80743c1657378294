"""Filters shards: scores each one's articles, and then splits the file. The command and Ray's workers both run this."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from spacy_satire.cli.terminal import Tally
from spacy_satire.files.article import Article, InputError
from spacy_satire.files.compression import open_file
from spacy_satire.files.reader import Reader, describe
from spacy_satire.files.records import Record
from spacy_satire.files.splitting import KEPT, REMOVED, SIDES, Sides, Split
from spacy_satire.files.writers import replacing

Scored = Iterable[tuple[Article, Record]]
Score = Callable[[Iterable[Article]], Scored]

_HOSTS_KEPT = 200  # of each shard, for the summary


@dataclass(frozen=True)
class Shard:
    name: str  # its path under each output folder
    source: Path
    targets: tuple[Path, Path]  # by side
    stamp: tuple[int, int]  # the source's, when the run began

    def sizes(self) -> list[int | None]:
        return [path.stat().st_size if path.exists() else None for path in self.targets]


@dataclass
class Outcome:
    tally: Tally = field(default_factory=Tally)
    hosts: Counter[str] = field(default_factory=Counter)  # of the removed records
    fault: str | None = None  # why nothing was written


def stamp_of(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def filter_shards(shards: list[Shard], reader: Reader, score: Score) -> Iterator[tuple[Shard, Outcome]]:
    """The articles of all the shards are one stream, so that the workers are busy while a shard is being written."""
    owners: deque[Shard] = deque()  # of the articles that are being scored

    def articles() -> Iterator[Article]:
        for shard in shards:
            for article in reader.read(shard.source):
                owners.append(shard)
                yield article

    unfinished = dict.fromkeys(shards)
    for shard, scored in groupby(score(articles()), lambda _: owners.popleft()):
        del unfinished[shard]
        yield shard, _finish(shard, reader, scored)
    for shard in unfinished:  # which have no article
        yield shard, _finish(shard, reader, [])


def _finish(shard: Shard, reader: Reader, scored: Scored) -> Outcome:
    outcome, sides = Outcome(), Sides()
    has_text_column, last = False, None
    for article, record in scored:
        if article.extent is None:
            return Outcome(fault=record["error"])
        has_text_column, last = has_text_column or not article.is_column_problem, record
        outcome.tally.add(record)
        sides.add(article.extent, REMOVED if record["is_satire"] else KEPT)
        if record["is_satire"] and article.host:
            outcome.hosts[article.host] += 1
    if last and not has_text_column:
        return Outcome(fault=last["error"])
    try:
        _write(shard, reader, sides)
    except OSError:  # such as a full disk, which would stop the other shards too
        raise
    except Exception as error:  # each format's library has errors of its own
        return Outcome(fault=f"{shard.source}: {describe(error)}")
    outcome.hosts = Counter(dict(outcome.hosts.most_common(_HOSTS_KEPT)))
    return outcome


def _write(shard: Shard, reader: Reader, sides: Sides) -> None:
    """Neither file appears until both are written, and the kept one comes last."""
    with open_file(shard.source) as file:
        format_ = reader.format_in(shard.source, file)
    written = sides.of(0) if format_.is_one_article else SIDES
    mode = shard.source.stat().st_mode & 0o666 | 0o600  # a private corpus stays private
    with ExitStack() as stack:
        for side in written:
            shard.targets[side].parent.mkdir(parents=True, exist_ok=True)
        files = {side: stack.enter_context(replacing(shard.targets[side], mode)) for side in written}
        format_.split(Split(shard.source, sides, files), reader.columns)
        for output in files.values():
            output.flush()
        if stamp_of(shard.source) != shard.stamp:
            raise InputError("it changed while it was being read.")
    for side in set(SIDES) - set(written):
        shard.targets[side].unlink(missing_ok=True)
