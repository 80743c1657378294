"""Which articles train, validate and test each model.

A dataset maps a part to its articles. Each "fold-N" is held out in turn to choose settings and to calibrate,
"test" is held out to measure, and "core" is always trained on. No "check-NAME" or "style-NAME" is ever trained on.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import srsly

from . import sources
from .cleaning import MIN_WORDS, cap_outlets, deduplicate, drop_boilerplate, shuffled, strip_commas
from .restyle import STYLES, first_sentence, opening
from .sources import CorpusText

Dataset = dict[str, list[CorpusText]]

# Satire outlets are few, so they are placed by hand; other outlets go by a hash of their name.
OUTLETS = {
    "test": "thedailymash thebeaverton makeamericathebest thevalleyreport newyorker freedomdaily",
    "fold-0": "waterfordwhispersnews theskunk addictinginfo",
    "fold-1": "clickhole islamicanews rightwingnews",
    # These cannot count as unseen: SD'09 draws on them without naming them, or their
    # text is damaged, or is only headlines.
    "core": "theonion thespoof dailysquib babylonbee huffpost reuters apnews nytimes afp xinhuanet",
}
_PART_OF_OUTLET = {outlet: part for part, outlets in OUTLETS.items() for outlet in outlets.split()}
_PART_OF_HASH = ["test", "test", "fold-0", "fold-1", *["core"] * 6]
SD09_FOLDS = 5
HYPERPARTISAN = ("freedomdaily", "addictinginfo", "rightwingnews")


def part_of(outlet: str | None) -> str:
    if outlet is None:
        return "core"
    return _PART_OF_OUTLET.get(outlet) or _PART_OF_HASH[zlib.crc32(outlet.encode()) % len(_PART_OF_HASH)]


def sd09(assets: Path) -> Dataset:
    """The published split. The test set is whole; the training set loses its copies of test articles."""
    test = list(sources.read_sd09(assets, "test"))
    train = deduplicate(list(sources.read_sd09(assets, "training")), reserved=test)
    # The paper's SD'16, The Onion against CNN, is not public. This is its like.
    onion = [a for a in sources.read_onion_2017(assets) if len(a.body.split()) >= MIN_WORDS]
    cnn = [a for a in sources.read_allsides(assets) if a.outlet == "cnn"]
    return {**_stratified_folds(train, SD09_FOLDS), "test": test, "check-onion-cnn": onion + cnn}


def news(assets: Path) -> Dataset:
    """SD'09's training set and the modern corpora, split by outlet, one article to a near-duplicate group."""
    allsides, spare = cap_outlets(drop_boilerplate(list(sources.read_allsides(assets))), 20)
    articles = [
        *drop_boilerplate(list(sources.read_outlets_2018(assets))),
        *drop_boilerplate(list(sources.read_onion_or_not(assets))),
        *drop_boilerplate(list(sources.read_onion_2017(assets))),
        # Much of its "satire" is plain opinion or advertising, and validation is better without it.
        *drop_boilerplate([a for a in sources.read_satire_reuters(assets) if not a.is_satire]),
        *drop_boilerplate(list(sources.read_buzzfeed(assets))),
        *cap_outlets(sources.read_bbc(assets), 500)[0],
        *allsides,
        *sources.read_sd09(assets, "training"),
        # The largest satire corpus lost its commas. Real news that has lost them too keeps that from being a cue.
        *map(strip_commas, drop_boilerplate(list(sources.read_onion_bee_spoof(assets)))),
        *map(strip_commas, cap_outlets((a for a in spare if part_of(a.outlet) == "core"), 250)[0]),
        *(replace(a, outlet=f"{a.outlet} headlines") for a in sources.read_headlines(assets)),
    ]
    ordinary = cap_outlets((a for a in spare if part_of(a.outlet) == "test"), 100)[0]
    sd09_test = list(sources.read_sd09(assets, "test"))
    is_extra = {a.id for a in ordinary}
    dataset = defaultdict(list)
    for article in deduplicate([*articles, *ordinary], reserved=sd09_test):
        if article.corpus == "headlines":
            part = "core" if zlib.crc32(article.id.encode()) % 10 else "check-headlines"
        else:
            part = "check-ordinary" if article.id in is_extra else part_of(article.outlet)
        dataset[part].append(article)
    is_false = {a.id for a in sources.read_buzzfeed(assets, sources.FALSE)}
    test = dataset["test"]
    dataset["check-false"] = [a for a in test if a.is_satire or a.id in is_false]
    return {**dataset, **_views(test), "check-sd09": sd09_test}


def _views(test: list[CorpusText]) -> Dataset:
    restyled = [a for label in (True, False) for a in [a for a in shuffled(test) if a.is_satire == label][:100]]
    return {
        "check-opening": [opening(article, 120) for article in test],
        "check-sentence": [first_sentence(article) for article in test],
        "check-title": [replace(article, body="") for article in test if article.title],
        **{f"style-{name}": list(map(restyle, restyled)) for name, restyle in STYLES.items()},
    }


def smoke(samples: Path) -> Dataset:
    """The sample articles of this repository: enough to run every step, and too few to learn from."""
    articles = [
        CorpusText(f"samples/{row['id']}", None, row["label"] == "SATIRE", "", row["text"])
        for row in srsly.read_jsonl(samples / "labelled.jsonl")
    ]
    dataset = _stratified_folds(articles, 3)
    dataset["test"] = dataset.pop("fold-2")
    return dataset


def _stratified_folds(articles: list[CorpusText], count: int) -> Dataset:
    ordered = sorted(shuffled(articles), key=lambda article: article.is_satire)
    return {f"fold-{i}": ordered[i::count] for i in range(count)}


DATASETS: dict[str, Callable[[Path], Dataset]] = {"sd09": sd09, "news": news, "smoke": smoke}
