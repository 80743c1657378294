"""One run of `speakers`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TextIO

from spacy_satire.files.records import SPEAKER_TABLE, Record, Records, Schema
from spacy_satire.report.tables import Table

from . import terminal
from .journal import Journal
from .run import Run
from .speaker_counts import count_speakers

if TYPE_CHECKING:
    from spacy_satire.report.batch import Batch


@dataclass
class SpeakersRun(Run):
    aliases: dict[str, str] = field(default_factory=dict)

    def _output(self, records: Records) -> tuple[Schema, Records]:
        rows, unnamed = count_speakers(records(), self.aliases)
        if unnamed and not self.quiet:
            terminal.say(f"Not counted, since the speaker has no name: {terminal.count_of(unnamed, 'quote')}.")
        return Schema("speaker table"), lambda: rows

    def _show(self, records: Iterable[Record], stdout: TextIO) -> None:
        rows = [[str(value) for value in row.values()] for row in records]
        terminal.show_tables([Table("Speakers", list(SPEAKER_TABLE), rows)])

    def _count_speakers(self, batch: Batch, journal: Journal) -> None:
        batch.speakers, _ = count_speakers(journal.records(), self.aliases)
        batch.speakers_of_all = True
