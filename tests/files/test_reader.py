"""A file as people save it gives the clean file's articles, or a message that names the cause."""

import csv
import gzip
import io
import json
import re
import tracemalloc

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_satire.files import decoding
from spacy_satire.files.article import MAX_CHARS, Article, ColumnError, InputError
from spacy_satire.files.columns import Columns
from spacy_satire.files.pages import with_text
from spacy_satire.files.reader import Reader

HEADER = ["id", "title", "text"]
ROWS = [
    ["007", "Café opens; nobody comes", '“It’s quiet,” she said.\n\nIt cost €5, "all in".'],
    ["b", "", "Rain, wind, hail; then\tsun."],
]


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for (cell,) in sheet.iter_rows(max_col=1):
            cell.number_format = "000"
    book.save(data)
    return data.getvalue()


def parquet():
    data = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([{"extra": b"\xff", **row} for row in OBJECTS]), data)
    return data.getvalue()


OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)
VARIANTS = {
    "clean.csv": table().encode(),
    "semicolons.csv": table(delimiter=";").encode(),
    "tabs.tsv": table(delimiter="\t").encode(),
    "pipes.csv": table(delimiter="|").encode(),
    "bom.csv": table().encode("utf-8-sig"),
    "windows.csv": table().encode("cp1252"),
    "wide.csv": table(delimiter="\t").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + table()).encode("utf-16-be"),
    "old-mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_ALL).encode(),
    "sep.csv": ("sep=;\n" + table(delimiter=";")).encode(),
    "title.csv": table([["Text"], ["Exported 1 May, 2024", "", ""], [], HEADER, *ROWS]).encode(),
    "empty-rows.csv": table([[], HEADER, ["", "", ""], ROWS[0], [], ROWS[1], [" "]]).encode(),
    "joined.csv": table([HEADER, ROWS[0]]).encode("utf-8-sig") + table([HEADER, ROWS[1]]).encode("utf-8-sig"),
    "NAMES.CSV": table([[" Article ID", "HEADLINE", "Full_Text"], *ROWS]).encode(),
    "zipped.csv.gz": gzip.compress(table().encode()),
    "clean.jsonl": LINES.encode(),
    "windows.jsonl": LINES.replace("\n", "\r\n\r\n").encode("cp1252"),
    "wide.jsonl": LINES.encode("utf-16"),
    "zipped.jsonl.gz": gzip.compress(LINES.encode()),
    "lines.json": LINES.encode(),
    "array.json": json.dumps(OBJECTS, indent=1).encode(),
    "array.jsonl": json.dumps(OBJECTS).encode(),
    "unicode.txt": table(delimiter="\t").encode("utf-16"),
    "no-extension": LINES.encode(),
    "book.xlsx": workbook([["Notes"]], [["May"], [], HEADER, [7, *ROWS[0][1:]], [None], ROWS[1]]),
    "table.parquet": parquet(),
}


@pytest.fixture
def read(tmp_path):
    def read(name, data, **columns):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(Reader(Columns(**columns)).read(tmp_path / name))

    return read


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_gives_the_same_articles(read, name):
    assert [[a.id, a.title, a.body, a.fault] for a in read(name, VARIANTS[name])] == [[*row, None] for row in ROWS]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text("aé \"',;\t|\n\r“", min_size=1).map("x{}".format), min_size=1), st.sampled_from(",;\t|"))
def test_any_cells_come_back_as_written(tmp_path_factory, texts, delimiter):
    # In TSV, a cell whose lines are each as wide as the header cannot be told from several rows.
    assume(delimiter != "\t" or not any(re.search(r"[\r\n]\S[^\r\n]*\t", text) for text in texts))
    path = tmp_path_factory.getbasetemp() / "cells.csv"
    path.write_bytes(table([["id", "text"], *enumerate(texts)], delimiter=delimiter).encode())
    assert [article.body for article in Reader().read(path)] == texts


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab \r\n", max_size=8), st.text("ab \r\n", max_size=12))
def test_every_letter_leads_back_to_its_cell(title, body):
    article = Article(1, "", body, title)
    assert article.text == Article(1, "", body.replace("\r\n", "\n"), title).text or "\r\r" in body
    for i, letter in enumerate(article.text):
        if letter in "ab":
            field, start, end = article.locate(i, i + 1)
            assert {"title": title, "text": body}[field][start:end] == letter


def test_one_object_may_spread_over_lines(read):
    assert [a.id for a in read("a.json", json.dumps(OBJECTS[0], indent=2))] == ["007"]


def test_one_column_may_hold_any_delimiter(read):
    assert [a.body for a in read("a.csv", 'text\nOne, text; two\n"Three, four"\n')] == ["One, text; two", "Three, four"]


def test_unquoted_tsv_may_start_a_cell_with_a_quotation_mark(read):
    articles = read("a.tsv", 'id\ttext\n1\t"No," he said.\n2\t"It never closes\n3\tFine.\n')
    assert [a.body for a in articles] == ['"No," he said.', '"It never closes', "Fine."]


def test_a_huge_cell_is_read_and_one_over_the_limit_is_refused_by_itself(read):
    sizes = [200_000, MAX_CHARS + 1, 5]
    articles = read("a.csv", table([["id", "text"], *((size, "a" * size) for size in sizes)]))
    assert [len(a.body) for a in articles] == [200_000, 0, 5]
    assert [a.fault and "1,000,000 characters" in a.fault for a in articles] == [None, True, None]


@pytest.mark.parametrize(
    ("name", "data", "place", "cause"),
    [
        ("a.csv", 'id,text\n1,One.\n2,"Never closed\n3,"Three."\n', "line 3", "not paired"),
        ("a.csv", "id,text\n1,One.\n2,Two, unquoted\n3,Three.\n", "line 3", "3 cells"),
        ("a.csv", "id,text\n1,One.\n2,\n3,Three.\n", "line 3", "no text"),
        ("a.jsonl", '{"text":"One."}\n{"text":"Tw\n{"text":"Three."}', "line 2", "not a whole JSON"),
        ("a.jsonl", '{"text":"One."}\n[2]\n{"text":"Three."}', "line 2", "not a JSON object"),
        ("a.jsonl", '{"text":"One."}\n{"text":2}\n{"text":"Three."}', "line 2", "not a string"),
        ("a.jsonl", '{"text":"One."}\n{"prose":"Two."}\n{"text":"Three."}', "line 2", "'prose'"),
        ("a.jsonl", '{"text":"One."}\n' + "[" * 100_000 + '\n{"text":"Three."}', "line 2", "not a whole JSON"),
    ],
    ids=range(8),
)
def test_a_bad_record_costs_only_itself(read, name, data, place, cause):
    first, bad, last = read(name, data)
    assert (first.text, last.text) == ("One.", "Three.")
    assert bad.place.endswith(place)
    assert cause in bad.fault


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "id,text,body\n1,a,b\n", "'text' and 'body' could each be the text.*--text-column"),
        ("a.csv", "Export\nkey;prose\n1;a\n", "--text-column. Columns: 'key', 'prose'"),
        ("a.jsonl", '{"text":"a","content":"b"}', "could each be the text"),
        ("a.xlsx", "not a workbook", "BadZipFile"),
        ("a.parquet", "not a table", "cannot be read"),
        ("a.pdf", "%PDF", "format is unknown"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_text(data)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        Reader().check(tmp_path / name)


def test_a_truncated_archive_gives_what_it_holds_and_then_says_so(read):
    data = gzip.compress("".join(json.dumps({"text": f"Story {i * 7919}."}) + "\n" for i in range(9000)).encode())
    *whole, last = read("a.jsonl.gz", data[: len(data) // 2])
    assert len(whole) > 1000
    assert f"after article {len(whole)}" in last.place
    assert "EOFError" in last.fault


def test_options_name_the_columns(read):
    (article,) = read("a.csv", "key,title,text,body,URL\nk,T,a,b,u\n", text="BODY", title="", id="key", keep=("url",))
    assert (article.id, article.text, article.fields) == ("k", "b", {"url": "u"})


def test_an_object_may_lack_a_named_column(read):
    articles = read("a.jsonl", '{"text":"a","key":5,"url":"u"}\n{"text":"b"}', id="key", keep=("url",))
    assert [(a.id if a.id == 5 else a.id[-9:], a.fields.get("url")) for a in articles] == [
        (5, "u"),
        ("a.jsonl#2", None),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_one_article(read, encoding):
    assert [a.text for a in read("a.txt", ROWS[0][2].encode(encoding))] == [ROWS[0][2]]


def test_a_page_gives_its_article_without_its_menus(read, samples):
    title, *paragraphs = samples["ferry"].strip().split("\n\n")
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    page = f"<html><head><title>{title}</title></head><body><nav><a href=/>Sport</a></nav><article><h1>{title}</h1>"
    (article,) = read("a.html", f"{page}{body}</article><footer>Cookies</footer></body></html>")
    assert with_text(article).text == samples["ferry"].strip()


def test_a_docbin_keeps_its_ids_and_its_parse(read, host):
    docs = [host("Anna left."), host.make_doc("Tom stayed.")]
    docs[0].user_data["ID"] = "007"
    first, second = read("a.spacy", DocBin(docs=docs, store_user_data=True).to_bytes())
    assert (first.id, bool(first.parsed), second.text, second.parsed) == ("007", True, "Tom stayed.", None)


LONG = 'He said "no", twice. ' * 2000
LONG_LINES = {
    "lines.jsonl": lambda rows: "".join(json.dumps({"id": id_, "text": text}) + "\n" for id_, text in rows),
    "commas.csv": lambda rows: table([["id", "text"], *rows]),
    "inside-a-cell.csv": lambda rows: table([["id", "text"], *((id_, f"\n{text}\n4,Four.\n") for id_, text in rows)]),
    "unquoted.tsv": lambda rows: "id\ttext\r\n" + "".join(f"{id_}\t{text}\r\n" for id_, text in rows),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("name", LONG_LINES)
def test_an_over_long_line_costs_only_itself(read, monkeypatch, name, place, encoding):
    monkeypatch.setattr(decoding, "MAX_LINE", 10_000)
    rows = [(f"a{i}", LONG if i == place else "Short.") for i in range(3)]
    articles = read(name, LONG_LINES[name](rows).encode(encoding))
    assert [(a.id, a.fault) for a in articles] == [
        (f"a{i}", decoding.LINE_TOO_LONG if i == place else None) for i in range(3)
    ]
    assert [a.text[:6] for a in articles if not a.fault] == ["Short."] * 2


def test_an_over_long_line_is_never_held_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_LINE", 10_000)
    (tmp_path / "a.jsonl").write_text('{"text": "' + "a" * 5_000_000 + '"}\n{"text": "Two."}\n')
    tracemalloc.start()
    faults = [article.fault for article in Reader().read(tmp_path / "a.jsonl")]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert faults == [decoding.LINE_TOO_LONG, None]
    assert peak < 1_000_000


@pytest.mark.parametrize("name", ["a.txt", "a.json"])
def test_the_ends_of_an_over_long_line_are_not_taken_for_the_whole(read, monkeypatch, name):
    monkeypatch.setattr(decoding, "MAX_LINE", 10_000)
    (article,) = read(name, LONG if name == "a.txt" else json.dumps([{"text": "a" * 20_000}]))
    assert "characters" in article.fault


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.csv", "key,prose\n1,a\n", ColumnError),
        ("a.csv", "text,body\na,b\n", ColumnError),
        ("a.jsonl", '{"prose": "a"}\n{"prose": "b"}\n', ColumnError),
        ("a--text-column.xlsx", "not a workbook", InputError),
    ],
)
def test_a_fault_of_the_columns_has_its_type(read, tmp_path, name, data, kind):
    assert read(name, data)[0].is_column_problem == (kind is ColumnError)
    with pytest.raises(InputError) as caught:
        Reader().check(tmp_path / name)
    assert caught.type is kind


def test_a_record_that_only_mentions_a_column_option_is_no_fault_of_the_file(read, tmp_path):
    read("a.jsonl", '{"text": ["--text-column", 1]}')
    Reader().check(tmp_path / "a.jsonl")
