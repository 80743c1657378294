"""Take out of the corpora what would give the label away, or count an article twice."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer

from .sources import CorpusText

MIN_WORDS = 40  # shorter bodies are captions, teasers and error pages
BOILERPLATE_REPEATS = 4


def shuffled(articles: Iterable[CorpusText]) -> list[CorpusText]:
    """An order that is arbitrary, but the same on every machine."""
    return sorted(articles, key=lambda article: (zlib.crc32(article.id.encode()), article.id))


def drop_boilerplate(articles: Sequence[CorpusText]) -> list[CorpusText]:
    """Remove the lines that recur across distinct articles, then the articles that had little else."""
    repeats = Counter(line for body in {a.body for a in articles} for line in set(_lines(body)))
    cleaned = []
    for article in articles:
        body = "\n\n".join(line for line in _lines(article.body) if repeats[line] < BOILERPLATE_REPEATS)
        if len(body.split()) >= MIN_WORDS:
            cleaned.append(replace(article, body=body))
    return cleaned


def cap_outlets(articles: Iterable[CorpusText], limit: int) -> tuple[list[CorpusText], list[CorpusText]]:
    """A sample of at most `limit` articles from each outlet, and the rest."""
    by_outlet = defaultdict(list)
    for article in shuffled(articles):
        by_outlet[article.outlet].append(article)
    groups = by_outlet.values()
    return [a for group in groups for a in group[:limit]], [a for group in groups for a in group[limit:]]


def strip_commas(article: CorpusText, max_words: int = 300) -> CorpusText:
    """Damage an article as onion_bee_spoof was damaged: no commas, and no space between paragraphs."""
    body = " ".join("".join(_lines(article.body)).replace(",", "").split()[:max_words])
    last_stop = max(body.rfind(mark) for mark in ".?!”")
    return replace(article, title=article.title.replace(",", ""), body=body[: last_stop + 1] or body)


def duplicate_groups(articles: Sequence[CorpusText]) -> list[int]:
    """A group number for each article. Two share one when half of the shorter's 5-grams are in the other."""
    vectorizer = CountVectorizer(analyzer=_shingles, binary=True, dtype=np.int32)
    shingles = vectorizer.fit_transform(article.text for article in articles)
    # Stock phrases would make the product dense, and say nothing of copying.
    shingles = shingles[:, np.asarray(shingles.sum(axis=0)).ravel() <= 30]
    overlap = (shingles @ shingles.T).tocoo()
    sizes = overlap.diagonal()
    overlap.data = overlap.data >= 0.5 * np.minimum(sizes[overlap.row], sizes[overlap.col])
    overlap.eliminate_zeros()
    return connected_components(overlap, directed=False)[1].tolist()


def deduplicate(articles: Sequence[CorpusText], reserved: Sequence[CorpusText] = ()) -> list[CorpusText]:
    """The first article of each near-duplicate group, less the groups that hold a reserved article."""
    groups = duplicate_groups([*reserved, *articles])
    seen = set(groups[: len(reserved)])
    kept = []
    for article, group in zip(articles, groups[len(reserved) :], strict=True):
        if group not in seen:
            seen.add(group)
            kept.append(article)
    return kept


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _shingles(text: str) -> list[int]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return [hash(tuple(words[i : i + 5])) for i in range(max(1, len(words) - 4))]
