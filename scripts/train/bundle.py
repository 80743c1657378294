"""Copy a trained component's weights to where the package ships them."""

from pathlib import Path
from typing import Any

import spacy
import typer

from spacy_satire.comsense.features.readers import ENCODER_FILES
from spacy_satire.core.weights import WEIGHTS_NAME, pack, unpack

TOTAL_LIMIT, FILE_LIMIT = 80e6, 50e6  # bytes, for what the packages bundle
ROOT = Path(__file__).parents[2]


def main(component: str, model: Path, dest: Path, prior: float | None = None) -> None:
    """Write into the folder DEST. It refuses weights that COMPONENT's default settings cannot load, and too large ones.

    --prior is a classifier's default prior, in place of the share of satire in the texts that it was calibrated on.
    """
    data = (model / component / WEIGHTS_NAME).read_bytes()
    fresh: Any = spacy.blank("en").add_pipe(component)
    fresh.from_bytes(data)
    weights, _ = unpack(data)
    if prior is not None:
        weights.state["calibration"]["prior"] = prior
    # Git keeps every copy, so the encoder stands apart from the weights that are retrained far more often.
    files = {name: content for name, content in weights.files.items() if name in ENCODER_FILES}
    rest = {name: content for name, content in weights.files.items() if name not in files}
    files[WEIGHTS_NAME] = pack(weights._replace(files=rest))
    _check_sizes({dest.resolve() / name: len(content) for name, content in files.items()})
    dest.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (dest / name).write_bytes(content)
        print(f"Wrote {dest / name}, {len(content) / 1e6:.2f} MB")


def _check_sizes(new: dict[Path, int]) -> None:
    sizes = {path: path.stat().st_size for path in ROOT.glob("spacy_*/**/data/*")}
    sizes |= {path: size for path, size in new.items() if path.parent.name == "data"}
    total, largest = sum(sizes.values()), max(sizes.values())
    if total > TOTAL_LIMIT or largest > FILE_LIMIT:
        raise SystemExit(
            f"The bundled files would total {total / 1e6:.1f} MB, the largest of them {largest / 1e6:.1f}. "
            f"The limits are {TOTAL_LIMIT / 1e6:.0f} and {FILE_LIMIT / 1e6:.0f}."
        )


if __name__ == "__main__":
    typer.run(main)
