"""Keeps the results of long computations in corpus/cache, so that a stopped step resumes."""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path

CACHE = Path("corpus/cache")


def cached[T](compute: Callable[[], Iterable[T]], *inputs: str | bytes) -> list[T]:
    """`inputs` stand for all that the result depends on, such as a checksum of the code."""
    digest = hashlib.sha256()
    for value in inputs:
        digest.update(hashlib.sha256(value.encode() if isinstance(value, str) else value).digest())
    path = CACHE / f"{digest.hexdigest()[:24]}.pickle"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(list(compute())))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())
