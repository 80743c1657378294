"""--report: chooses the articles to show while a run goes on, and makes the page at its end."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from spacy_satire.files.article import Article, encodable
from spacy_satire.files.compression import STDIN
from spacy_satire.files.records import Record
from spacy_satire.report.batch import Batch, Row, render_batch
from spacy_satire.report.document import opening_of, percent

from . import terminal
from .pool import Pool
from .task import NUMBER, Task

MOST_OPENED = 1000  # articles
MOST_CHARS = 30_000_000  # of those, together
MOST_LISTED = 5000  # beyond this a browser sorts too slowly
MOST_WITHOUT_RESULTS = 1000
_INPUTS_NAMED = 3

type Rank = tuple[float, int]  # the higher scores first, and then the earlier articles


@dataclass
class Reporter:
    task: Task
    inputs: list[Path]
    _opened: list[tuple[Rank, Article]] = field(default_factory=list)  # a heap, as is the next
    _listed: list[tuple[Rank, Row]] = field(default_factory=list)
    _without_results: list[Row] = field(default_factory=list)
    _chars: int = 0

    def __post_init__(self) -> None:
        first_lists = {"quotes": "speakers", "speakers": "speakers", "triggers": "granted"}
        self.batch = Batch(self.task.has_scores, first_lists.get(self.task.command, "articles"))

    def note(self, article: Article, record: Record) -> None:
        row = _row(self.batch.counts.total(), article, record)
        self.batch.count(row)
        if row.note:
            if len(self._without_results) < MOST_WITHOUT_RESULTS:
                self._without_results.append(row)
            return
        rank = row.score or 0.0, -row.number
        heapq.heappush(self._listed, (rank, row))
        if len(self._listed) > MOST_LISTED:
            heapq.heappop(self._listed)
        heapq.heappush(self._opened, (rank, article))
        self._chars += len(article.text)
        while len(self._opened) > MOST_OPENED or self._chars > MOST_CHARS:
            self._chars -= len(heapq.heappop(self._opened)[1].text)

    def add_views(self, pool: Pool, quiet: bool) -> None:
        """Which articles score highest is known only at the end, so those that can be opened are annotated again."""
        ranked = sorted(self._opened, reverse=True)
        articles = (replace(article, fields=article.fields | {NUMBER: -number}) for (_, number), article in ranked)
        task = replace(self.task, command="report" if self.task.has_scores else "speech report", keep=())
        with terminal.progress([article for _, article in ranked], quiet=quiet) as advance:
            for article, record in pool.process(task, articles):
                advance()
                if record["view"]:
                    self.batch.views[article.fields[NUMBER]] = record["view"]

    def render(self) -> str:
        self.batch.rows = [row for _, row in sorted(self._listed, reverse=True)] + self._without_results
        self.batch.about = dict(self._about())
        return render_batch(self.batch)

    def _about(self) -> Iterator[tuple[str, str]]:
        """The page may be passed on, so it names files without their folders."""
        task, view = self.task, next(iter(self.batch.views.values()), {})
        names = ["standard input" if path == STDIN else path.resolve().name for path in self.inputs]
        more = f" and {len(names) - _INPUTS_NAMED:,} more" if len(names) > _INPUTS_NAMED else ""
        given, own = Path(task.model).name, view.get("model", "")
        model = own if own.startswith(given) else f"{given} ({own})" if own else given
        yield "Made", datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z")
        yield "From", encodable(", ".join(names[:_INPUTS_NAMED]) + more)
        yield "Model", f"spacy-satire {version('spacy-satire')}, with {model}"
        if view.get("threshold") is not None:
            yield "Threshold", f"flagged from a chance of {percent(view['threshold'])}"
            yield "Prior", f"assumes that {percent(view['prior'])} of such articles are satire"
        options = {
            "with reported speech": task.indirect,
            f"only the kinds {', '.join(task.kinds)}": task.kinds,
            "only what was not said earlier": task.unestablished,
        }
        if chosen := [words for words, is_set in options.items() if is_set]:
            yield "Settings", "; ".join(chosen)


def _row(number: int, article: Article, record: Record) -> Row:
    title = opening_of(encodable(record.get("extracted_title") or article.title or article.body))
    score = record.get("satire_score")
    if record["error"]:
        return Row(number, title, str(article.id), "failed", None, record["error"].removeprefix(f"{article.place}: "))
    if record["language"] != "en":
        return Row(number, title, str(article.id), "foreign", None, f"Language: {record['language']}")
    result = "done" if score is None else "satire" if record["is_satire"] else "sincere"
    return Row(number, title, str(article.id), result, score, "")
