"""Copy a trained component's weights to where the package ships them."""

from pathlib import Path

import spacy
import typer

SIZE_LIMIT = 25e6  # bytes, for all that the packages bundle
ROOT = Path(__file__).parents[2]


def main(component: str, model: Path, dest: Path) -> None:
    """It refuses weights that COMPONENT's default settings cannot load, and ones that are too large."""
    data = (model / component / "weights.zip").read_bytes()
    spacy.blank("en").add_pipe(component).from_bytes(data)  # type: ignore[attr-defined]
    others = [path for path in ROOT.glob("spacy_*/**/data/*") if path != dest.resolve()]
    total = len(data) + sum(path.stat().st_size for path in others)
    if dest.resolve().parent.name == "data" and total > SIZE_LIMIT:
        raise SystemExit(
            f"The bundled files would total {total / 1e6:.1f} MB, over the limit of {SIZE_LIMIT / 1e6:.0f}."
        )
    dest.parent.mkdir(parents=True, exist_ok=True)
    dest.write_bytes(data)
    print(f"Wrote {dest}, {len(data) / 1e6:.2f} MB")


if __name__ == "__main__":
    typer.run(main)
