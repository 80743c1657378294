"""What people read: progress and the summary on stderr, and records when stdout is a terminal."""

import re
import textwrap
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import takewhile
from typing import TextIO

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from spacy_satire.files.records import Record
from spacy_satire.report.tables import Table, count_of

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # which would let an article command the terminal
_LOG_SECONDS = 10
_ERRORS_SHOWN = 5
_ROWS_SHOWN = 20

stdout = Console(highlight=False)
stderr = Console(stderr=True, soft_wrap=True, highlight=False)


def plain(text: object, style: str = "") -> Text:
    return Text(_CONTROLS.sub("\ufffd", str(text)), style)


def say(text: str, style: str = "", console: Console = stderr) -> None:
    console.print(plain(text, style), soft_wrap=True)


def show_tables(tables: Iterable[Table]) -> None:
    for title, header, rows in tables:
        grid = Grid(*(Column(name, overflow="fold") for name in header), box=SIMPLE_HEAD)
        for row in rows[:_ROWS_SHOWN]:
            grid.add_row(*map(plain, row))
        more = f": the first {_ROWS_SHOWN} of {len(rows):,}" if len(rows) > _ROWS_SHOWN else ""
        say(title + more, "bold", stdout)
        stdout.print(grid)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        self.counts["all"] += 1
        self.counts["satire"] += bool(record.get("is_satire"))
        self.counts["foreign"] += record["language"] not in ("en", None)
        if record["error"]:
            self.counts["failed"] += 1
            self.errors = [*self.errors, record["error"]][:_ERRORS_SHOWN]

    def merge(self, other: Tally) -> None:
        self.counts += other.counts
        self.errors = [*self.errors, *other.errors][:_ERRORS_SHOWN]

    def summarise(self, has_scores: bool) -> None:
        counts = self.counts
        parts = [f"{counts['all'] - counts['failed'] - counts['foreign']:,} done"]
        parts[0] += f" ({counts['satire']:,} satire)" if has_scores else ""
        parts += [
            f"{counts[k]:,} {name}" for k, name in (("foreign", "not English"), ("failed", "failed")) if counts[k]
        ]
        for error in self.errors:
            say(error, "red")
        if counts["failed"] > len(self.errors):
            say(f'And {counts["failed"] - len(self.errors):,} more: see the records\' "error".', "red")
        say(f"{count_of(counts['all'], 'article')}: {', '.join(parts)}.")


@contextmanager
def progress(
    everything: Iterable[object] | None, done: int = 0, *, quiet: bool, may_draw: bool = True, unit: str = "articles"
) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each unit. `everything` is counted meanwhile, which is far quicker."""
    live = may_draw and stderr.is_terminal
    columns = BarColumn(), MofNCompleteColumn(separator=" of "), f"{unit},", TimeRemainingColumn(), "left"
    options = {"redirect_stdout": False, "transient": True, "speed_estimate_period": 120}
    bar = Progress(*columns, console=stderr, disable=quiet or not live, **options)  # type: ignore[arg-type]
    task_id = bar.add_task("", total=None, completed=done)
    is_over = threading.Event()

    def count() -> None:
        if everything is not None and not quiet:
            bar.update(task_id, total=sum(1 for _ in takewhile(lambda _: not is_over.is_set(), everything)))

    logged = time.monotonic()

    def advance() -> None:
        nonlocal logged
        bar.advance(task_id)
        if not live and not quiet and time.monotonic() > logged + _LOG_SECONDS:
            logged, task = time.monotonic(), bar.tasks[0]
            left = task.time_remaining
            rest = "" if left is None else f" of {task.total:,.0f}, about {timedelta(seconds=left)} left"
            say(f"{unit.capitalize()} done: {task.completed:,.0f}{rest}")

    threading.Thread(target=count).start()
    try:
        with bar:
            yield advance
    finally:
        is_over.set()


def show(records: Iterable[Record], file: TextIO) -> None:
    console = Console(file=file, highlight=False)

    def line(label: str, style: str, text: str) -> None:
        short = textwrap.shorten(text, max(40, 2 * console.width - 30), placeholder=" …")
        console.print(Text.assemble("  ", plain(label, style), " ", plain(short)))

    for record in records:
        verdict = plain("")
        if record["error"] or record["language"] != "en":
            verdict = plain("failed" if record["error"] else f"not English ({record['language']})", "red")
        elif "satire_score" in record:
            label, style = ("satire", "dark_orange") if record["is_satire"] else ("not satire", "blue")
            verdict = plain(f"{record['satire_score']:.3f} {label}", style)
        console.print(Text.assemble(plain(record["id"], "bold"), "  ", verdict), soft_wrap=True)
        for pattern in record.get("patterns") or ():
            words = f" -{pattern['role']}-> ".join(span["text"] for span in pattern["spans"])
            alike = [word["text"] for word in pattern["words"] if word["contribution"] * pattern["contribution"] > 0]
            words = f"[{', '.join(list(dict.fromkeys(alike))[:3])}] {words}" if alike and alike != [words] else words
            line(f"{pattern['contribution']:+.3f}", "dark_orange" if pattern["contribution"] > 0 else "blue", words)
        for quote in record.get("quotes") or ():
            words = f"({quote['text']})" if quote.get("kind") == "indirect" else f"“{quote['text']}”"
            line(f"{quote['speaker'] or quote['source'] or 'Unknown'}:", "green", words)
        for trigger in record.get("triggers") or ():
            earlier = f" ← {trigger['antecedent']}" if trigger["antecedent"] else ""
            who = trigger["speaker"] or ("The writer" if trigger["voice"] == "writer" else "Unknown")
            line(f"{who}, “{trigger['trigger']}” ({trigger['kind']}):", "magenta", trigger["statement"] + earlier)
