"""Each format gives its articles, and splits into two files of the same kind that hold the same records."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tracemalloc
import zipfile
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.en import English
from spacy.tokens import DocBin
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from spacy_satire.files import splitting
from spacy_satire.files.article import MAX_MARKS, Article, InputError
from spacy_satire.files.columns import Columns
from spacy_satire.files.compression import open_file, zstd
from spacy_satire.files.folders import list_files
from spacy_satire.files.labels import LabelReader
from spacy_satire.files.pages import with_text
from spacy_satire.files.reader import Reader
from spacy_satire.files.splitting import KEPT, REMOVED, Sides, Split

TEXTS = ["“One,” she said.", "=Two.\n\nAnd, more.", "Three café.", "Four."]
OBJECTS = [
    {"id": f"a{i}", "text": text, "meta": {"url": f"https://www.s{i}.example/x"}} for i, text in enumerate(TEXTS)
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)


def table(*above, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*above, ["id", "text"], *([row["id"], row["text"]] for row in OBJECTS)])
    return text.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value in TEXTS):
            cell.data_type = "s"
    book.save(data)
    return data.getvalue()


def parquet(arrow_table, **options):
    pq.write_table(arrow_table, data := io.BytesIO(), **options)
    return data.getvalue()


def crawl(is_zipped, pages=()):
    writer = WARCWriter(data := io.BytesIO(), gzip=is_zipped)
    writer.write_record(writer.create_warcinfo_record("crawl", {"software": "test"}))
    for row in OBJECTS if not pages else ():
        payload, url = io.BytesIO(row["text"].encode()), row["meta"]["url"]
        writer.write_record(writer.create_warc_record(url, "conversion", payload, warc_content_type="text/plain"))
    for status, kind, page in pages:
        headers = StatusAndHeaders(status, [("Content-Type", kind)], protocol="HTTP/1.1")
        record = writer.create_warc_record("http://s.example/", "response", io.BytesIO(page), http_headers=headers)
        writer.write_record(record)
    return data.getvalue()


def feed(start, entry, end):
    return (start + "".join(entry.format(**row) for row in OBJECTS) + end).encode()


HEADER, *ROWS = csv.reader(io.StringIO(table(), newline=""))
FILES = {
    "a.jsonl": LINES.encode(),
    "no-last-line-end.jsonl": LINES.rstrip().encode("utf-8-sig"),
    "wide.jsonl": LINES.encode("utf-16"),
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "a.jsonl.bz2": bz2.compress(LINES.encode()),
    "a.jsonl.xz": lzma.compress(LINES.encode()),
    "frames.jsonl.zst": b"".join(zstd.compress(line.encode()) for line in LINES.splitlines(keepends=True)),
    "a.csv": table(["Export"], []).encode(),
    "windows.csv": table(delimiter=";", lineterminator="\r", quoting=csv.QUOTE_ALL).encode("cp1252"),
    "wide.txt": table(delimiter="\t").encode("utf-16"),
    "array.json": json.dumps(OBJECTS, indent=1).encode(),
    "wrapped.json": json.dumps({"status": "ok", "page": {"tags": [{"id": 1}], "results": OBJECTS}}).encode(),
    "by-column.json": json.dumps({"id": list("abcd"), "text": TEXTS}).encode(),
    "by-label.json": json.dumps({"text": dict(enumerate(TEXTS))}).encode(),
    "by-key.json": json.dumps(dict(enumerate(OBJECTS))).encode(),
    "split.json": json.dumps({"columns": HEADER, "index": [0, 1, 2, 3], "data": ROWS}).encode(),
    "a.xlsx": workbook([["Notes"], ["more"]], [["May"], [], HEADER, *ROWS[:2]], [HEADER, [], *ROWS[2:]]),
    "a.parquet": parquet(pa.Table.from_pylist(OBJECTS), row_group_size=3),
    "a.warc.wet.gz": crawl(is_zipped=True),
    "a.wet": crawl(is_zipped=False),
    "a.rss": feed('<rss version="2.0"><channel>', "<item><description>{text}</description></item>", "</channel></rss>"),
    "a.atom": feed('<feed xmlns="http://www.w3.org/2005/Atom">', "<entry><content>{text}</content></entry>", "</feed>"),
    "a.spacy": DocBin(docs=map(English(), TEXTS)).to_bytes(),
}


def read(path, **columns):
    return list(Reader(Columns(**columns)).read(path))


def save(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / name


def split(path, removed):
    """The paths of the two sides, with the articles at these places removed."""
    sides, targets = Sides(), {side: path.with_name(f"{side}-{path.name}") for side in (KEPT, REMOVED)}
    for i, article in enumerate(read(path)):
        sides.add(article.extent, REMOVED if i in removed else KEPT)
    with open_file(path) as file, targets[KEPT].open("wb") as kept, targets[REMOVED].open("wb") as gone:
        Reader().format_in(path, file).split(Split(path, sides, {KEPT: kept, REMOVED: gone}), Columns())
    return targets[KEPT], targets[REMOVED]


@pytest.mark.parametrize("name", FILES)
def test_each_format_is_read_and_split(tmp_path, name):
    path = save(tmp_path, name, FILES[name])
    assert [(article.body, article.fault) for article in read(path)] == [(text, None) for text in TEXTS]
    kept, removed = split(path, {0, 3})
    assert [[article.body for article in read(side)] for side in (kept, removed)] == [TEXTS[1:3], TEXTS[::3]]
    if name.endswith(("gz", "bz2", "xz", "zst")):
        assert kept.read_bytes()[:3] == removed.read_bytes()[:3] == FILES[name][:3]


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".json")])
def test_a_side_with_no_record_is_still_a_whole_file(tmp_path, name):
    kept, removed = split(save(tmp_path, name, FILES[name]), set())
    assert (len(read(kept)), read(removed)) == (4, [])
    assert removed.stat().st_size or name.endswith(".jsonl")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.binary(max_size=9), st.sampled_from([b"\n", b"\r\n", b"\r"]), st.booleans()), min_size=1))
def test_lines_are_copied_byte_for_byte_however_damaged(tmp_path_factory, rows):
    lines = [b'{"text": "%b"}%b' % (bytes(b for b in data if b not in b"\r\n"), end) for data, end, _ in rows]
    path = save(tmp_path_factory.getbasetemp(), "damaged.jsonl", b"".join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "_PIECE", 5)
        sides = split(path, {i for i, (*_, is_removed) in enumerate(rows) if is_removed})
    for side, is_removed in zip(sides, (False, True), strict=True):
        assert side.read_bytes() == b"".join(
            line for line, row in zip(lines, rows, strict=True) if row[2] == is_removed
        )


def test_a_wrapper_keeps_all_but_its_articles(tmp_path):
    kept, _ = split(save(tmp_path, "a.json", FILES["wrapped.json"]), {0, 1, 2})
    assert json.loads(kept.read_bytes()) == {"status": "ok", "page": {"tags": [{"id": 1}], "results": OBJECTS[3:]}}


def test_parquet_keeps_its_types_its_metadata_and_its_codec(tmp_path):
    columns = {
        "text": pa.array(TEXTS, pa.large_string()),
        "at": pa.array([1, 2, None, 1_700_000_000_123_456_789], pa.timestamp("ns", "Europe/London")),
        "tags": pa.array([[("a", 1)], [], None, [("b", 2)]], pa.map_(pa.string(), pa.int8())),
        "price": pa.array([Decimal("1.10")] * 4),
        "raw": pa.array([b"\xff"] * 4),
    }
    whole = pa.table(columns, metadata={"huggingface": "{}"})
    kept, removed = split(save(tmp_path, "a.parquet", parquet(whole, compression="zstd")), {1})
    assert pq.read_table(kept).equals(whole.take([0, 2, 3]))
    assert pq.read_schema(removed).metadata == {b"huggingface": b"{}"}
    assert pq.read_metadata(removed).row_group(0).column(0).compression == "ZSTD"


def test_a_crawl_gives_its_pages_and_keeps_its_other_records(tmp_path, samples):
    page = f"<html><body><article><p>{samples['ferry']}</p></article></body></html>".encode()
    pages = [("404 No", "text/html", page), ("200 OK", "image/png", b"\x89"), ("200 OK", "text/html; x=y", page)]
    path = save(tmp_path, "a.warc.gz", crawl(True, pages))
    (article,) = map(with_text, read(path))
    assert (article.host, article.body.split()) == ("s.example", samples["ferry"].split())
    sides = (ArchiveIterator(io.BytesIO(side.read_bytes()), check_digests="raise") for side in split(path, {0}))
    kept, removed = ([(r.rec_type, r.content_stream().read()[:6]) for r in side] for side in sides)
    assert kept == [("warcinfo", b"softwa"), ("response", b"<html>"), ("response", b"\x89")]
    assert removed == [("warcinfo", b"softwa"), ("response", b"<html>")]


@pytest.mark.parametrize("notes", ["metadata://gnu.org/software/wget/warc/wget.log", "urn:text:http://s.example/"])
def test_a_crawlers_own_notes_are_no_article(tmp_path, notes):
    writer = WARCWriter(data := io.BytesIO(), gzip=False)
    for url in notes, "http://s.example/a.txt":
        writer.write_record(
            writer.create_warc_record(url, "resource", io.BytesIO(b"A."), warc_content_type="text/plain")
        )
    assert [article.url for article in read(save(tmp_path, "a.warc", data.getvalue()))] == ["http://s.example/a.txt"]


def test_a_crawl_that_ends_inside_a_record_says_so(tmp_path):
    assert read(save(tmp_path, "a.wet", FILES["a.wet"][:-6]))[-1].fault == "the file ends inside it."


@pytest.mark.parametrize("name", ["a.jsonl", "wrapped.json", "a.parquet"])
def test_a_nested_column_has_a_dotted_name(tmp_path, name):
    first = read(save(tmp_path, name, FILES[name]), id="meta.url", keep=("meta", "META.URL"))[0]
    url = OBJECTS[0]["meta"]["url"]
    assert (first.id, first.host, first.fields) == (url, "s0.example", {"meta": {"url": url}, "META.URL": url})


def test_a_nested_title_or_id_counts_only_beside_the_text(tmp_path):
    rows = [{"text": "A.", "site": {"id": 1, "title": "Site"}}, {"doc": {"body": "A.", "title": "T"}, "s": {"id": 1}}]
    articles = read(save(tmp_path, "a.jsonl", "\n".join(map(json.dumps, rows))))
    assert [(article.id[-2:], article.text) for article in articles] == [("#1", "A."), ("#2", "T\n\nA.")]


def test_two_lists_that_could_be_the_articles_are_refused(tmp_path):
    path = save(tmp_path, "a.json", json.dumps({"posts": OBJECTS, "comments": OBJECTS}))
    with pytest.raises(InputError, match="'comments' and 'posts' could each"):
        Reader().check(path)


def test_a_feed_reads_no_other_file(tmp_path):
    secret = save(tmp_path, "secret", "hidden words")
    start = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]><rss version="2.0"><channel>'
    path = save(tmp_path, "a.rss", f"{start}<item><description>A &x;</description></item></channel></rss>")
    assert "hidden" not in read(path)[0].body + split(path, set())[0].read_text()


def test_a_folder_as_spark_or_hugging_face_writes_it_gives_only_its_data(tmp_path):
    names = "_SUCCESS _metadata _committed_1 .part.crc dataset_info.json sitemap.xml _temporary/0.parquet".split()
    for name in *names, "lang=en/part-0.snappy.parquet":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        save(tmp_path, name, "<urlset/>")
    save(tmp_path, "news.xml", FILES["a.rss"])
    assert [path.name for path in list_files([tmp_path])] == ["part-0.snappy.parquet", "news.xml"]


def test_the_columns_that_a_folder_is_partitioned_by_can_be_kept_and_be_the_label(tmp_path):
    rows = {"text": TEXTS, "label": [1, 0, 0, 1], "outlet": ["a/b c", "x=y", None, "z"]}
    folder = tmp_path / "id=7" / "text=no"
    pq.write_to_dataset(pa.table(rows), folder, partition_cols=["label", "outlet"])
    articles = [a for path in list_files([folder]) for a in Reader(Columns(keep=("outlet",))).read(path)]
    assert {a.body: a.fields["outlet"] for a in articles} == dict(zip(TEXTS, rows["outlet"], strict=True))
    assert len({article.id for article in articles}) == 4
    labelled = LabelReader(Reader()).read_all([folder])
    assert {row.article.body: row.is_satire for row in labelled} == dict(zip(TEXTS, rows["label"], strict=True))


def test_a_lone_carriage_return_does_not_change_the_encoding(tmp_path):
    assert read(save(tmp_path, "a.txt", "He said “no”\rto it.".encode("cp1252")))[0].body == "He said “no”\rto it."


def test_a_workbook_hides_no_formula_and_passes_off_no_error_or_rounded_id(tmp_path, caplog):
    rows = [["id", "text"], ["=1+1", '="A"&"B"'], [2, "#N/A"], [1234567890123456789, "Three."], [10**14, "Four."]]
    formula, error, rounded, exact = read(save(tmp_path, "a.xlsx", workbook(rows)))
    assert "never computed" in formula.fault
    assert error.fault == "its text is the error #N/A."
    assert (rounded.id[-8:], rounded.fault, exact.id) == ("a.xlsx#3", None, "100000000000000")
    assert "over 15 digits" in caplog.text


def test_a_long_id_that_a_workbook_holds_whole_stays_whole(tmp_path):
    with zipfile.ZipFile(io.BytesIO(workbook([["id", "text"], [777, "A."]]))) as old:
        parts = {name: old.read(name).replace(b">777<", b">1234567890123456789<") for name in old.namelist()}
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as new:
        for name, data in parts.items():
            new.writestr(name, data)
    assert read(split(tmp_path / "a.xlsx", set())[0])[0].id == "1234567890123456789"


def test_huge_cells_are_refused_one_at_a_time(tmp_path):
    size = 2_000_000
    path = save(tmp_path, "a.csv.gz", gzip.compress(b"id,text\n" + b"1,%b\n" % (b"a" * size) * 30, 1))
    tracemalloc.start()
    faults = [article.fault for article in Reader().read(path)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert ["1,000,000 characters" in fault for fault in faults] == [True] * 30
    assert peak < 15 * size


def test_a_run_of_marks_has_a_limit():
    at_limit, over = (Article(1, "", f"a {'=' * size} b {'=' * 9}") for size in (MAX_MARKS, MAX_MARKS + 1))
    assert (at_limit.fault, over.fault[:27]) == (None, "it has a run of over 20,000")


@pytest.mark.parametrize(
    "text", ["If a < b & c > d, see <this>.", "Tom & Jerry &notes; R&D", "Château, São Paulo, Âge"]
)
def test_prose_that_only_looks_like_markup_is_left_alone(text):
    article = Article(1, "", text, has_cells=True)
    assert with_text(article) is article


@pytest.mark.parametrize(
    ("url", "host"),
    [("HTTP://www.A.example:80/x", "a.example"), ("a.example/x", "a.example"), ("c1", None), ("http://[", None)],
)
def test_a_url_gives_its_host_if_it_has_one(url, host):
    assert Article(1, "", url=url).host == host
