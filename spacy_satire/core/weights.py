"""The file that holds a trained component: a zip of `meta.json`, Thinc's `model.msgpack` and any other files."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:  # the screen is read without Thinc
    from thinc.api import Model

WEIGHTS_FORMAT = 2  # 1 had no other files
WEIGHTS_NAME = "weights.zip"
_META, _MODEL = "meta.json", "model.msgpack"


class Weights(NamedTuple):
    architecture: list[Any]
    state: dict[str, Any]  # what the component learned outside its model
    model: bytes
    files: Mapping[str, bytes] = {}


def architecture_of(model: Model) -> list[Any]:
    """The layers, with the settings that each declares. Weights fit a model only when these are equal."""
    return [[node.name, node.attrs.get("settings")] for node in model.walk()]


def pack(weights: Weights, settings: dict[str, Any] | None = None) -> bytes:
    """`settings` are those that were changed on the component, where no config.cfg holds them."""
    meta: dict[str, Any] = {
        "format": WEIGHTS_FORMAT if weights.files else 1,
        "architecture": weights.architecture,
        "state": weights.state,
    }
    if weights.files:
        meta["files"] = list(weights.files)
    if settings:
        meta["settings"] = settings
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in (_META, json.dumps(meta).encode()), (_MODEL, weights.model):
            # A ZipInfo has a fixed date, so equal weights give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
        for name, data in weights.files.items():  # compressing the encoder would take a second, and save little
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def unpack(data: bytes) -> tuple[Weights, dict[str, Any]]:
    with _open(io.BytesIO(data)) as (archive, meta):
        files = {name: archive.read(name) for name in meta.get("files", ())}
        return Weights(meta["architecture"], meta["state"], archive.read(_MODEL), files), meta.get("settings", {})


def read_state_and_file(path: Path, name: str) -> tuple[dict[str, Any], bytes]:
    """Without the time that the model takes to unpack."""
    with _open(path) as (archive, meta):
        return meta["state"], archive.read(name)


@contextmanager
def _open(file: Path | io.BytesIO) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    try:
        with zipfile.ZipFile(file) as archive:
            meta = json.loads(archive.read(_META))
            if meta["format"] > WEIGHTS_FORMAT:
                raise ValueError(
                    f"These weights have format {meta['format']}, and this release of spacy-satire reads formats "
                    f"up to {WEIGHTS_FORMAT}. Upgrade spacy-satire."
                )
            yield archive, meta
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
        raise ValueError(f"{WEIGHTS_NAME} is truncated or corrupt ({error}). Copy the pipeline again.") from error
