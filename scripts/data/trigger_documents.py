"""The documents to mine, by part: ours, and the readers for corpora that users hold a licence to."""

import gzip
import html
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_presup.detector.miner.mining import ADVERB_PATTERN
from spacy_satire.files.reader import Reader

from . import sources
from .cleaning import deduplicate, shuffled
from .sources import CorpusText

Parts = dict[str, list[CorpusText]]
PARTS = ("test", "dev", "train")  # of two near-duplicates, the one in the earlier part is kept

PTB_TEST_SECTIONS = ("22", "23")
GIGAWORD_TEST_FILES = slice(700, 761)


def part_of(document: CorpusText, test_share: int = 6, dev_share: int = 4) -> str:
    percentile = zlib.crc32(document.id.encode()) % 100
    return "test" if percentile < test_share else "dev" if percentile < test_share + dev_share else "train"


def public_documents(assets: Path) -> Iterator[CorpusText]:
    yield from sources.read_allsides(assets)
    yield from sources.read_bbc(assets)
    yield from sources.read_sotu(assets)


def read_public(assets: Path) -> Iterator[tuple[str, CorpusText]]:
    """The terms of bbc allow only testing, and dev sets the weights' calibration."""
    parts = ((part_of(document), document) for document in public_documents(assets))
    return ((part, document) for part, document in parts if part == "test" or document.corpus != "bbc")


def read_jsonl(path: Path) -> Iterator[tuple[str, CorpusText]]:
    for file in _files(path, r".*\.jsonl"):
        for number, row in enumerate(Reader().read(file), 1):
            if row.problem:
                raise ValueError(f"{row.place}: {row.problem}")
            document = _document(f"jsonl/{file.parent.name}/{file.name}:{number}", row.text)
            yield part_of(document, 10, 9), document


def read_ptb(path: Path) -> Iterator[tuple[str, CorpusText]]:
    """Only the words are read: the gold trees were drawn with the adverbs in place."""
    files = _files(path, r".*\.mrg")
    test_files = {file for file in files if file.stem[4:6] in PTB_TEST_SECTIONS}
    for file in files:
        trees = re.split(r"^\(", file.read_text("latin-1"), flags=re.MULTILINE)
        text = " ".join(_detokenise(re.findall(r"\(([^\s()]+)\s+([^\s()]+)\)", tree)) for tree in trees)
        document = _document(f"ptb/{file.stem}", text.strip())
        yield _as_in_the_paper(document, file, test_files), document


def read_gigaword(path: Path) -> Iterator[tuple[str, CorpusText]]:
    """The files are SGML, with no root and with bare ampersands, which XML parsers refuse."""
    files = _files(path, r"[a-z]+_eng_\d+(\.gz)?")
    test_files = set(files[GIGAWORD_TEST_FILES])
    for file in files:
        sgml = gzip.decompress(file.read_bytes()) if file.suffix.lower() == ".gz" else file.read_bytes()
        for attributes, content in re.findall(r"<DOC\b([^>]*)>(.*?)</DOC>", sgml.decode("utf8", "replace"), re.S):
            name, body = re.search(r'id="([^"]+)"', attributes), re.search(r"<TEXT>(.*?)</TEXT>", content, re.S)
            if name and body:
                paragraphs = (" ".join(p.split()) for p in re.split(r"</?P>|\n\s*\n", body[1]))
                text = re.sub(r"&\w+;", lambda entity: html.unescape(entity[0]), "\n\n".join(filter(None, paragraphs)))
                document = _document(f"gigaword/{name[1]}", text.replace("``", '"').replace("''", '"'))
                yield _as_in_the_paper(document, file, test_files), document


def _as_in_the_paper(document: CorpusText, file: Path, test_files: set[Path]) -> str:
    """A part of a corpus may have none of the paper's test files. Then a tenth of its documents are the test set."""
    return "test" if file in test_files else part_of(document, 0, 10) if test_files else part_of(document, 10, 9)


READERS = {"public": read_public, "jsonl": read_jsonl, "ptb": read_ptb, "gigaword": read_gigaword}


def choose(documents: Iterable[tuple[str, CorpusText]], train_words: int, held_out_words: int) -> Parts:
    """Parsing is the cost, so training takes the documents richest in triggers. The others are not chosen so."""
    pools: Parts = defaultdict(list)
    for part, document in documents:
        pools[part].append(document)
    chosen = {part: _up_to(shuffled(pools[part]), held_out_words) for part in ("test", "dev")}
    chosen["train"] = _up_to(sorted(shuffled(pools["train"]), key=_density, reverse=True), train_words)
    kept = {document.id for document in deduplicate([d for part in PARTS for d in chosen[part]])}
    return {part: sorted((d for d in chosen[part] if d.id in kept), key=lambda d: d.id) for part in PARTS}


def _density(document: CorpusText) -> float:
    return len(ADVERB_PATTERN.findall(document.text)) / (len(document.text) + 1000)


def _up_to(documents: list[CorpusText], words: int) -> list[CorpusText]:
    taken = []
    for document in documents:
        if words <= 0:
            break
        words -= len(document.text.split())
        taken.append(document)
    return taken


def _document(name: str, text: str) -> CorpusText:
    return CorpusText(name, None, False, "", text)


def _files(path: Path, pattern: str) -> list[Path]:
    candidates = [path] if path.is_file() else sorted(path.rglob("*"), key=lambda file: file.name.lower())
    files = [file for file in candidates if file == path or re.fullmatch(pattern, file.name, re.IGNORECASE)]
    if not files:
        raise SystemExit(f"{path} is no file, and holds none whose name matches {pattern}")
    return files


_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")", "``": '"', "''": '"', "`": "'"}


def _detokenise(leaves: list[tuple[str, str]]) -> str:
    text, glue_next = "", True
    for tag, word in leaves:
        if tag != "-NONE-":
            clings = tag in (".", ",", "''", "POS", "-RRB-") or word in (";", ":", "%", "n't") or word[0] == "'"
            text += ("" if glue_next or clings else " ") + _BRACKETS.get(word, word).replace("\\", "")
            glue_next = tag in ("``", "-LRB-", "$", "#")
    return text
