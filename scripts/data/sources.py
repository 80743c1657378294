"""Articles, and the readers of the tidier news corpora. Each yields them in a fixed order."""

import csv
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import ftfy
import srsly
import tldextract

# The part of that repository which we train on, so that a full download gives the same training set.
BUZZFEED_PORTALS = {"abc", "cnn", "politico", "addicting-info", "freedom-daily", "right-wing-news"}

# The genre for each of BuzzFeed's ratings, but for "no factual content", which may be a joke
_RATINGS = {"mostly true": "news", "mostly false": "hoax", "mixture of true and false": "hoax"}

_ALIASES = {
    "abc": "abcnews",
    "ap": "apnews",
    "go": "abcnews",
    "huffingtonpost": "huffpost",
    "insider": "businessinsider",
    "thisisinsider": "businessinsider",
}
_ARCHIVE = re.compile(r".*web\.archive\.org/web/\w+/")
_REUTERS_FOOTER = re.compile(r"(?:(?:Additional r|R)eporting by|Our Standards:|All quotes delayed).*", re.DOTALL)
_split_host = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)  # its own snapshot: no network
csv.field_size_limit(2**24)


@dataclass(frozen=True)
class CorpusText:
    id: str
    outlet: str | None  # None where the corpus does not say
    is_satire: bool
    title: str
    body: str
    genre: str = "news"  # `outlets.with_genre` has the last word, since a genre mostly goes by outlet

    @property
    def corpus(self) -> str:
        return self.id.partition("/")[0]

    @property
    def text(self) -> str:
        return f"{self.title}\n\n{self.body}".strip()


Dataset = dict[str, list[CorpusText]]  # by part


def outlet_of(url: str) -> str:
    """One name for a publisher, whichever of its hosts and whichever corpus the article came from."""
    name = _split_host(_ARCHIVE.sub("", url)).domain.lower()
    return _ALIASES.get(name, name)


def allsides_files(folder: Path) -> list[Path]:
    return sorted((path for path in folder.glob("*.json") if re.match("[0-9A-Z]", path.name)), key=Path.as_posix)


def buzzfeed_files(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*.xml"), key=Path.as_posix)
    return [path for path in paths if ElementTree.parse(path).findtext("portal") in BUZZFEED_PORTALS]


def sotu_files(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("[0-9][0-9][0-9][0-9]_*.json"), key=Path.as_posix)
    return [path for path in paths if path.name >= "1950"]


def read_sd09(assets: Path, part: str) -> Iterator[CorpusText]:
    folder = assets / "burfoot_baldwin"
    for line in (folder / f"{part}-class").read_text("ascii").splitlines():
        name, label = line.split()
        # The files are ASCII or Latin-1, and start with their headline.
        text = (folder / part / name).read_text("latin-1")
        yield CorpusText(f"sd09/{name}", None, label == "satire", "", text)


def read_outlets_2018(assets: Path) -> Iterator[CorpusText]:
    for name, is_satire in ("Satire", True), ("Non_satire", False):
        for i, row in csv_rows(assets / "outlets_2018" / f"{name}_final_articles.csv"):
            outlet = outlet_of(row["source"])
            yield CorpusText(f"outlets_2018/{name}-{i}", outlet, is_satire, row["title"], row["text"])


def read_onion_or_not(assets: Path) -> Iterator[CorpusText]:
    for i, row in csv_rows(assets / "onion_or_not" / "articles.csv"):
        is_satire = row["subreddit"] == "TheOnion"
        yield CorpusText(f"onion_or_not/{i}", outlet_of(row["url"]), is_satire, row["title"], row["text"], "odd news")


def read_satire_reuters(assets: Path) -> Iterator[CorpusText]:
    for i, row in csv_rows(assets / "satire_reuters" / "satire_nosatire.csv"):
        is_satire = row["target"] == "1"
        body = _REUTERS_FOOTER.sub("", row["body"])
        yield CorpusText(f"satire_reuters/{i}", None if is_satire else "reuters", is_satire, "", body)


def read_onion_bee_spoof(assets: Path) -> Iterator[CorpusText]:
    for name in "onion_urls_brief", "babylonbee_urls", "spoof_urls_2021":
        for i, row in csv_rows(assets / "onion_bee_spoof" / f"{name}.csv"):
            if row["Link"].startswith("http"):  # not the stray header row
                outlet, body = outlet_of(row["Link"]), row["Body"].partition("Read more by this author")[0]
                yield CorpusText(f"onion_bee_spoof/{name}-{i}", outlet, True, row["Heading"], body)


def read_onion_2017(assets: Path) -> Iterator[CorpusText]:
    for i, row in enumerate(srsly.read_jsonl(assets / "onion_2017" / "theonion.com.data")):
        yield CorpusText(f"onion_2017/{i}", "theonion", True, row["title"], row.get("text") or "")


def read_buzzfeed(assets: Path) -> Iterator[CorpusText]:
    for path in buzzfeed_files(assets / "buzzfeed_webis" / "articles"):
        root = ElementTree.parse(path)
        if genre := _RATINGS.get(root.findtext("veracity", "")):
            outlet = outlet_of(root.findtext("portal", "").replace("-", "") + ".com")
            # Some portals' text was decoded wrongly, which would mark them out.
            title, body = (ftfy.fix_encoding(root.findtext(tag, "")) for tag in ("title", "mainText"))
            yield CorpusText(f"buzzfeed_webis/{path.stem}", outlet, False, title, body, genre)


def read_allsides(assets: Path) -> Iterator[CorpusText]:
    for path in allsides_files(assets / "allsides" / "data" / "jsons"):
        row = json.loads(path.read_bytes())
        yield CorpusText(f"allsides/{path.stem}", outlet_of(row["url"]), False, row["title"], row["content_original"])


def read_bbc(assets: Path) -> Iterator[CorpusText]:
    with zipfile.ZipFile(assets / "bbc" / "bbc-fulltext.zip") as archive:
        for name in sorted(archive.namelist()):
            if re.fullmatch(r"bbc/\w+/\d+\.txt", name):
                title, _, body = archive.read(name).decode("utf8", "replace").partition("\n")
                yield CorpusText(name, "bbc", False, title, body)


def read_headlines(assets: Path) -> Iterator[CorpusText]:
    with zipfile.ZipFile(assets / "headlines" / "Sarcasm_Headlines_Dataset.json.zip") as archive:
        for i, line in enumerate(archive.read("Sarcasm_Headlines_Dataset.json").splitlines()):
            row = json.loads(line)
            is_satire = bool(row["is_sarcastic"])
            outlet = "theonion" if is_satire else "huffpost"
            yield CorpusText(f"headlines/{i}", outlet, is_satire, row["headline"], "", "headline")


def csv_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    with path.open(encoding="utf8", errors="replace", newline="") as file:
        yield from enumerate(csv.DictReader(file, restval=""))


def read_sotu(assets: Path) -> Iterator[CorpusText]:
    for path in sotu_files(assets / "sotu" / "data"):
        yield CorpusText(f"sotu/{path.stem}", None, False, "", json.loads(path.read_bytes())["text"], "speech")
