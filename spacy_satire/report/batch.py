"""A run's page: lists of its articles, of who is quoted and of what is taken for granted, and each article's view."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_satire.files.records import Record

from .document import Page, fill, make_page

BINS = 20
READ_WITHOUT_SCRIPTS = 10  # articles
MOST_SPEAKERS = 5000


class Row(NamedTuple):
    number: int  # in the input, from 0
    title: str
    id: str
    result: str  # satire, sincere, foreign or failed; or done, where nothing is scored
    score: float | None
    note: str  # why it has no results


@dataclass
class Batch:
    """`views` are by the article's number, as cli/views.py makes them."""

    has_scores: bool
    first_list: str  # the one that the page opens on: articles, speakers or granted
    about: dict[str, str] = field(default_factory=dict)  # the run's date, inputs, model and settings
    counts: Counter[str] = field(default_factory=Counter)  # of all the articles, by their result
    bins: list[Counter[str]] = field(default_factory=lambda: [Counter() for _ in range(BINS)])  # the same, by score
    rows: list[Row] = field(default_factory=list)
    views: dict[int, Record] = field(default_factory=dict)
    speakers: list[Record] = field(default_factory=list)  # as the command `speakers` gives them
    speakers_of_all: bool = False  # whether they were counted in all the articles, or in those with a view

    def count(self, row: Row) -> None:
        self.counts[row.result] += 1
        if row.score is not None:
            self.bins[min(int(row.score * BINS), BINS - 1)][row.result] += 1


def render_batch(batch: Batch) -> Page:
    merged = {name: row["speaker"] for row in batch.speakers for name in row["variants"].split("; ")}

    def across(key: str) -> list[Record]:
        """The items of all the articles, under the names that the table of speakers has."""
        return [
            item | {"article": number, "names": [merged.get(name, name) for name in item["names"]]}
            for number, view in batch.views.items()
            for item in view[key]
        ]

    data = {
        "articles": {number: {"title": view["title"], "text": view["text"]} for number, view in batch.views.items()},
        "quotes": across("quotes"),
        "granted": across("granted"),
    }
    title = "Satire report" if batch.has_scores else "Who says what"
    body = fill(
        "batch.html",
        title=title,
        batch=batch,
        tallest=max(counts.total() for counts in batch.bins) or 1,
        data=json.dumps(data, ensure_ascii=False),
        in_full=READ_WITHOUT_SCRIPTS,
        most_speakers=MOST_SPEAKERS,
    )
    return make_page(title, body)
