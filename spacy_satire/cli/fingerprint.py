"""Identifies what gives the results, so that one output never mixes two models'. It does not import spaCy."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spacy_satire.files.folders import is_hidden, walk

from .task import HOST, Task, UsageError

OURSELVES = "spacy-satire"

_OUR_PACKAGES = ("spacy_satire", "spacy_presup")
_LIBRARIES = ("spacy", "thinc", "trafilatura", "py3langid")  # that decide the parse, a page's text and the language


def locate(model: str) -> str:
    """A folder's whole path, which means the same to every worker. As in `spacy.load`, a package comes first."""
    return str(Path(model).resolve()) if not _is_package(model) and model and Path(model).exists() else model


def parts_of(name: str) -> list[Path]:
    """The files and folders that `spacy.load(name)` reads. A pipeline's folder may hold other things too."""
    if name == OURSELVES:
        return [folder for package in _OUR_PACKAGES for folder in _folders_of(package)]
    if _is_package(name):
        return _folders_of(name)
    config = Path(name, "config.cfg")
    if not config.is_file():
        return []
    components = re.findall(r"^\[components\.([^.\]]+)\]", config.read_text("utf8", "replace"), re.MULTILINE)
    return [Path(name, part) for part in ("config.cfg", "meta.json", "tokenizer", "vocab", *components)]


def files_of(name: str) -> Iterator[Path]:
    for part in parts_of(name):
        yield from (file for file in walk(part) if file.is_file() and not is_hidden(file) and file.suffix != ".pyc")


def digests(model: str) -> tuple[tuple[str, str], ...]:
    """The default host is among them, since a model that is only our components runs on it."""
    return tuple((name, _digest(name)) for name in dict.fromkeys([OURSELVES, model, HOST]))


def describe_software(task: Task) -> dict[str, Any]:
    """All that must be as it was for a run to resume. That takes in spaCy's plugins, which a model may use."""
    plugins = {point.dist.name for point in metadata.entry_points(group="spacy_factories") if point.dist}
    return {
        "digests": dict(task.digests),
        "versions": {name: metadata.version(name) for name in sorted({*_LIBRARIES, *plugins})},
        "code": _hash(files_of(OURSELVES)),  # which changes between releases too
    }


def require_unchanged(task: Task, name: str) -> None:
    """A worker may load long after the run began, or on another machine."""
    if (expected := dict(task.digests).get(name)) and _digest(name) != expected:
        raise UsageError(
            f"A worker's copy of {name} is not the one that the run began with. It has changed since, or differs "
            "between the machines."
        )


def _digest(name: str) -> str:
    """Of ourselves, the version and the bundled data: to edit a clone's code should not stop its runs."""
    if name != OURSELVES:
        return _hash(files_of(name))
    return f"{metadata.version(name)} {_hash(file for file in files_of(name) if file.parent.name == 'data')}"


def _hash(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _is_package(name: str) -> bool:
    return name.isidentifier() and any(metadata.distributions(name=name))


def _folders_of(package: str) -> list[Path]:
    spec = find_spec(package)
    return [Path(folder) for folder in (spec and spec.submodule_search_locations) or ()]
