"""The file that holds a trained component: a zip of `meta.json` and Thinc's `model.msgpack`."""

import io
import json
import zipfile
import zlib
from typing import Any, NamedTuple

from thinc.api import Model

WEIGHTS_FORMAT = 1
WEIGHTS_NAME = "weights.zip"


class Weights(NamedTuple):
    architecture: list[Any]
    state: dict[str, Any]  # what the component learned outside its model
    model: bytes


def architecture_of(model: Model) -> list[Any]:
    """The layers, with the settings that each declares. Weights fit a model only when these are equal."""
    return [[node.name, node.attrs.get("settings")] for node in model.walk()]


def pack(weights: Weights, settings: dict[str, Any] | None = None) -> bytes:
    """`settings` are those that were changed on the component, where no config.cfg holds them."""
    meta = {"format": WEIGHTS_FORMAT, "architecture": weights.architecture, "state": weights.state}
    if settings:
        meta["settings"] = settings
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in ("meta.json", json.dumps(meta).encode()), ("model.msgpack", weights.model):
            # A ZipInfo has a fixed date, so equal weights give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def unpack(data: bytes) -> tuple[Weights, dict[str, Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            meta = json.loads(archive.read("meta.json"))
            if meta["format"] > WEIGHTS_FORMAT:
                raise ValueError(
                    f"These weights have format {meta['format']}, and this release of spacy-satire reads formats "
                    f"up to {WEIGHTS_FORMAT}. Upgrade spacy-satire."
                )
            return Weights(meta["architecture"], meta["state"], archive.read("model.msgpack")), meta.get("settings", {})
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError) as error:
        raise ValueError(f"{WEIGHTS_NAME} is truncated or corrupt ({error}). Copy the pipeline again.") from error
