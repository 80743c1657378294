"""Write a checksum for each group of source files, for the steps of project.yml to depend on.

Weasel's own checksum of a folder takes in byte code and the bundled weights, so every step would always rerun.
"""

from pathlib import Path

import typer

from .assets import checksum

_SHARDS = ["scripts/sources.py", "scripts/cleaning.py", "scripts/shards.py"]
_GRAPH = ["spacy_presup/base/*.py", "spacy_satire/nrg/*.py"]
_VECTORS = "spacy_presup/base/data/vectors.npz"
_FEATURES = [f"spacy_satire/comsense/{name}.py" for name in ("features", "furniture", "instance")]
GROUPS = {
    "features": ["spacy_presup/base/keys.py", "spacy_satire/nrg/*.py", *_FEATURES, "spacy_satire/nrg/data/*"],
    "graph": _GRAPH,
    "convert": [*_SHARDS, *(f"scripts/satire/{name}.py" for name in ("convert", "datasets", "restyle"))],
    "satire": [
        *_GRAPH,
        _VECTORS,
        "spacy_satire/nrg/data/*",
        "spacy_satire/comsense/*.py",
        "scripts/satire/*.py",
        "scripts/plots.py",
    ],
    "mine": [
        *_SHARDS,
        *(f"scripts/triggers/{name}.py" for name in ("mine", "documents")),
        *(f"spacy_presup/{name}.py" for name in ("uses", "deletion", "mining", "samples", "candidates")),
    ],
    "triggers": [_VECTORS, "spacy_presup/**/*.py"],
}


def files_of(group: str) -> list[Path]:
    return [path for pattern in GROUPS[group] for path in sorted(Path().glob(pattern))]


def main(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name in GROUPS:
        (output / name).write_text(checksum(files_of(name)))


if __name__ == "__main__":
    typer.run(main)
