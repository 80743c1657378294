"""A part of a dataset as JSON lines, for the steps that need no parse."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import srsly

from .sources import CorpusText


@dataclass(frozen=True)
class LabelledText:
    id: str
    outlet: str | None
    genre: str
    label: str  # SATIRE or REAL
    text: str

    @property
    def is_satire(self) -> bool:
        return self.label == "SATIRE"

    @property
    def group(self) -> str:
        """What training balances: satire's outlets, which are few, and the genres of all other text."""
        return (self.outlet or "unnamed") if self.genre == "satire" else self.genre

    def headline_and_body(self) -> tuple[str, str]:
        """Either may be empty. A headline is a short first paragraph with no full stop."""
        first, _, rest = self.text.partition("\n\n")
        if self.genre == "headline" or (rest and len(first.split()) < 40 and not first.endswith(".")):
            return first, rest
        return "", self.text


def write_texts(path: Path, articles: Iterable[CorpusText]) -> None:
    rows = (LabelledText(a.id, a.outlet, a.genre, "SATIRE" if a.is_satire else "REAL", a.text) for a in articles)
    srsly.write_jsonl(path, map(vars, rows))


def read_texts(folder: Path, *parts: str) -> list[LabelledText]:
    return [LabelledText(**row) for part in parts for row in srsly.read_jsonl(folder / f"{part}.jsonl")]
