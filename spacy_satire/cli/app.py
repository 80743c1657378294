"""The commands and their options."""

import logging
import os
import sys
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from spacy_satire.files.article import InputError
from spacy_satire.files.columns import Columns
from spacy_satire.files.decoding import STDIN
from spacy_satire.files.reader import FORMATS, Reader
from spacy_satire.files.records import Command

from .fingerprint import locate
from .pool import WorkerKilled
from .run import Run
from .task import HOST, Task, UsageError
from .terminal import say

SOME_FAILED, NOT_STARTED, STOPPED, INTERRUPTED = 1, 2, 3, 130

app = typer.Typer(
    help="Find the satire in English news, who said what, and what is taken for granted.",
    epilog="Example: spacy-satire explain articles/ --output results.jsonl --report report.html",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _input(text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel="Input", show_default=False)


def _output(text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel="Output", show_default=False)


def _run(
    command: Command,
    files: Annotated[
        list[Path] | None,
        Argument(help=f"Files ({', '.join(FORMATS)}, gzipped or not), folders, or - for stdin.", show_default=False),
    ] = None,
    output: Annotated[
        Path | None, _output("A .jsonl, .csv, .tsv or .parquet file. By default, stdout.", "--output", "-o")
    ] = None,
    to: Annotated[str | None, _output("The output's format, in place of its extension; or, on stdout, text.")] = None,
    keep: Annotated[list[str] | None, _output("Copy this input column to the output. Repeat it for more.")] = None,
    overwrite: Annotated[bool, _output("Replace an existing output.", "--overwrite")] = False,
    report: Annotated[Path | None, _output("Write an HTML report to this file.")] = None,
    top: Annotated[int, Option(help="How many patterns to give, strongest first. 0 gives all.", min=0)] = 5,
    format_: Annotated[str | None, _input("The input's format, in place of its extension.", "--from")] = None,
    text_column: Annotated[str | None, _input("By default, one named text, body, content or the like.")] = None,
    title_column: Annotated[str | None, _input('By default, one named title or headline. "" for none.')] = None,
    id_column: Annotated[str | None, _input('By default, one named id or the like. "" for none.')] = None,
    model: Annotated[str, Option(help="A spaCy pipeline's name or folder, with or without our components.")] = HOST,
    threshold: Annotated[float | None, Option(help="For is_satire. By default, 0.5.", min=0, max=1)] = None,
    prior: Annotated[float | None, Option(help="The share of satire in your articles, such as 0.01.")] = None,
    processes: Annotated[int | None, Option("--processes", "-n", help="By default, one a core.", min=1)] = None,
    ray: Annotated[
        str | None, Option(help='Join a running Ray cluster: "auto" or HOST:PORT.', metavar="ADDRESS")
    ] = None,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Show no progress, and no summary unless of errors.")] = False,
) -> None:
    kept, output = tuple(dict.fromkeys(keep or ())), None if output == STDIN else output
    task = Task(command, locate(model), threshold, prior, top, kept)
    reader = Reader(Columns(text_column, title_column, id_column, kept), format_ and format_.lower())
    run = Run(task, reader, files or [STDIN], output, to and to.lower(), report, overwrite, processes, ray, quiet)
    resume = " Repeat the command to resume." if output or report else ""
    logging.getLogger("spacy_satire").addHandler(_Notices())
    try:
        if not files and sys.stdin.isatty():
            raise UsageError("Name a file or a folder, or pipe articles in. --help has examples.")
        if prior is not None and not 0 < prior < 1:
            raise UsageError(f"--prior is the share of satire in your articles, between 0 and 1, but got {prior}.")
        run.start()
    except (UsageError, InputError) as error:
        _stop(str(error), NOT_STARTED)
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(STOPPED) from None
    except OSError as error:
        _stop(f"Stopped: {error}.{resume}", STOPPED)
    except WorkerKilled:
        _stop(
            f"Stopped: workers die as they start, perhaps for lack of memory. Try fewer --processes.{resume}", STOPPED
        )
    except KeyboardInterrupt:
        _stop(f"Interrupted.{resume}", INTERRUPTED)
    raise typer.Exit(SOME_FAILED if run.tally.errors else 0)


def _stop(message: str, status: int) -> None:
    say(message, "red")
    raise typer.Exit(status)


class _Notices(logging.Handler):
    """Says each thing once, though the files are read twice: to count and to score."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self.said:
            self.said.add(message)
            say(message, "yellow")


def _add_command(command: Command, text: str, examples: list[str], without: set[str]) -> None:
    """The commands share `_run`'s options, less those that mean nothing to them."""

    def callback(**options: Any) -> None:
        _run(command, **options)

    options = [option for name, option in signature(_run).parameters.items() if name not in {"command", *without}]
    callback.__signature__ = signature(_run).replace(parameters=options)  # type: ignore[attr-defined]
    callback.__annotations__ = {option.name: option.annotation for option in options}
    app.command(command, help=text, epilog="\n\n".join(["Examples:", *examples]))(callback)


_SATIRE_ONLY = {"top", "threshold", "prior", "report"}

_add_command(
    "score",
    "Give each article its probability of being satire.",
    [
        "spacy-satire score articles/ --output scores.csv",
        "spacy-satire score feed.jsonl.gz --prior 0.01 --keep url --output scores.parquet",
        "cat story.txt | spacy-satire score",
    ],
    {"top"},
)
_add_command(
    "explain",
    "Score each article, and give the reasons and who said what.",
    ["spacy-satire explain story.html", "spacy-satire explain articles.csv -o results.jsonl --report report.html"],
    set(),
)
_add_command(
    "quotes",
    "List each article's quotes, with their speakers.",
    ["spacy-satire quotes articles.xlsx --output quotes.csv"],
    _SATIRE_ONLY,
)
_add_command(
    "triggers",
    "List what too, again, also, still and yet take for granted.",
    ["spacy-satire triggers articles/ --output triggers.csv"],
    _SATIRE_ONLY,
)
