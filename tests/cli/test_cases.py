"""Files that are easy to misread, through the commands. Their names are invented, and their answers model-labelled."""

from pathlib import Path

import pytest

from spacy_satire.files.reader import Reader

CASES = Path(__file__).with_name("cases")
BRIDGE = "The mayor, Tilda Varnock, opened the bridge on Monday. “It’s a fine day,” she said."


def read(name):
    return list(Reader().read(CASES / name))


def quotes_of(records):
    return [(quote["speaker"], quote["text"].rstrip(",.")) for record in records for quote in record["quotes"]]


@pytest.mark.parametrize("name", ["type-state.csv", "label-text.txt", "columns.json", "pd-default.json"])
def test_a_table_gives_its_three_rows(name):
    articles = read(name)
    assert [article.fault for article in articles] == [None] * 3
    assert articles[0].body == BRIDGE


def test_a_table_on_stdin_is_known_by_its_header(run):
    assert len(run("score", stdin=(CASES / "label-text.txt").read_bytes()).records) == 3


def test_quotation_marks_that_quote_no_cell_are_text():
    assert [(a.id, a.body[:8]) for a in read("unq.tsv")][:3] == [
        ("1", '"We will'),
        ("2", "The ferr"),
        ("3", "Mayor ca"),
    ]
    assert [(a.id, a.title, a.fault) for a in read("leading-quote.csv")] == [("1", '"Q" unmasked in Osk', None)]


def test_tables_from_r_have_gaps_and_row_names():
    first, second, third = read("r.csv")
    assert (first.text, second.text, third.id[-7:]) == (BRIDGE, "Goat", "r.csv#3")
    assert [(a.title, a.body[:6]) for a in read("r-table.tsv")] == [
        ("Mayor opens bridge", "The ma"),
        ("Goat", "A goat"),
    ]


@pytest.mark.parametrize("name", ["cut.jsonl", "mix.txt"])
def test_a_bad_byte_harms_only_itself(name):
    assert read(name)[0].body.startswith(BRIDGE)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("type-headlines.csv", "--text-column"),
        ("bundle-1.txt", "several articles"),
        ("bundle-2.txt", "several articles"),
    ],
)
def test_a_refusal_names_its_cause(run, name, cause):
    assert cause in run("score", CASES / name, status=2).stderr


def test_a_repeated_id_is_noticed(run):
    result = run("score", CASES / "dup.csv")
    assert (len(result.records), result.stderr.count("the id '1' is repeated")) == (2, 1)


@pytest.mark.parametrize(
    "path", [*CASES.glob("wrapped-*"), *CASES.glob("feed-*"), *CASES.glob("compressed-*")], ids=lambda path: path.name
)
def test_three_articles(run, path):
    assert [speaker for speaker, _ in quotes_of(run("quotes", path).records)] == [
        "Ruth Haddow",
        "Terry Blount",
        "Jane Wold",
    ]
    ferry, sandwich, clinic = (record["satire_score"] for record in run("score", path).records)
    assert ferry < 0.5 < sandwich
    assert clinic < sandwich  # a brief that the classifier is unsure of: see the model card's known failures
    assert read(path.name)[0].title == ("" if "compressed" in path.name else "Ferry returns after repairs")


@pytest.mark.parametrize(
    ("name", "speaker", "words"),
    [
        ("markup-cell-1.jsonl", "Ruth Haddow", "The hull is sound and the crew is ready"),
        ("markup-cell-2.csv", "Jane Wold", "Patients can book appointments as usual"),
        ("html-cell.jsonl", "Tilda Varnock", "It is a fine day for all of us"),
        ("escaped-cell-1.csv", "Ruth Haddow", "The ferry will sail on Monday"),
        ("escaped-cell-2.jsonl", "Alan Pryce", "We have run out of salt"),
        ("escaped-title-2.html", "Jane Wold", "the clinic stays open"),
        ("mojibake-1.csv", "Ruth Haddow", "The ferry will sail on Monday"),
        ("mojibake-2.jsonl", "Alan Pryce", "We have run out of salt"),
        ("line-break-1.html", "Jane Wold", "The doors stay open and nobody loses a job"),
        ("line-break-2.html", "Alan Pryce", "We have run out of salt and the lorries are stuck"),
        ("blockquote-1.html", "Ruth Haddow", "The hull is sound and the crew is ready to sail"),
        ("blockquote-2.html", "Alan Pryce", "We have run out of salt and the lorries are stuck"),
        ("q-element-1.html", "Ruth Haddow", "The hull is sound and the crew is ready"),
        ("q-element-2.html", "Alan Pryce", "We have run out of salt"),
    ],
)
def test_markup_gives_the_quote_that_a_reader_sees(run, name, speaker, words):
    (record,) = run("quotes", CASES / name).records
    assert quotes_of([record]) == [(speaker, words)]
    (quote,) = record["quotes"]
    assert record[quote["field"]][quote["start_char"] : quote["end_char"]] == quote["text"]


def test_a_title_that_was_escaped_twice_is_unescaped(run):
    (record,) = run("quotes", CASES / "escaped-title-1.html").records
    assert record["extracted_title"] == "Mayor vows 'the pool will not close'"


@pytest.mark.parametrize("name", ["not-article-1.html", "not-article-2.html"])
def test_a_page_with_no_article_gets_no_score(run, name):
    (record,) = run("score", CASES / name, status=1).records
    assert (record["is_satire"], record["error"][-33:]) == (None, "no article was found in the page.")


def test_an_embedded_image_is_no_language_and_other_languages_are_never_flagged(run):
    assert [speaker for speaker, _ in quotes_of(run("quotes", CASES / "image.md").records)] == ["Tilda Varnock"]
    assert not any(r["language"] == "en" or r["is_satire"] for r in run("score", CASES / "foreign.jsonl").records)


def test_a_library_has_nothing_to_say_of_a_pages_date(run_apart):
    assert run_apart("score", CASES / "zone-warning-1.html").stderr == "1 article: 1 done (0 satire).\n"
