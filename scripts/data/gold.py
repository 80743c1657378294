"""Readers for the labelled corpora. Each yields a text with its labels as character offsets, by part."""

import csv
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .speakers import speaker_labels

ROLES = {"ARG0": "A0", "ARG1": "A1", "ARG2": "A2", "ARGM-TMP": "TMP", "ARGM-LOC": "LOC", "ARGM-MNR": "MNR"}
GUM_GENRES = ("bio", "interview", "news", "speech")


class Labelled(NamedTuple):
    id: str
    part: str  # train, dev or test
    text: str
    gold: Any


def gum_files(folder: Path) -> list[Path]:
    return sorted((path for genre in GUM_GENRES for path in folder.glob(f"GUM_{genre}_*.conllu")), key=Path.as_posix)


def polnear_files(folder: Path) -> list[Path]:
    return sorted([*folder.glob("text/*"), *folder.glob("attributions/*")], key=Path.as_posix)


def read_polnear(assets: Path) -> Iterator[Labelled]:
    """Gold is the attributions, each with the ranges of its Source, Cue and Content. Its own dev set is our test."""
    for split in "train", "dev":
        folder = assets / "polnear" / "data" / split
        annotations = {path.stem.rpartition("_")[0]: path for path in sorted((folder / "attributions").glob("*.ann"))}
        for name, path in annotations.items():
            rows = [line.split("\t") for line in path.read_text("utf8").split("\n")]
            ranges = {
                row[0]: [[int(a), int(b)] for a, b in re.findall(r"(\d+) (\d+)", row[1])]
                for row in rows
                if re.fullmatch(r"T\d+", row[0]) and len(row) > 1
            }
            gold = [
                {
                    role: [r for key in re.findall(rf"\b{role}\d*:(T\d+)", row[1]) for r in ranges[key]]
                    for role in ("Source", "Cue", "Content")
                }
                for row in rows
                if re.fullmatch(r"E\d+", row[0]) and len(row) > 1
            ]
            text = (folder / "text" / f"{name}.txt").read_text("utf8")
            yield Labelled(f"polnear/{name}", "test" if split == "dev" else _train_or_dev(name), text, gold)


def read_allsides(assets: Path) -> Iterator[Labelled]:
    """The articles whose speakers are labelled, which is all the gold that they have. No outlet is in two parts."""
    for name, labels in speaker_labels().items():
        corpus, _, stem = name.partition("/")
        if corpus == "allsides":
            article = json.loads((assets / "allsides" / "data" / "jsons" / f"{stem}.json").read_text("utf8"))
            yield Labelled(name, labels[0].part, article["content_original"], [])


def read_gap(assets: Path) -> Iterator[Labelled]:
    """Gold is the pronoun's offset, and each name's range with whether it is the antecedent."""
    for name in "development", "validation":
        with (assets / "gap" / f"gap-{name}.tsv").open(encoding="utf8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                names = [
                    [int(row[f"{n}-offset"]), int(row[f"{n}-offset"]) + len(row[n]), row[f"{n}-coref"] == "TRUE"]
                    for n in "AB"
                ]
                part = "test" if name == "validation" else _train_or_dev(row["URL"])
                yield Labelled(
                    f"gap/{row['ID']}", part, row["Text"], {"pronoun": int(row["Pronoun-offset"]), "names": names}
                )


def read_gum(assets: Path) -> Iterator[Labelled]:
    """Gold is the chains of person mentions, each mention as its range and its head's offset."""
    sections = re.split(r"^## ", (assets / "gum" / "splits.md").read_text("utf8"), flags=re.MULTILINE)[1:]
    parts = {name: section.split()[0] for section in sections for name in re.findall(r"GUM_\w+", section)}
    for path in gum_files(assets / "gum" / "dep"):
        text, chains, opened = "", defaultdict(list), defaultdict(list)
        for comments, rows in _sentences(path):
            text = text.rstrip() + "\n\n" if text and "# newpar" in comments else text
            sentence, words = _spell_out(rows, len(text))
            text += sentence
            for i, (row, _, _) in enumerate(words):
                entities = re.search(r"Entity=([^|]*)", row[9])
                for bracket, label, closes in re.findall(r"(\(?)([^()]+)(\)?)", entities[1] if entities else ""):
                    chain, *details = label.split("-")
                    if bracket:
                        opened[chain].append((i, details[0]))
                    if closes:
                        first, kind = opened[chain].pop()
                        head = next(w for w in words[first : i + 1] if not first < int(w[0][6]) <= i + 1)
                        if kind == "person":
                            chains[chain].append([words[first][1], words[i][2], head[1]])
        yield Labelled(f"gum/{path.stem}", parts[path.stem], text, list(chains.values()))


def read_ewt(assets: Path) -> Iterator[Labelled]:
    """Gold is each verb's offset, with the role and the offset of each argument's head. Documents stay whole."""
    document = ""
    for comments, rows in _sentences(assets / "propbank_ewt" / "en_ewt-up-dev.conllu"):
        document = next((line for line in comments if line.startswith("# newdoc")), document)
        text, words = _spell_out(rows, 0)
        predicates = [word for word in words if word[0][10:11] not in ([], ["_"], [""])]
        gold = [
            [start, [[ROLES[row[11 + i]], at] for row, at, _ in words if row[11 + i] in ROLES]]
            for i, (verb, start, _) in enumerate(predicates)
            if verb[3] == "VERB"
        ]
        name = next(line.split()[-1] for line in comments if line.startswith("# sent_id"))
        if gold:
            part = ("test", "test", "dev", *["train"] * 3)[zlib.crc32(document.encode()) % 6]
            yield Labelled(f"ewt/{name}", part, text.rstrip(), gold)


READERS = {"polnear": read_polnear, "allsides": read_allsides, "gap": read_gap, "gum": read_gum, "ewt": read_ewt}


def _train_or_dev(name: str) -> str:
    return "dev" if zlib.crc32(name.encode()) % 6 == 0 else "train"


def _sentences(path: Path) -> Iterator[tuple[list[str], list[list[str]]]]:
    for block in path.read_text("utf8").strip().split("\n\n"):
        lines = block.split("\n")
        yield [line for line in lines if line[0] == "#"], [line.split("\t") for line in lines if line[0] != "#"]


def _spell_out(rows: list[list[str]], offset: int) -> tuple[str, list[tuple[list[str], int, int]]]:
    """A CoNLL-U sentence as text, and its words with their ranges."""
    text, words, contraction = "", [], None
    for row in rows:
        if "-" in row[0]:
            contraction = row
        elif row[0].isdigit():
            words.append((row, offset + len(text), offset + len(text) + len(row[1])))
            is_inside = contraction is not None and not contraction[0].endswith(f"-{row[0]}")
            text += row[1] + " " * (not is_inside and "SpaceAfter=No" not in (contraction or row)[9])
            contraction = contraction if is_inside else None
    return text, words
