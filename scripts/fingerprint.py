"""Write a checksum for each group of source files, for the steps of project.yml to depend on.

Weasel's own checksum of a folder takes in byte code and the bundled weights, so every step would always rerun.
"""

from pathlib import Path

import typer

from .data.assets import checksum

_SHARDS = [f"scripts/data/{name}.py" for name in ("sources", "cleaning", "shards")]
_CONVERTERS = "convert_satire datasets news outlets prose restyle scraped texts written".split()
_CORE = ["spacy_satire/core/*.py", "spacy_satire/core/data/*.txt"]
_GRAPH = [*_CORE, "spacy_satire/nrg/**/*.py", "spacy_satire/nrg/**/*.txt"]
_FEATURES = [*_GRAPH, "spacy_satire/nrg/data/weights.zip", "spacy_satire/comsense/features/*.py"]
_VECTORS = "spacy_satire/core/data/vectors.npz"
_SCORING = [*_FEATURES, _VECTORS, "spacy_satire/screen/*.py", "spacy_satire/comsense/**/*.py"]
GROUPS = {
    "graph": _GRAPH,
    "features": _FEATURES,
    "convert": [*_SHARDS, *(f"scripts/data/{name}.py" for name in _CONVERTERS), "corpus/written/*.txt"],
    "encoder": [
        *(f"spacy_satire/core/{name}.py" for name in ("boilerplate", "cleaned")),
        "spacy_satire/screen/*.py",
        "spacy_satire/comsense/features/encoder.py",
        "scripts/data/names.py",
        "scripts/train/encoder/*.py",
    ],
    "scoring": _SCORING,
    "satire": [
        *_SCORING,
        "scripts/data/names.py",
        "scripts/train/*.py",
        "scripts/studies/satire/*.py",
    ],
    "mine": [
        *_SHARDS,
        *(f"scripts/data/{name}.py" for name in ("mine", "trigger_documents")),
        "spacy_presup/finder/data/words.txt",
        "spacy_presup/detector/**/*.txt",
        "spacy_presup/predicates.py",
        "spacy_presup/finder/adverb_uses.py",
        "spacy_presup/finder/neighbours.py",
        "spacy_presup/detector/candidates.py",
        "spacy_presup/detector/miner/*.py",
    ],
    "triggers": [*_CORE, _VECTORS, "spacy_presup/*.py", "spacy_presup/detector/**/*.py"],
    "finder": [
        *_GRAPH,
        "spacy_satire/nrg/data/weights.zip",
        "spacy_presup/finder/**/*.py",
        "spacy_presup/finder/**/*.txt",
    ],
    "finder-study": ["scripts/data/nope.py", "scripts/studies/finder/*.py", "scripts/data/verdicts.*"],
}


def files_of(group: str) -> list[Path]:
    return [path for pattern in GROUPS[group] for path in sorted(Path().glob(pattern))]


def main(output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    for name in GROUPS:
        (output / name).write_text(checksum(files_of(name)))


if __name__ == "__main__":
    typer.run(main)
