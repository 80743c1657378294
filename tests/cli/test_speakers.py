import csv
import json
from pathlib import Path

import pyarrow.parquet
import pytest

from spacy_satire.files.outputs import is_our_output

TEXTS = [
    '"The road is shut," Robert Hale said. "It will open soon," he added. "We doubt that," an official said.',
    'Bob Hale said the vote was "a disgrace to this chamber." "I agree with that," Ann Hale said.',
    '"We have recalled every unit," Norvane Motors said.',
]


@pytest.fixture(autouse=True)
def feed(tmp_path):
    (tmp_path / "feed.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in TEXTS))


def counts(rows):
    return [(row["speaker"], int(row["articles"]), int(row["quotes"]), int(row["words"])) for row in rows]


def test_a_row_for_each_named_speaker_in_every_format(run):
    result = run("speakers", "feed.jsonl")
    assert counts(result.records) == [("Robert Hale", 2, 3, 13), ("Norvane Motors", 1, 1, 5), ("Ann Hale", 1, 1, 4)]
    assert [row["kind"] for row in result.records] == ["person", "organisation", "person"]
    assert result.records[0]["variants"] == "Robert Hale; Bob Hale"
    assert "has no name: 1 quote" in result.stderr
    for name in "out.csv", "out.parquet", "out.jsonl":
        run("speakers", "feed.jsonl", "-o", name)
        assert is_our_output(Path(name))
    assert pyarrow.parquet.read_table("out.parquet").to_pylist() == result.records
    assert counts(csv.DictReader(Path("out.csv").read_text().splitlines())) == counts(result.records)


def test_a_partial_quote_counts_once(run):
    assert counts(run("speakers", "feed.jsonl", "--indirect").records)[0] == ("Robert Hale", 2, 3, 16)
    run("quotes", "feed.jsonl", "--indirect", "-o", "out.csv")
    rows = [row for row in csv.DictReader(Path("out.csv").read_text().splitlines()) if row["speaker"] == "Bob Hale"]
    assert [(row["kind"], row["part_of"]) for row in rows] == [("indirect", ""), ("direct", rows[0]["start_char"])]
    assert is_our_output(Path("out.csv"))
    assert "kind" not in run("quotes", "feed.jsonl").records[0]["quotes"][0]


def test_aliases(run):
    Path("aliases.csv").write_bytes(
        "Speaker;Alias\r\nRenée Roe;ANN HALE\r\n;\r\nRenée Roe;an official\r\n".encode("cp1252")
    )
    assert ("Renée Roe", 2, 2, 7) in counts(run("speakers", "feed.jsonl", "--aliases", "aliases.csv").records)
    run("speakers", "feed.jsonl", "--aliases", "aliases.csv", "-o", "aliases.csv", "--overwrite", status=2)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("from,to\na,b\n", 'the columns "alias" and "speaker"'),
        ("alias,speaker\nHale,\n", "has no speaker"),
        ("alias,speaker\nHale,Ann Hale\nhale,Bob Hale\n", "'Ann Hale' above"),
    ],
)
def test_a_bad_table_of_aliases_is_refused(run, table, message):
    Path("aliases.csv").write_text(table)
    assert message in run("speakers", "feed.jsonl", "--aliases", "aliases.csv", status=2).stderr


def test_the_speaker_of_a_speech_comes_from_a_column_or_an_option(run):
    Path("speeches.csv").write_text(
        "by,text\nAlma Voss,I believe that taxes must fall.\n,I believe that they must rise.\n"
    )
    result = run("quotes", "speeches.csv", "--indirect", "--speaker-column", "by", "--speaker", "Tom Reed")
    assert [record["quotes"][0]["speaker"] for record in result.records] == ["Alma Voss", "Tom Reed"]
