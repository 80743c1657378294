"""What a run asks of its workers."""

from dataclasses import dataclass

from spacy_satire.files.records import Command, Schema

HOST = "en_core_web_sm"
NUMBER = "\0number"  # for a report, the field with an article's place in the input. No column has this name.


@dataclass(frozen=True)
class Task:
    command: Command
    model: str = HOST
    threshold: float | None = None
    prior: float | None = None
    top: int = 0  # patterns; 0 for all
    keep: tuple[str, ...] = ()
    indirect: bool = False
    kinds: tuple[str, ...] = ()  # of presupposition; none for the pipeline's own choice
    unestablished: bool = False
    speaker: str | None = None  # who says "I"
    speaker_column: str | None = None  # or the kept column that names them
    digests: tuple[tuple[str, str], ...] = ()  # of the pipelines and of spacy-satire, by name, when the run began

    @property
    def schema(self) -> Schema:
        return Schema(self.command, self.keep, indirect=self.indirect)

    @property
    def has_scores(self) -> bool:
        return "is_satire" in self.schema.fields


class UsageError(Exception):
    """The command cannot be run as it was given."""
