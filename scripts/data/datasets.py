"""Which articles train, validate and test each model. A dataset maps a part to its articles.

`news` and `smoke` have the parts that news.py describes. In `sd09` each "fold-N" is held out in turn to choose
settings and to calibrate, and "test" is held out to measure. No "check-NAME" is ever trained on.
"""

from collections.abc import Callable
from pathlib import Path

import srsly

from . import sources
from .cleaning import MIN_WORDS, deduplicate, shuffled
from .news import news
from .outlets import with_genre
from .sources import CorpusText, Dataset

SD09_FOLDS = 5


def sd09(assets: Path) -> Dataset:
    """The published split. The test set is whole; the training set loses its copies of test articles."""
    test = list(sources.read_sd09(assets, "test"))
    train = deduplicate(list(sources.read_sd09(assets, "training")), reserved=test)
    # The paper's SD'16, The Onion against CNN, is not public. This is its like.
    onion = [a for a in sources.read_onion_2017(assets) if len(a.body.split()) >= MIN_WORDS]
    cnn = [a for a in sources.read_allsides(assets) if a.outlet == "cnn"]
    return {**_stratified_folds(train, SD09_FOLDS), "test": test, "check-onion-cnn": onion + cnn}


def smoke(samples: Path) -> Dataset:
    """The sample articles of this repository: enough to run every step, and too few to learn from."""
    articles = [
        CorpusText(f"samples/{row['id']}", None, row["label"] == "SATIRE", "", row["text"])
        for row in srsly.read_jsonl(samples / "labelled.jsonl")
    ]
    train, dev, test = _stratified_folds(list(map(with_genre, articles)), 3).values()
    return {"train": train, "extra": [], "dev": dev, "test": test}


def _stratified_folds(articles: list[CorpusText], count: int) -> Dataset:
    ordered = sorted(shuffled(articles), key=lambda article: article.is_satire)
    return {f"fold-{i}": ordered[i::count] for i in range(count)}


DATASETS: dict[str, Callable[[Path], Dataset]] = {"sd09": sd09, "news": news, "smoke": smoke}
