"""Cut a small table of word vectors out of a spaCy pipeline's large one."""

import re
from pathlib import Path

import numpy as np
import spacy
import typer

from spacy_satire.core.keys import key_of

COMMON_WORDS = ("the", "not", "is", "president", "man", "year")


def main(source: str, output: Path, words: int = 40_000, width: int = 128) -> None:
    """Keep SOURCE's commonest words, on their first principal axes, as unit vectors of signed bytes."""
    vocab = spacy.load(source, enable=[]).vocab
    rows: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():  # the keys go by frequency, and the rows in no order
        word = vocab.strings[key].lower()
        if re.fullmatch(r"[a-z]+|n't|'[a-z]{1,2}|[.,;:?!\"()$%-]", word):
            rows.setdefault(key_of(word), vocab.vectors.key2row.get(vocab.strings[word], row))
        if len(rows) == words:
            break
    if missing := [word for word in COMMON_WORDS if key_of(word) not in rows]:
        raise SystemExit(f"The first {words} words of {source} lack {missing}, so they are not its commonest.")
    keys = sorted(rows)
    vectors = _unit(vocab.vectors.data[[rows[key] for key in keys]].astype(float))
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, : -width - 1 : -1]
    axes *= np.sign(axes.sum(axis=0))  # an eigenvector's sign differs between machines
    output.parent.mkdir(parents=True, exist_ok=True)
    table = np.round(127 * _unit(vectors @ axes)).astype(np.int8)
    np.savez_compressed(output, keys=np.array(keys, dtype=np.uint32), vectors=table)
    print(f"{len(keys)} words, {output.stat().st_size / 1e6:.1f} MB")


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


if __name__ == "__main__":
    typer.run(main)
