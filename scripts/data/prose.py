"""Readers for sincere text that is not news: web pages, fiction, forums, speeches and reference works."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import srsly

from .cleaning import first_words
from .sources import CorpusText, read_sotu

PASSAGE_WORDS = 300
_HOW_TO = re.compile(
    r"\b(?:how to|step \d|tips?|make sure|be sure to|you(?: will|['’]ll)? need|you should|tablespoons?|preheat)\b",
    re.IGNORECASE,
)


def litbank_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("2*.txt"), key=Path.as_posix)


def read_web(assets: Path) -> Iterator[CorpusText]:
    """The pages have no addresses, so each is an outlet of its own."""
    for i, row in enumerate(srsly.read_jsonl(assets / "web" / "c4_sample.jsonl")):
        genre = "how-to" if len(_HOW_TO.findall(row["text"][:2500])) >= 2 else "web"
        yield CorpusText(f"c4/{i}", f"page-{i}", False, "", row["text"], genre)


def read_web_openings(assets: Path) -> Iterator[CorpusText]:
    """WebText's openings stop in mid-sentence, as no satire does, so they are cut back to a full stop."""
    for part in "valid", "test":
        for i, row in enumerate(srsly.read_jsonl(assets / "web" / f"webtext.{part}.jsonl")):
            body = first_words(row["text"], len(row["text"].split()) - 1)
            if len(body.split()) >= 15:
                yield CorpusText(f"webtext/{part}-{i}", None, False, "", body, "web opening")


def read_fiction(assets: Path) -> Iterator[CorpusText]:
    """Passages of each novel, which is their outlet."""
    for path in litbank_files(assets / "litbank" / "original"):
        paragraphs = (" ".join(block.split()) for block in re.split(r"\n\s*\n", path.read_text("utf8")))
        # Headings are in capitals, and underscores stand for italics.
        story = (text.replace("_", "") for text in paragraphs if not text.isupper() and "Gutenberg" not in text)
        novel = path.stem.partition("_")[2]
        for i, passage in enumerate(_passages(story, "\n\n")):
            if i:  # the first may be the title page and the contents
                yield CorpusText(f"litbank/{novel}-{i}", novel, False, "", passage, "fiction")


def read_speeches(assets: Path) -> Iterator[CorpusText]:
    for speech in read_sotu(assets):
        for i, passage in enumerate(_passages(iter(re.split(r"(?<=[a-z]{2}\.) ", speech.body)), " ")):
            yield replace(speech, id=f"{speech.id}-{i}", outlet="sotu", body=passage)


def read_forums(assets: Path) -> Iterator[CorpusText]:
    """The English Web Treebank's reviews, answers, newsgroups, blogs and email."""
    conllu = (assets / "propbank_ewt" / "en_ewt-up-dev.conllu").read_text("utf8")
    for document in conllu.split("# newdoc id = ")[1:]:
        name = document.partition("\n")[0]
        body = " ".join(re.findall(r"^# text = (.*)", document, re.MULTILINE))
        yield CorpusText(f"ewt/{name}", "ewt", False, "", body, "forum")


def read_encyclopedia(assets: Path) -> Iterator[CorpusText]:
    """GAP's extracts from Wikipedia, many of them plots."""
    with (assets / "gap" / "gap-development.tsv").open(encoding="utf8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield CorpusText(f"gap/{row['ID']}", "wikipedia", False, "", row["Text"], "reference")


def _passages(parts: Iterator[str], separator: str) -> Iterator[str]:
    passage: list[str] = []
    words = 0
    for part in parts:
        passage.append(part)
        words += len(part.split())
        if words >= PASSAGE_WORDS:
            yield separator.join(passage)
            passage, words = [], 0
