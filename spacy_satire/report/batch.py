"""A run's view: a histogram of its scores, a table of its articles, and some of them whole."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from spacy_satire.files.records import Record

from .document import Page, fill, make_page

BINS = 20
MAX_ROWS = 5000  # beyond this a browser sorts too slowly
MAX_UNSCORED = 1000


def render_batch(records: Iterable[Record], articles: dict[int, str]) -> Page:
    """`articles` is what `render_article` gave, by the number of the record."""
    counts: Counter[str] = Counter()
    bins = [[0, 0] for _ in range(BINS)]  # not flagged, flagged
    unscored: list[Record] = []

    def scored() -> Iterator[Record]:
        for number, record in enumerate(records):
            row = {key: record[key] for key in ("id", "satire_score", "is_satire", "language", "error")}
            row["number"] = number
            counts["all"] += 1
            if row["satire_score"] is None:
                counts["failed" if row["error"] else "foreign"] += 1
                unscored.extend([row] if len(unscored) < MAX_UNSCORED else [])
            else:
                counts["satire" if row["is_satire"] else "real"] += 1
                bins[min(int(row["satire_score"] * BINS), BINS - 1)][row["is_satire"]] += 1
                yield row

    rows = heapq.nlargest(MAX_ROWS, scored(), key=lambda row: row["satire_score"]) + unscored
    views = {number: Markup(html) for number, html in articles.items()}
    if counts["all"] == len(views) == 1:
        return make_page(str(rows[0]["id"]), *views.values())
    tallest = max(map(sum, bins)) or 1
    return make_page(
        "Satire report", fill("batch.html", counts=counts, bins=bins, tallest=tallest, rows=rows, views=views)
    )
