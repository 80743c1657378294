"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from .task import UsageError


def of_input(text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel="Input", show_default=False)


def of_output(text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel="Output", show_default=False)


From = Annotated[str | None, of_input("The input's format, in place of its extension.", "--from")]
TextColumn = Annotated[str | None, of_input("By default, one named text, body or the like. Nested: doc.body.")]
TitleColumn = Annotated[str | None, of_input('By default, one named title or headline. "" for none.')]
IdColumn = Annotated[str | None, of_input('By default, one named id or the like. "" for none.')]
UrlColumn = Annotated[str | None, of_input("By default, one named url or link, nested or not.")]
LabelColumn = Annotated[str | None, of_input("By default, one named label, is_satire or satire.")]
OutletColumn = Annotated[str | None, of_input("By default, one named outlet, or else the host of the URL.")]
Overwrite = Annotated[bool, of_output("Replace an existing output.", "--overwrite")]
Report = Annotated[Path | None, of_output("Write an HTML report to this file.")]
Model = Annotated[str, Option(help="A spaCy pipeline's name or folder, with or without our components.")]
Threshold = Annotated[float | None, Option(help="The score from which a text is satire: 0.5 by default.", min=0, max=1)]
Prior = Annotated[float | None, Option(help="The share of satire in your articles, such as 0.01.")]
_KINDS = "Only these kinds of presupposition, with commas between: factive,change. For the five adverbs, adverbs."
Kinds = Annotated[list[str] | None, Option(help=_KINDS, show_default=False)]
Processes = Annotated[int | None, Option("--processes", "-n", help="By default, one a core.", min=1)]
Ray = Annotated[str | None, Option(help='Join a running Ray cluster: "auto" or HOST:PORT.', metavar="ADDRESS")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress, and no summary unless of errors.")]


def split_kinds(values: list[str] | None) -> tuple[str, ...]:
    return tuple(kind for value in values or () for kind in value.lower().replace(",", " ").split())


def checked_prior(prior: float | None) -> float | None:
    if prior is not None and not 0 < prior < 1:
        raise UsageError(f"--prior is the share of satire in your articles, between 0 and 1, but got {prior}.")
    return prior
