"""Records -> JSON lines, CSV or Parquet."""

import csv
import json
import math
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from .article import encodable
from .records import Records, Schema

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def to_json(value: Any) -> str:
    """A kept column can hold anything: a date becomes its text, and NaN, which JSON lacks, null."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=str)
    except ValueError:
        return to_json(json.loads(json.dumps(value, default=str), parse_constant=lambda _: None))
    # These end a line for str.splitlines and for JavaScript.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", encodable(text))


def write_json_lines(schema: Schema, records: Records, file: BinaryIO) -> None:
    for record in records():
        file.write(f"{to_json(record)}\n".encode())
        file.flush()


def write_delimited(schema: Schema, records: Records, file: BinaryIO, delimiter: str = ",") -> None:
    """For `quotes` and `triggers`, a row for each item, and one for an article with none. Other lists are JSON."""
    names = schema.columns
    text = TextIOWrapper(file, "utf8", newline="", write_through=True)
    # Every text is quoted, so that a spreadsheet that splits on another mark cannot find a formula inside one.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, names))
    for record in records():
        writer.writerows([_cell(row.get(name)) for name in names] for row in schema.rows(record))
    text.detach()


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return None if isinstance(value, float) and not math.isfinite(value) else value
    text = to_json(value) if isinstance(value, list | dict) else encodable(str(value))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def write_parquet(schema: Schema, records: Records, file: BinaryIO) -> None:
    from .parquet_records import write_records  # here, because Arrow is slow to import

    write_records(schema, records, file, to_json)


WRITERS: dict[str, Callable[[Schema, Records, BinaryIO], None]] = {
    "jsonl": write_json_lines,
    "ndjson": write_json_lines,
    "csv": write_delimited,
    "tsv": lambda schema, records, file: write_delimited(schema, records, file, "\t"),
    "parquet": write_parquet,
}


def scratch_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.writing")


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The file appears whole or not at all. A new one has this mode, less the umask."""
    scratch = scratch_path(path)
    scratch.unlink(missing_ok=True)
    try:
        scratch.touch(mode, exist_ok=False)
        with scratch.open("wb") as file:
            if path.exists():
                scratch.chmod(path.stat().st_mode)  # a private file stays private
            yield file
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
