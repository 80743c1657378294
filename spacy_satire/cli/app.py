"""The commands."""

import sys
from collections.abc import Callable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from spacy_satire.files.columns import Columns
from spacy_satire.files.compression import STDIN
from spacy_satire.files.formats import FORMATS
from spacy_satire.files.labels import LabelReader
from spacy_satire.files.reader import Reader
from spacy_satire.files.records import Command

from . import options
from .exits import SOME_FAILED, STOPPED, explaining_stops
from .filtering.run import FilterRun
from .fingerprint import locate
from .options import checked_prior, of_input, of_output
from .run import Run
from .task import HOST, Task, UsageError

app = typer.Typer(
    help="Find the satire in English news, who said what, and what is taken for granted.",
    epilog="Example: spacy-satire explain articles/ --output results.jsonl --report report.html",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_FILES = f"Files ({', '.join(FORMATS)}; compressed or not) or folders"
_Tables = Annotated[list[Path], Argument(help="Tables of texts and their labels, or folders of them.")]


def _examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *commands])


def _run(
    command: Command,
    files: Annotated[list[Path] | None, Argument(help=f"{_FILES}, or - for stdin.", show_default=False)] = None,
    output: Annotated[
        Path | None, of_output("A .jsonl, .csv, .tsv or .parquet file. By default, stdout.", "--output", "-o")
    ] = None,
    to: Annotated[str | None, of_output("The output's format, in place of its extension; or, on stdout, text.")] = None,
    keep: Annotated[list[str] | None, of_output("Copy this input column to the output. Repeat it for more.")] = None,
    overwrite: options.Overwrite = False,
    report: options.Report = None,
    top: Annotated[int, Option(help="How many patterns to give, strongest first. 0 gives all.", min=0)] = 5,
    indirect: Annotated[bool, Option("--indirect", help="Add reported speech: Lee said that she would stay.")] = False,
    kinds: options.Kinds = None,
    unestablished: Annotated[bool, Option("--unestablished", help="Only what the text has not itself said.")] = False,
    aliases: Annotated[Path | None, of_input("A table with the columns alias and speaker.")] = None,
    speaker: Annotated[str | None, of_input('The name of whoever says "I" outside quotes, as in a speech.')] = None,
    speaker_column: Annotated[str | None, of_input("The column that gives that name for each text.")] = None,
    format_: options.From = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    id_column: options.IdColumn = None,
    model: options.Model = HOST,
    threshold: options.Threshold = None,
    prior: options.Prior = None,
    processes: options.Processes = None,
    ray: options.Ray = None,
    quiet: options.Quiet = False,
) -> None:
    kept, output = (
        tuple(dict.fromkeys(filter(None, [*(keep or ()), speaker_column]))),
        None if output == STDIN else output,
    )
    reader = Reader(Columns(text_column, title_column, id_column, kept), format_ and format_.lower())
    with explaining_stops(can_resume=bool(output or report)):
        if not files and sys.stdin.isatty():
            raise UsageError("Name a file or a folder, or pipe articles in. --help has examples.")
        of_speech = indirect, options.split_kinds(kinds), unestablished, speaker, speaker_column
        task = Task(command, locate(model), threshold, checked_prior(prior), top, kept, *of_speech)
        make_run = _speakers_run(aliases) if command == "speakers" else Run
        run = make_run(
            task, reader, files or [STDIN], output, to and to.lower(), report, overwrite, processes, ray, quiet
        )
        run.start()
    raise typer.Exit(SOME_FAILED if run.tally.errors else 0)


def _speakers_run(aliases: Path | None) -> Callable[..., Run]:
    from spacy_satire.files.aliases import read_aliases

    from .speakers import SpeakersRun

    return partial(
        SpeakersRun, aliases=read_aliases(aliases) if aliases else {}, other_inputs=[aliases] if aliases else []
    )


def _add_command(command: Command, text: str, examples: list[str], without: set[str]) -> None:
    """The commands share `_run`'s options, less those that mean nothing to them."""

    def callback(**options: Any) -> None:
        _run(command, **options)

    options = [option for name, option in signature(_run).parameters.items() if name not in {"command", *without}]
    callback.__signature__ = signature(_run).replace(parameters=options)  # type: ignore[attr-defined]
    callback.__annotations__ = {option.name: option.annotation for option in options}
    app.command(command, help=text, epilog=_examples(*examples))(callback)


_SATIRE_ONLY = {"top", "threshold", "prior"}
_SPEECH_ONLY = {"indirect", "kinds", "unestablished", "aliases", "speaker", "speaker_column"}

_add_command(
    "score",
    "Give each article its probability of being satire.",
    [
        "spacy-satire score articles/ --output scores.csv",
        "spacy-satire score feed.jsonl.gz --prior 0.01 --keep url --output scores.parquet",
        "cat story.txt | spacy-satire score",
    ],
    {"top", *_SPEECH_ONLY},
)
_add_command(
    "explain",
    "Score each article, and give the reasons and who said what.",
    ["spacy-satire explain story.html", "spacy-satire explain articles.csv -o results.jsonl --report report.html"],
    _SPEECH_ONLY,
)
_add_command(
    "quotes",
    "List each article's quotes, with their speakers.",
    [
        "spacy-satire quotes articles.xlsx --output quotes.csv",
        "spacy-satire quotes speeches.csv --indirect --speaker-column president",
    ],
    {"aliases", "kinds", "unestablished", *_SATIRE_ONLY},
)
_add_command(
    "speakers",
    "Count each speaker's articles, quotes, words and presuppositions, across all the articles.",
    ["spacy-satire speakers articles/ --output speakers.csv", "spacy-satire speakers feed.jsonl --aliases aliases.csv"],
    {"keep", "unestablished", *_SATIRE_ONLY},
)
_add_command(
    "triggers",
    "List what is taken for granted, and by whom.",
    [
        "spacy-satire triggers articles/ --output triggers.csv",
        "spacy-satire triggers speeches.csv --speaker-column president --kinds factive,change --unestablished",
    ],
    {"indirect", "aliases", *_SATIRE_ONLY},
)


@app.command(
    "filter",
    epilog=_examples(
        "spacy-satire filter shards/ --output clean --removed satire",
        "spacy-satire filter crawl/*.warc.wet.gz --output clean --removed satire --prior 0.01",
    ),
)
def filter_files(
    files: Annotated[list[Path], Argument(help=f"{_FILES}.")],
    output: Annotated[Path, of_output("The folder for the files without their satire.", "--output", "-o")],
    removed: Annotated[Path, of_output("The folder for the records that were taken out.")],
    overwrite: options.Overwrite = False,
    format_: options.From = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    url_column: options.UrlColumn = None,
    model: options.Model = HOST,
    threshold: options.Threshold = None,
    prior: options.Prior = None,
    processes: options.Processes = None,
    ray: options.Ray = None,
    quiet: options.Quiet = False,
) -> None:
    """Copy a corpus without its satire, file for file, and keep what was removed beside it."""
    reader = Reader(Columns(text_column, title_column, id="", url=url_column), format_ and format_.lower())
    with explaining_stops(can_resume=True):
        task = Task("score", locate(model), threshold, checked_prior(prior))
        summary = FilterRun(task, reader, files, (output, removed), overwrite, processes, ray, quiet).start()
    raise typer.Exit(STOPPED if summary.faults else SOME_FAILED if summary.tally.errors else 0)


@app.command(epilog=_examples("spacy-satire evaluate labelled.csv --precision 0.95 --report evaluation.html"))
def evaluate(
    files: _Tables,
    output: Annotated[Path | None, of_output("Write the figures to this JSON file.", "--output", "-o")] = None,
    report: Annotated[Path | None, of_output("Write the figures, with plots, to this HTML file.")] = None,
    overwrite: options.Overwrite = False,
    precision: Annotated[float, Option(help="Find the threshold that gives this precision.", min=0, max=1)] = 0.95,
    format_: options.From = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    id_column: options.IdColumn = None,
    label_column: options.LabelColumn = None,
    outlet_column: options.OutletColumn = None,
    model: options.Model = HOST,
    threshold: options.Threshold = None,
    prior: options.Prior = None,
    processes: options.Processes = None,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Show no progress.")] = False,
) -> None:
    """Measure a classifier against your own labels."""
    from .tuning.evaluate import EvaluateRun

    reader = Reader(Columns(text_column, title_column, id_column), format_ and format_.lower())
    with explaining_stops():
        task = Task("score", locate(model), threshold, checked_prior(prior))
        labels = LabelReader(reader, label_column, outlet_column)
        tally = EvaluateRun(task, labels, files, output, report, overwrite, precision, processes, quiet).start()
    raise typer.Exit(SOME_FAILED if tally.errors else 0)


@app.command(
    epilog=_examples("spacy-satire train labelled.csv --output mine", "spacy-satire score feed.jsonl --model mine")
)
def train(
    files: _Tables,
    output: Annotated[Path, of_output("The folder for the new pipeline.", "--output", "-o")],
    overwrite: options.Overwrite = False,
    held_out: Annotated[Path | None, of_input("Compare the models on this table, not on a fifth of the rows.")] = None,
    format_: options.From = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
    label_column: options.LabelColumn = None,
    outlet_column: options.OutletColumn = None,
    host: Annotated[str, Option(help="The spaCy pipeline that parses, and that the result is built on.")] = HOST,
    quiet: Annotated[bool, Option("--quiet", "-q", help="Show no progress.")] = False,
) -> None:
    """Tune the bundled classifier on your own labels, and compare the two."""
    from .tuning.train import TrainRun

    reader = Reader(Columns(text_column, title_column, id=""), format_ and format_.lower())
    with explaining_stops():
        labels = LabelReader(reader, label_column, outlet_column)
        TrainRun(labels, files, held_out, output, overwrite, host, quiet).start()
