"""The dataset of the bundled classifier, split by outlet, with one article to a near-duplicate group.

train  is parsed, and trains every stage. Model-written texts are found only here and in extra.
extra  is more text of the same outlets, for the screen and the encoder, which need no parse
dev    chooses settings, calibrates and sets the screen's cut-off. Forums are found only here.
test   only measures. Speeches are found only here. "check-NAME" and "style-NAME" are views of it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from . import cleaning, prose, scraped, sources
from .cleaning import cap_outlets, cut, shuffled
from .outlets import MIXED, part_of, with_genre
from .restyle import STYLES, first_sentence, opening
from .sources import CorpusText, Dataset
from .written import read_written

MAX_WORDS = 900  # more than any stage reads
MAX_PER_OUTLET = 400  # of allsides, which would otherwise be most of the text
MAX_PER_NOVEL = 200

# How many texts are parsed: of each outlet for satire, and of each genre for the rest. Empire News has few, because
# half of it reads as plain hoax.
TRAIN_SIZES = {
    "theonion": 2200,
    "babylonbee": 1300,
    "clickhole": 1000,
    "thespoof": 900,
    "empirenews": 400,
    "headline": 8000,
    "news": 2600,
    "web opening": 2500,
    "gossip": 2000,
    "partisan": 1500,
    "fiction": 1200,
    "health": 400,
    "press release": 300,
    "reference": 400,
}
HELD_OUT_SIZES = {
    "satirewire": 150,
    "news": 400,
    "gossip": 150,
    "partisan": 130,
    "fiction": 90,
    "forum": 80,
    "speech": 40,
    "health": 35,
    "press release": 35,
    "reference": 20,
}
# The model-written news and satire are only extra: in the lexical layer, their invented officials spoil quote scores.
WRITTEN_IN_TRAIN = ("web", "how-to", "forum", "fiction", "first person")
RESTYLED = 50  # test articles of each label


def news(assets: Path) -> Dataset:
    articles = [cleaning.drop_outlet_name(cleaning.separate_sentences(a)) for a in _read(assets) if _is_usable(a)]
    by_part = defaultdict(list)
    for article in cleaning.deduplicate(articles, reserved=list(sources.read_sd09(assets, "test"))):
        by_part[part_of(article)].append(with_genre(article))
    train, extra = _sample(by_part["train"], TRAIN_SIZES)
    dev, test = (_sample(by_part[part], HELD_OUT_SIZES)[0] for part in ("dev", "test"))
    train = _match_commas(_match_lengths(train))
    for text in read_written():
        (train if text.genre in WRITTEN_IN_TRAIN else extra).append(text)
    return {"train": train, "extra": extra, "dev": dev, "test": test, **_views(test)}


def _read(assets: Path) -> Iterator[CorpusText]:
    """Of near-duplicates the first is kept, so the damaged copies come last."""
    corpora = [
        sources.read_outlets_2018(assets),
        sources.read_onion_or_not(assets),
        sources.read_onion_2017(assets),
        # Much of its "satire" is plain opinion or advertising.
        (article for article in sources.read_satire_reuters(assets) if not article.is_satire),
        sources.read_buzzfeed(assets),
        sources.read_bbc(assets),
        cap_outlets(sources.read_allsides(assets), MAX_PER_OUTLET),
        scraped.read_borowitz(assets),
        scraped.read_empire_nbc(assets),
        scraped.read_seachain(assets),
        scraped.read_news_2020(assets),
        scraped.read_unreliable_2018(assets),
        scraped.read_gossipcop(assets),
        scraped.read_fakehealth(assets),
        prose.read_web(assets),
        prose.read_forums(assets),
        prose.read_encyclopedia(assets),
        prose.read_speeches(assets),
        cap_outlets(prose.read_fiction(assets), MAX_PER_NOVEL),
        sources.read_onion_bee_spoof(assets),
    ]
    for corpus in corpora:
        yield from (cut(article, MAX_WORDS) for article in cleaning.drop_boilerplate(list(corpus)))
    # Lines mean nothing in these, and the last two are short by nature.
    yield from (cut(article, MAX_WORDS) for article in sources.read_sd09(assets, "training"))
    yield from prose.read_web_openings(assets)
    yield from sources.read_headlines(assets)


def _is_usable(article: CorpusText) -> bool:
    return article.is_satire or article.outlet not in MIXED


def _sample(articles: list[CorpusText], sizes: dict[str, int]) -> tuple[list[CorpusText], list[CorpusText]]:
    """The outlets of a genre take turns, so that the large ones do not crowd out the small."""
    seen: Counter[tuple[str | None, str]] = Counter()
    turns = {}
    for article in shuffled(articles):
        seen[article.outlet, article.genre] += 1
        turns[article] = seen[article.outlet, article.genre]
    by_group = defaultdict(list)
    for article in sorted(turns, key=turns.__getitem__):
        by_group[article.outlet if article.genre == "satire" else article.genre].append(article)
    sample, rest = [], []
    for name, group in by_group.items():
        size = sizes.get(name or "", len(group))
        sample += group[:size]
        rest += group[size:]
    return shuffled(sample), shuffled(rest)


def _match_lengths(articles: list[CorpusText]) -> list[CorpusText]:
    """Satire is short, so each sincere text is cut to the length of some satire."""
    lengths = [len(article.body.split()) for article in articles if article.genre == "satire"]
    return [a if a.is_satire else cut(a, random.Random(a.id).choice(lengths)) for a in articles]


def _match_commas(articles: list[CorpusText]) -> list[CorpusText]:
    """The largest satire corpus lost its commas. As much sincere text loses them, so that bad parses are no cue."""
    is_damaged = [article.corpus == "onion_bee_spoof" for article in articles if article.genre == "satire"]
    share = sum(is_damaged) / len(is_damaged)
    return [
        cleaning.strip_commas(a) if not a.is_satire and random.Random(f"commas {a.id}").random() < share else a
        for a in articles
    ]


def _views(test: list[CorpusText]) -> Dataset:
    satire = [article for article in test if article.is_satire]
    reports = [article for article in test if article.genre in ("news", "odd news", "partisan", "gossip")]
    short = satire + reports[: 2 * len(satire)]
    restyled = satire[:RESTYLED] + reports[:RESTYLED]
    return {
        "check-opening": [opening(article, 120) for article in short],
        "check-snippet": [opening(article, 45) for article in short],
        "check-sentence": [first_sentence(article) for article in short],
        "check-title": [replace(article, body="") for article in short if article.title],
        **{f"style-{name}": list(map(restyle, restyled)) for name, restyle in STYLES.items()},
    }
