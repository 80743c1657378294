"""Readers for the corpora of scraped pages. Each undoes what its scraper or its site added."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from .sources import CorpusText, csv_rows, outlet_of

_BOROWITZ_FOOTER = re.compile(
    r"(?:Get (?:news satire|the\sBorowitz)|(?:This post is n|N)ews satire from"
    r"|(?:Photograph|Illustration)s?(?: by|[:,])|(?:For|Read) more (?:of our|from|on)|•).*",
    re.DOTALL,
)
_EMPIRE_COUNTS = re.compile(
    r"^\s*(?:\d[\d.,k]*\s+)?(?:SHARES?\s+)?(?:(?:Share|Tweet|Facebook|Twitter)\s*)*|comments\s*$"
)
_MONITOR_FOOTER = re.compile(r"(?:READ|OPINION|WATCH):.{0,160}?(?:  |$)|This site is protected by.*", re.DOTALL)
_SATIREWIRE_FOOTER = re.compile(r"Copyright\s©.*", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.?!”])\s+")
_SEACHAIN_FILES = """clickhole_fake_news clickhole_fake_news2 onion_fake_news satirewire_biz_briefs_fake_news
    satirewire_biz_fake_news satirewire_sci-tech_fake_news satirewire_scifi_briefs_fake_news
    waterford_whispers_fake_news""".split()
# These feeds' links go through a proxy, which hides the outlet.
_PROXIED_FEEDS = {"breitbart": "breitbart", "USA today": "usatoday"}


def gossipcop_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*/news content.json"), key=Path.as_posix)


def read_borowitz(assets: Path) -> Iterator[CorpusText]:
    rows = json.loads((assets / "borowitz" / "final_borowitz.json").read_bytes())
    for i, (title, _date, _url, text) in enumerate(rows):
        title = title.removesuffix(" | The New Yorker")
        yield CorpusText(f"borowitz/{i}", "newyorker", True, title, _BOROWITZ_FOOTER.sub("", text))


def read_empire_nbc(assets: Path) -> Iterator[CorpusText]:
    folder = assets / "empire_nbc"
    for i, row in csv_rows(folder / "empirenews.csv"):
        body = _EMPIRE_COUNTS.sub("", row["content"])
        yield CorpusText(f"empire_nbc/empire-{i}", "empirenews", True, row["headline"], body)
    for i, row in csv_rows(folder / "nbcnews.csv"):
        yield CorpusText(f"empire_nbc/nbc-{i}", "nbcnews", False, row["headline"], row["content"])
    for i, row in csv_rows(folder / "mem.csv"):
        body = _MONITOR_FOOTER.sub("", row["content"])
        yield CorpusText(f"empire_nbc/mem-{i}", "middleeastmonitor", False, row["headline"], body)


def read_seachain(assets: Path) -> Iterator[CorpusText]:
    for name in _SEACHAIN_FILES:
        for i, row in csv_rows(assets / "seachain" / f"{name}.csv"):
            outlet, title, body = outlet_of(row["URL"]), row["Title"], row["Body"]
            if outlet == "satirewire":
                title = title.capitalize() if title.isupper() else title
                body = _without_repeats(_SATIREWIRE_FOOTER.sub("", body))
            yield CorpusText(f"seachain/{name}-{i}", outlet, True, title, body)


def read_news_2020(assets: Path) -> Iterator[CorpusText]:
    for name in "TheOnion", "TheGuardian", "BBC", "CNN":
        for i, row in csv_rows(assets / "news_2020" / f"{name}.csv"):
            if "Horoscope" not in row["Title"] and "What do you think?" not in row["Text"]:  # a true story, then jokes
                yield CorpusText(f"news_2020/{name}-{i}", name.lower(), name == "TheOnion", row["Title"], row["Text"])


def read_unreliable_2018(assets: Path) -> Iterator[CorpusText]:
    folder = assets / "unreliable_2018"
    for i, row in csv_rows(folder / "news_sample.csv"):
        genre = "hoax" if row["type"] in ("fake", "conspiracy", "junksci", "unreliable") else "partisan"
        yield CorpusText(f"unreliable_2018/{i}", outlet_of(row["domain"]), False, row["title"], row["content"], genre)
    for name, feed in json.loads((folder / "scraped_articles.json").read_bytes())["newspapers"].items():
        for i, row in enumerate(feed["articles"]):
            outlet = _PROXIED_FEEDS.get(name) or outlet_of(row["link"])
            yield CorpusText(f"unreliable_2018/{name}-{i}", outlet, False, row["title"], row["text"])


def read_gossipcop(assets: Path) -> Iterator[CorpusText]:
    """Its false stories are sincere too."""
    for path in gossipcop_files(assets / "gossipcop"):
        yield _read_page(path, f"gossipcop/{path.parent.parent.name}-{path.parent.name}", "gossip")


def read_fakehealth(assets: Path) -> Iterator[CorpusText]:
    for folder, genre in ("HealthRelease", "press release"), ("HealthStory", "health"):
        for path in sorted((assets / "fakehealth" / folder).glob("*.json"), key=Path.as_posix):
            yield _read_page(path, f"fakehealth/{path.stem}", genre)


def _read_page(path: Path, name: str, genre: str) -> CorpusText:
    page = json.loads(path.read_bytes())
    return CorpusText(name, outlet_of(page["url"]), False, page["title"], page["text"], genre)


def _without_repeats(text: str) -> str:
    """One scraper wrote every paragraph twice."""
    return " ".join(dict.fromkeys(_SENTENCE_END.split(text.strip())))
