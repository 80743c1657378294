"""Paths of files and folders -> the files that hold articles."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from .article import InputError
from .compression import STDIN, open_file
from .feeds import is_feed
from .formats import FORMATS, format_of
from .outputs import is_our_output

FileId = tuple[int, int]

OUR_OUTPUT = "written by spacy-satire"

_HIDDEN = (".", "~$", "__MACOSX", "_temporary", "_delta_log")  # "~$" is Excel's lock file; the last two are Spark's
_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|changelog)(\.(md|txt|text|html?))?", re.IGNORECASE)
# What Spark, Hadoop and Hugging Face's libraries keep beside the data
_BOOKKEEPING = re.compile(r"_(SUCCESS|(common_)?metadata|(started|committed)_\w+)|dataset_(infos?|dict)\.json")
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
    if _ABOUT_THE_FOLDER.fullmatch(file.name) or _BOOKKEEPING.fullmatch(file.name):
        return "about the folder"
    if not any_format and (format_of(file) not in FORMATS or _is_other_xml(file)):
        return "of another format"
    return OUR_OUTPUT if is_our_output(file) else None


def _is_other_xml(path: Path) -> bool:
    if format_of(path) != "xml" or not path.is_file():
        return False
    with suppress(Exception), open_file(path) as file:  # the reader will say what is wrong with it
        return not is_feed(file)
    return False


def _some(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_SHOWN] + ["…"] * (len(names) > _NAMES_SHOWN))
