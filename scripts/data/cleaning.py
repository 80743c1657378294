"""Take out of the corpora what would give the label away, or count an article twice."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer

from .sources import CorpusText

MIN_WORDS = 40  # shorter bodies are captions, teasers and error pages
BOILERPLATE_REPEATS = 4

_WORD = re.compile(r"\S+\s*")
_SENTENCE_END = re.compile(r"""(?<![A-Z]\w)(?<![A-Z])[.?!]["”’]?(?=\s|$)""")  # not that of "Mr." or "U.S."
_GLUED = re.compile(r"""[a-z0-9)][.?!:]["”]?(?=“|"?[A-Z][a-z’' ])(?!(?<=")")|[.?!]”(?=[“A-Z])""")
_SHORT_NAMES = {"newyorker": "borowitz(?: report)?", "waterfordwhispersnews": "wwn", "dailysquib": "squib"}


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


def cap_outlets(articles: Iterable[CorpusText], limit: int) -> list[CorpusText]:
    """A sample of at most `limit` articles from each outlet."""
    counts: Counter[str | None] = Counter()
    sample = []
    for article in shuffled(articles):
        counts[article.outlet] += 1
        if counts[article.outlet] <= limit:
            sample.append(article)
    return sample


def first_words(text: str, count: int) -> str:
    """At most so many words, with their line breaks, ending with a sentence if one ends among them."""
    words = _WORD.findall(text)
    if len(words) <= count:
        return text
    kept = "".join(words[:count])
    ends = [match.end() for match in _SENTENCE_END.finditer(kept)]
    return kept[: ends[-1]] if ends else kept.rstrip()


def first_sentence_of(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[: end.end()] if end else text


def cut(article: CorpusText, words: int) -> CorpusText:
    return replace(article, body=first_words(article.body, words))


def separate_sentences(article: CorpusText) -> CorpusText:
    """Put back the space that some scrapers lost between paragraphs, nearly all of them in satire."""
    return replace(article, body=_GLUED.sub(r"\g<0> ", article.body))


def drop_outlet_name(article: CorpusText) -> CorpusText:
    """An agency tag keeps it, since the classifier must find those for itself."""
    if not article.outlet or len(article.outlet) < 3:
        return article
    name = _name_pattern(article.outlet)
    return replace(article, title=name.sub("", article.title), body=name.sub("", article.body))


def strip_commas(article: CorpusText) -> CorpusText:
    """Damage an article as onion_bee_spoof was damaged."""
    return replace(article, body=article.body.replace(",", ""))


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


@cache
def _name_pattern(outlet: str) -> re.Pattern[str]:
    """The name however it is spaced, if it starts with a capital: People the magazine, but not people."""
    spaced = r"\s?".join(map(re.escape, outlet.removeprefix("the")))
    names = f"{spaced}|{_SHORT_NAMES[outlet]}" if outlet in _SHORT_NAMES else spaced
    return re.compile(rf"\b(?:[Tt]he\s)?(?=[A-Z])(?i:{names})(?:\.com)?(?:['’]s)?\b(?![\w .]{{0,12}}\)) ?")


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _shingles(text: str) -> list[int]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return [hash(tuple(words[i : i + 5])) for i in range(max(1, len(words) - 4))]
