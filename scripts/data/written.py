"""Reads the texts that a language model wrote for this project. corpus/written/README.md says why."""

import re
from collections.abc import Iterator
from pathlib import Path

from .sources import CorpusText

FOLDER = Path(__file__).parents[2] / "corpus" / "written"
WRITTEN = "written"  # their corpus, and their one outlet

_HEADING = re.compile(r"^### (SATIRE|REAL) \| (.+)\n", re.MULTILINE)


def read_written(folder: Path = FOLDER) -> Iterator[CorpusText]:
    for path in sorted(folder.glob("*.txt"), key=Path.as_posix):
        _, *fields = _HEADING.split(path.read_text("utf8"))
        for i, (label, genre, text) in enumerate(zip(fields[::3], fields[1::3], fields[2::3], strict=True)):
            yield CorpusText(f"{WRITTEN}/{path.stem}-{i}", WRITTEN, label == "SATIRE", "", text.strip(), genre)
