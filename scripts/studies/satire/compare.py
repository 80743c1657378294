"""Train systems, and store their margins on all that they were not trained on.

One development set of satire is too small to calibrate on, and too precious to leave out of training. So each fold
is held out in turn, and the model that is trained on them all takes the calibration that fits those margins.
"""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from scripts.parallel import in_parallel
from spacy_satire.comsense.features.instance import lengths_of
from spacy_satire.core.calibration import Calibration, fit_calibration

from .systems import find_systems
from .texts import Corpus, as_dist, folds_of, labels_of, read_corpus

Margins = dict[str, np.ndarray]  # by part


class Job(NamedTuple):
    system: str
    held_out: str  # a fold, or "test"
    seed: int
    folder: Path


def main(
    corpus: Path,
    output: Path,
    systems: list[str],
    seeds: int = typer.Option(1, help="How many models are scored on the test set."),
    dist: bool = typer.Option(False, help="The task is DIST."),
    processes: int | None = typer.Option(None, help="By default, one a core. A GPU needs 1, as CUDA cannot fork."),
) -> None:
    """SYSTEMS are names, or patterns, from scripts/studies/satire/systems.py."""
    texts = as_dist(read_corpus(corpus)) if dist else read_corpus(corpus)
    runs = [("test", seed) for seed in range(seeds)] + [(fold, 0) for fold in folds_of(texts)]
    jobs = [Job(name, *run, output / name) for name in find_systems(systems) for run in runs]
    list(in_parallel(partial(run_job, texts), jobs, "models", processes))


def run_job(corpus: Corpus, job: Job) -> None:
    trained = [fold for fold in folds_of(corpus) if fold != job.held_out]
    scorer = find_systems([job.system])[job.system]([s for part in trained for s in corpus[part]], job.seed)
    job.folder.mkdir(parents=True, exist_ok=True)
    prefixes = ("test", "check") if job.held_out == "test" else job.held_out
    margins = {part: scorer(samples) for part, samples in corpus.items() if part.startswith(prefixes) and samples}
    np.savez(job.folder / f"{job.held_out}.{job.seed}.npz", allow_pickle=False, **margins)


def read_margins(folder: Path) -> list[Margins]:
    """A system's margins for each seed, each with those of the folds."""
    folds = {part: margins for path in sorted(folder.glob("fold*.npz")) for part, margins in np.load(path).items()}
    return [folds | dict(np.load(path)) for path in sorted(folder.glob("test.*.npz"))] or [folds]


def pool_parts(corpus: Corpus, margins: Margins, parts: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The margins of these parts, end to end, the texts' lengths, and which are satire."""
    parts = [part for part in parts if corpus.get(part)]
    samples = [sample for part in parts for sample in corpus[part]]
    return np.concatenate([margins[p] for p in parts]), lengths_of([s.instance for s in samples]), labels_of(samples)


def calibrate(corpus: Corpus, margins: Margins, parts: list[str]) -> Calibration:
    pooled, lengths, is_satire = pool_parts(
        corpus, margins, [part + suffix for part in parts for suffix in ("", ".openings")]
    )
    return fit_calibration(pooled, is_satire, lengths)


if __name__ == "__main__":
    typer.run(main)
