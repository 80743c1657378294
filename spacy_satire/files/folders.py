"""Paths of files and folders -> the files that hold articles."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .article import InputError
from .decoding import STDIN
from .outputs import is_our_output
from .reader import FORMATS, format_of

FileId = tuple[int, int]

OUR_OUTPUT = "written by spacy-satire"

_HIDDEN = (".", "~$", "__MACOSX")  # "~$" is Excel's lock file
_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|changelog)(\.(md|txt|text|html?))?", re.IGNORECASE)
_NAMES_SHOWN = 3

logger = logging.getLogger(__name__)


def list_files(
    paths: Iterable[Path], *, any_format: bool = False, skip: Mapping[Path, str] | None = None
) -> list[Path]:
    """A file that is named is always read. `skip` gives files to pass over in folders, each with its reason."""
    reasons = {key: reason for path, reason in (skip or {}).items() if (key := file_id(path))}
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"{path} does not exist.")
        if path != STDIN and path.is_dir():
            files += _list_folder(path, any_format, reasons)
            continue
        if is_our_output(path):
            logger.warning("%s was %s. It is read because you named it.", path, OUR_OUTPUT)
        files.append(path)
    return files


def walk(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The files at or under `path`, in the order of their names. A hidden folder is given, and not entered."""
    if not path.is_dir() or (above and is_hidden(path)):
        yield path
    elif (real := path.resolve()) not in above:  # a link may lead back up
        for name in sorted(entry.name for entry in os.scandir(path)):
            yield from walk(path / name, (*above, real))


def is_hidden(path: Path) -> bool:
    return path.name.startswith(_HIDDEN)


def file_id(path: Path) -> FileId | None:
    """The same under every link to a file, and every spelling of its name. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _list_folder(folder: Path, any_format: bool, reasons: dict[FileId, str]) -> list[Path]:
    files, skipped = [], defaultdict(list)
    for file in walk(folder):
        key = file_id(file)
        if reason := (key and reasons.get(key)) or _reason_to_skip(file, any_format):
            skipped[reason].append(file.name)
        else:
            files.append(file)
    if skipped:
        counts = (f"{len(names):,} {reason} ({_some(names)})" for reason, names in sorted(skipped.items()))
        logger.warning("Skipped in %s: %s.", folder, "; ".join(counts))
    if not files:
        raise InputError(f"{folder} holds no file of articles in a format that can be read: {', '.join(FORMATS)}.")
    return files


def _reason_to_skip(file: Path, any_format: bool) -> str | None:
    if is_hidden(file):
        return "hidden"
    if _ABOUT_THE_FOLDER.fullmatch(file.name):
        return "about the folder"
    if not any_format and format_of(file) not in FORMATS:
        return "of another format"
    return OUR_OUTPUT if is_our_output(file) else None


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))
