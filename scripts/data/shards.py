"""Turns articles into a DocBin on every core, caching each shard so that a stopped run resumes."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.util import get_package_version, minibatch

from scripts.cache import CACHE
from scripts.parallel import in_parallel
from spacy_satire.core.host import HOST
from spacy_satire.core.loading import load_trimmed

from .sources import CorpusText

SHARD_SIZE = 200

Annotate = Callable[[list[CorpusText]], Iterable[Doc]]
load_host = cache(partial(load_trimmed, HOST))


def annotate_all(articles: list[CorpusText], annotate: Annotate, version: str, name: str) -> DocBin:
    """`version` stands for what `annotate` does: the cache is not used once it changes."""
    shards = split(articles)
    merged = DocBin(store_user_data=True)
    for path in in_parallel(partial(_annotate_shard, annotate, version), shards, name):
        merged.merge(DocBin(store_user_data=True).from_disk(path))
    return merged


def split(articles: list[CorpusText]) -> list[list[CorpusText]]:
    """No shard spans two corpora, so a change to one corpus leaves the others cached."""
    return [
        shard for _, of_corpus in groupby(articles, lambda a: a.corpus) for shard in minibatch(of_corpus, SHARD_SIZE)
    ]


def shard_path(version: str, articles: list[CorpusText]) -> Path:
    key = repr((version, get_package_version(HOST), articles))
    return CACHE / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.spacy"


def _annotate_shard(annotate: Annotate, version: str, articles: list[CorpusText]) -> Path:
    path = shard_path(version, articles)
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        DocBin(docs=annotate(articles), store_user_data=True).to_disk(path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return path
