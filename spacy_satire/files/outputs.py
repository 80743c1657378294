"""Tells a file that we wrote from a user's, by its content: `--to` and the shell can give it any name."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from .compression import open_file
from .decoding import read_lines
from .records import EXTRACTED, RESULTS, Schema

JOURNAL_MARK = "spacy-satire journal"

_REPORT_MARK = '<meta name="generator" content="spacy-satire">'
# If a command's fields change, its old ones must be listed here too: users keep their old outputs.
_SCHEMAS = [*map(Schema, RESULTS), Schema("quotes", indirect=True)]
_FIELDS = [[name for name in schema.fields if name not in EXTRACTED] for schema in _SCHEMAS]
_COLUMNS = [[name for name in schema.columns if name not in EXTRACTED] for schema in _SCHEMAS]
_COLUMNS.append("id adverb kind governor antecedent text field start_char end_char language error".split())  # 0.2's

# `--to text` gives a line for each article, with its id and two spaces, and under it a line for each finding.
_ID = r"(?>stdin|.*\.\w+(?:#\d+)?(?=  )|\S*\d\S*)"  # those that look like no title
_NO_RESULT = r"  (?:failed|not English \(\w+\))?\n"
_SCORE = r".+  [01]\.\d{3} (?:not )?satire\n"
_FINDING = rf"{_ID}  \n  (?:.+: [“(]|.+, “.+” \(\w+\): |(?i:too|again|also|still|yet) \(\w+\) )"
_READABLE = re.compile(rf"(?:.+{_NO_RESULT})*(?:{_SCORE}|{_FINDING})|(?:{_ID}{_NO_RESULT})+\Z")
_READABLE_LINES = 200


def is_our_output(path: Path) -> bool:
    """Records of any command and format, a report or a journal. In doubt, it is the user's."""
    if not path.is_file():  # opening a pipe would take its text
        return False
    with suppress(Exception), open_file(path) as file:  # each format's library has errors of its own
        if file.peek(4).startswith(b"PAR1"):
            from pyarrow.parquet import read_schema

            return _starts_with_any(read_schema(file).names, _FIELDS)
        return _is_our_text(read_lines(file))
    return False


def _is_our_text(lines: Iterator[str]) -> bool:
    first = next(lines, "")
    lines = chain([first], lines)
    if first.startswith(f'{{"{JOURNAL_MARK}"'):
        return True
    if first.startswith(('{"id":', '{"speaker":')):  # every line, since a user may have joined articles to it
        return _starts_with_any(json.loads(first), _FIELDS) and all(map(_is_record_or_torn, lines))
    if header := re.match(r'"?(?:id|speaker)"?([,;\t])', first):  # a spreadsheet may have saved it again
        return _starts_with_any(next(csv.reader([first], delimiter=header[1])), _COLUMNS)
    if first.startswith("<!doctype html>"):
        return any(line.strip() == _REPORT_MARK for line in islice(lines, 10))
    top = (line.rstrip("\r\n")[:500] + "\n" for line in islice(lines, _READABLE_LINES))
    return "  " in first and bool(_READABLE.match("".join(top)))


def _is_record_or_torn(line: str) -> bool:
    try:
        return _starts_with_any(json.loads(line), _FIELDS)
    except ValueError:
        return not line.endswith("\n") or line.isspace()


def _starts_with_any(names: Iterable[str], known: list[list[str]]) -> bool:
    """All of a command's names, in their order. Whatever follows them came from `--keep`, or was extracted."""
    listed = list(names)
    return any(listed[: len(ours)] == ours for ours in known)
