"""`spacy-satire score` against six-layer DistilRoBERTa, on outlets and pages that neither was trained on."""

from pathlib import Path

import numpy as np
import spacy

from scripts.data.cleaning import shuffled
from scripts.data.outlets import part_of
from scripts.data.prose import read_web
from scripts.data.sources import read_allsides
from scripts.data.texts import read_texts
from scripts.report import Rows
from scripts.studies.satire.rivals import Margins

from .clock import seconds, wall_seconds
from .commands import run_command, run_filter

FEED_SIZE = 2000
SATIRE_SHARE = 0.02
_RIVAL_TEXTS = 200  # its rate is steady, and its start-up is left out
_HOST_TEXTS = 200


def read_feeds(assets: Path, corpus: Path) -> dict[str, list[str]]:
    """The news is whole articles of the test outlets, partisan ones too. The pages are few, so they come four times."""
    satire = [text.text for text in read_texts(corpus, "test") if text.is_satire]
    news = [article.text for article in shuffled(read_allsides(assets)) if part_of(article) == "test"][:FEED_SIZE]
    step = round(1 / SATIRE_SHARE)
    news[::step] = np.random.default_rng(0).permutation(satire)[: len(news[::step])].tolist()
    pages = [page.text for page in shuffled(read_web(assets)) if part_of(page) != "train"]
    return {"news, 2% satire": news, "web pages": pages * 4, "all satire": satire}


def measure(feeds: dict[str, list[str]], rival: Margins) -> dict[str, Rows]:
    rows: Rows = {}
    for name, texts in feeds.items():
        ours = len(texts) / run_command("score", texts)
        sample = texts[:_RIVAL_TEXTS]
        theirs = len(sample) / (wall_seconds(rival, sample) - wall_seconds(rival, ["Start"] * 8))
        rows[name] = {
            "texts": len(texts),
            "spacy-satire score": ours,
            "DistilRoBERTa": theirs,
            "times as fast": ours / theirs,
        }
    pages = feeds["web pages"]
    rows["web pages"]["spacy-satire filter"] = len(pages) / run_filter(pages)
    added = _added_time(next(iter(feeds.values()))[:_HOST_TEXTS])
    return {"feeds, texts a second": rows, "on the news feed, host = 1": {"graph and satire": {"added time": added}}}


def _added_time(texts: list[str]) -> float:
    """By processor time, in `nlp.pipe`."""
    host, ours = spacy.load("en_core_web_sm"), spacy.blank("en")
    for factory in "nrg_builder", "comsense_classifier":
        ours.add_pipe(factory)
    list(ours.pipe(host.pipe(texts[:2])))
    docs: list = []
    parsing = seconds(docs.extend, host.pipe(texts, batch_size=64))
    return seconds(ours.pipe, docs) / parsing
