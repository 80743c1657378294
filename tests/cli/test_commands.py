import csv
import datetime
import io
import json
import os
import subprocess
import sys
import threading

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_satire.cli import stages, worker
from spacy_satire.cli.task import Task
from spacy_satire.cli.terminal import show
from spacy_satire.core.cores import available_cores
from spacy_satire.files.article import MAX_CHARS, Article


def read_csv(path):
    with path.open(newline="", encoding="utf8") as file:
        return list(csv.DictReader(file))


def test_scores_are_those_of_the_component(run, root, nlp, samples):
    records = run("score", *sorted((root / "corpus" / "samples").glob("*.txt"))).records
    docs = list(nlp.pipe(text.strip() for text in samples.values()))
    assert [r["satire_score"] for r in records] == pytest.approx([doc._.satire_score for doc in docs], abs=1e-6)
    assert [r["is_satire"] for r in records] == [doc._.is_satire for doc in docs]


def test_stdin_is_a_text_or_json_lines_or_what_from_says(run):
    assert [r["id"] for r in run("score", stdin="Anna left.\n\nTom stayed.").records] == ["stdin"]
    assert [r["id"] for r in run("score", "-", stdin='{"id":1,"text":"A."}\n{"id":"1","text":"B."}').records] == [
        1,
        "1",
    ]
    assert [r["id"] for r in run("score", "--from", "csv", stdin="id;text\n007;Anna left.").records] == ["007"]


def test_offsets_are_into_the_users_own_cells(run, write):
    text = ' Anna Kemp lost in May.\r\n\r\n"I lost it again," she said.'
    row = {"title": '"We will win it," says mayor', "text": text}
    (record,) = run("explain", write([row]), "--top", 0).records
    (trigger,) = run("triggers", "in.jsonl").records[0]["triggers"]
    quotes = run("quotes", "in.jsonl").records[0]["quotes"]
    assert [(q["field"], q["speaker"]) for q in quotes] == [("title", "mayor"), ("text", "Anna Kemp")]
    assert (trigger["adverb"], trigger["kind"], trigger["governor"]) == ("again", "repetition", "lost")
    assert sum(pattern["contribution"] for pattern in record["patterns"]) == pytest.approx(record["margin"])
    assert all(0 < quote["quote_score"] < 1 for quote in record["quotes"])
    for place in [trigger, *quotes, *(span for pattern in record["patterns"] for span in pattern["spans"])]:
        assert row[place["field"]][place["start_char"] : place["end_char"]] == place["text"]


def test_bad_and_foreign_records_keep_their_places(run, write):
    texts = [
        "Anna left.",
        None,
        "Der Bürgermeister sagte am Montag, die Brücke bleibe bis zum Frühjahr geschlossen.",
        "a " * MAX_CHARS,
        "Half an emoji \ud83d and a NUL \x00 are no reason to fail.",
    ]
    result = run("score", write({"id": i, "text": text} for i, text in enumerate(texts)), status=1)
    assert [(r["id"], r["satire_score"] is not None, r["language"]) for r in result.records] == [
        (0, True, "en"),
        (1, False, None),
        (2, False, "de"),
        (3, False, None),
        (4, True, "en"),
    ]
    assert result.records[1]["error"] == "in.jsonl, line 2: it has no text."
    assert "5 articles: 2 done (0 satire), 1 not English, 2 failed." in result.stderr


def test_a_text_that_breaks_a_component_costs_only_itself():
    @spacy.Language.component("fussy")
    def fussy(doc):
        return doc if "left" in doc.text else 1 / 0

    scorer = worker.Worker(Task("quotes"))
    scorer.stages.pipeline().add_pipe("fussy")
    records = scorer([Article(i, f"row {i}", text) for i, text in enumerate(["Anna left.", "Tom sat.", "Bo left."])])
    assert [r["quotes"] for r in records] == [[], None, []]
    assert records[1]["error"].startswith("row 1: ZeroDivisionError")


def test_the_vocabulary_does_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr(stages, "MAX_NEW_STRINGS", 50)
    scorer = worker.Worker(Task("quotes"))
    first = scorer.stages.pipeline()
    scorer([Article(0, "", " and ".join(f"word{i}" for i in range(100)))])
    assert "word7" in first.vocab.strings
    assert "word7" not in scorer.stages.pipeline().vocab.strings


@pytest.mark.parametrize("cell", ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", " =1", "\n=1"])
def test_csv_text_cannot_become_a_formula(run, write, tmp_path, cell):
    run(
        "quotes",
        write([{"id": cell, "text": f'"{cell} is all I know," Tom said.', "=x": cell}]),
        "--keep",
        "=x",
        "-o",
        "o.csv",
    )
    (row,) = read_csv(tmp_path / "o.csv")
    assert (row["id"], row["'=x"]) == (f"'{cell}", f"'{cell}")
    assert not row["text"].lstrip().startswith(tuple("=+-@"))


@pytest.mark.parametrize("command", ["score", "explain", "quotes", "triggers"])
def test_parquet_holds_what_json_lines_hold(run, write, tmp_path, samples, command):
    rows = [{"id": f"00{i}", "text": text, "n": i} for i, text in enumerate([*samples.values(), ""])]
    run(command, write(rows), "--keep", "n", "-o", "out.parquet", status=1)
    assert (
        pq.read_table(tmp_path / "out.parquet").to_pylist() == run(command, "in.jsonl", "--keep", "n", status=1).records
    )


def test_kept_columns_of_any_type_or_name_survive(run, tmp_path):
    row = {"text": "Anna left.", "day": datetime.date(2020, 5, 1), "rate": float("nan"), "is_satire": "unsure"}
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "in.parquet")
    (record,) = run("score", "in.parquet", "--keep", "day", "--keep", "rate", "--keep", "is_satire").records
    assert [record[key] for key in ("day", "rate", "input_is_satire", "is_satire")] == [
        "2020-05-01",
        None,
        "unsure",
        False,
    ]


def test_a_parsed_docbin_scores_as_its_text_does(run, write, tmp_path, host, samples):
    DocBin(docs=[host(samples["goat"].strip())]).to_disk(tmp_path / "in.spacy")
    from_doc, from_text = (run("score", name).records[0] for name in ("in.spacy", write([{"text": samples["goat"]}])))
    assert from_doc["satire_score"] == pytest.approx(from_text["satire_score"])


def test_model_may_be_a_classifier_alone_and_options_override_it(run, write, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config={"threshold": 0.0})
    nlp.to_disk(tmp_path / "mine")
    name = write([{"text": "The council voted on Monday."}])
    usual = run("score", name, "--model", tmp_path / "mine").records[0]
    rare = run("score", name, "--model", tmp_path / "mine", "--threshold", 0.5, "--prior", 0.001).records[0]
    assert (usual["is_satire"], rare["is_satire"]) == (True, False)
    assert rare["satire_score"] < usual["satire_score"] / 50


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["gone.txt"], "gone.txt does not exist"),
        (["in.jsonl", "--model", "nothing"], "'nothing' cannot be loaded"),
        (["in.jsonl", "--model", "blank:en"], "nothing from: tagger"),
        (["in.jsonl", "--prior", "1"], "between 0 and 1"),
        (["in.jsonl", "--text-column", "prose"], "no column is named 'prose'"),
        (["in.jsonl", "-o", "out.doc"], "one of jsonl"),
        (["in.jsonl", "-o", "no/out.csv"], "does not exist"),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(run, write, tmp_path, args, message):
    write([{"text": "Anna left."}])
    assert message in run("score", "-o", "out.csv", *args, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_an_article_cannot_command_the_terminal():
    screen = io.StringIO()
    show([{"id": "[bold]a\x1b[2J", "error": None, "language": "en", "satire_score": 0.9, "is_satire": True}], screen)
    assert screen.getvalue() == "[bold]a\ufffd[2J  0.900 satire\n"


def test_help_has_examples_and_does_not_wait_for_spacy():
    code = "import sys; from spacy_satire.cli.app import app; app(['score', '--help'], standalone_mode=False)"
    shown = subprocess.check_output([sys.executable, "-c", f"{code}; assert 'spacy' not in sys.modules"], text=True)
    assert "spacy-satire score articles/" in shown


@pytest.mark.parametrize(
    "files",
    [{"cpu.max": "50000 100000"}, {"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"}],
    ids=["cgroup v2", "cgroup v1"],
)
def test_workers_follow_the_containers_quota(monkeypatch, files):
    files = {f"/sys/fs/cgroup/{name}": text for name, text in files.items()}
    real_open, exists = open, os.path.exists
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path in files if "cgroup" in str(path) else exists(path))
    monkeypatch.setattr(
        "builtins.open", lambda path, *a, **k: io.StringIO(files[path]) if path in files else real_open(path, *a, **k)
    )
    assert available_cores() == 1
    files.clear()
    assert available_cores() == 8


def test_score_loads_no_host_for_texts_that_the_screen_clears(nlp, samples):
    scorer = worker.Worker(Task("score"))
    sober = "The central bank left interest rates unchanged on Thursday, citing slower inflation in the third quarter."
    (record,) = scorer([Article(0, "", sober)])
    assert (record["satire_score"], scorer.stages._nlp) == (nlp(sober)._.satire_score, None)
    assert scorer([Article(0, "", samples["meeting"])])[0]["is_satire"]


def test_explain_places_the_words_that_counted(run, write, samples):
    (record,) = run("explain", write([{"text": samples["meeting"]}])).records
    words = record["patterns"][0]["words"]
    assert [samples["meeting"][w["start_char"] : w["end_char"]] for w in words] == [w["text"] for w in words] != []


def test_an_open_pipe_is_answered_line_by_line():
    command = [sys.executable, "-m", "spacy_satire.cli", "score", "-n", "1", "-q"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        for i in range(3):
            print(json.dumps({"id": i, "text": "The bank left rates unchanged."}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == i
        watchdog.cancel()
    assert process.returncode == 0


def test_kept_columns_have_their_types_from_parquet_to_parquet(run, tmp_path):
    times = pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "UTC"))
    meta = pa.StructArray.from_arrays([times, pa.array([[1], []], pa.list_(pa.int8()))], ["at", "ranks"])
    pq.write_table(pa.table({"text": ["Anna left."] * 2, "at": times, "meta": meta}), tmp_path / "in.parquet")
    run("score", "in.parquet", "--keep", "at", "--keep", "meta", "-o", "out.parquet")
    before, after = (pq.read_table(tmp_path / name, columns=["at", "meta"]) for name in ("in.parquet", "out.parquet"))
    assert after.equals(before)
    assert run("score", "in.parquet", "--keep", "at").records[0]["at"] == "2023-11-14 22:13:20.123456789Z"


def test_kept_objects_become_structs_unless_they_have_no_one_type(run, write, tmp_path):
    rows = [{"text": "A.", "meta": {"a": 1}, "odd": 1}, {"text": "B.", "meta": {"b": "x"}, "odd": [1]}]
    run("score", write(rows), "--keep", "meta", "--keep", "odd", "-o", "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet", columns=["meta", "odd"]).to_pydict() == {
        "meta": [{"a": 1, "b": None}, {"a": None, "b": "x"}],
        "odd": ["1", "[1]"],
    }


def test_a_kept_column_needs_only_one_record_to_have_it(run, write):
    name = write([*[{"text": "A."}] * 150, {"text": "B.", "url": "u"}])
    assert run("score", name, "--keep", "url").records[-1]["url"] == "u"
    assert "'link', which no record has" in run("score", name, "--keep", "link", status=2).stderr
