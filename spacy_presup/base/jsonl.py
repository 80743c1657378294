"""Reads texts from JSON lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def read_texts(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each record with its keys in lower case, after its place in words, for messages. It has a "text"."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        if line.strip():
            place = f"Line {number} of {path}"
            try:
                record = json.loads(line)
            except ValueError as error:
                raise ValueError(f"{place} is not a whole JSON object ({error}): {line[:60]!r}") from None
            record = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
            if not isinstance(record.get("text"), str):
                raise ValueError(f'{place} must look like {{"text": "..."}}, but starts {line[:60]!r}')
            yield place, record
