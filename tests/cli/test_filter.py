import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from spacy_satire.cli.filtering import ledger, shards

OUT = ("--output", "kept", "--removed", "gone")
GERMAN = "Der Bürgermeister sagte am Montag, die Brücke bleibe bis zum Frühjahr geschlossen."


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines(keepends=True)


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


@pytest.fixture
def corpus(tmp_path, samples):
    """Three shards, of which each has one satire."""

    def line(shard, i, text):
        return json.dumps({"text": text, "n": [i, 1.50], "meta": {"url": f"http://www.site{shard % 2}.example/{i}"}})

    for shard, name in enumerate(["a.jsonl.gz", "b.jsonl.gz", "2020/a.jsonl.gz"]):
        texts = [samples["ferry"], samples["meeting"], GERMAN]
        path = tmp_path / "raw" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress("".join(f"{line(shard, i, text)}\n" for i, text in enumerate(texts)).encode()))
    return tmp_path / "raw"


def test_each_shard_loses_its_satire_and_nothing_else(run, corpus, tmp_path):
    result = run("filter", "raw", *OUT)
    assert sorted(tree(tmp_path / "kept")) == sorted(tree(tmp_path / "gone")) == sorted(tree(corpus))
    for name in tree(corpus):
        sober, satire, foreign = lines_of(corpus / name)
        assert (lines_of(tmp_path / "kept" / name), lines_of(tmp_path / "gone" / name)) == ([sober, foreign], [satire])
    assert result.stderr.splitlines() == [
        "Removed most:",
        "        2  site0.example",
        "        1  site1.example",
        "9 records in 3 files: 3 removed (33.3%), 6 kept. Of those kept, 3 not English and 0 unreadable.",
    ]


def test_a_record_that_cannot_be_read_is_kept_and_counted(run, tmp_path, samples):
    lines = [json.dumps({"text": samples["meeting"]}), '{"text": "cut', '{"prose": "x"}', '{"text": null}']
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    assert "3 kept. Of those kept, 0 not English and 3 unreadable" in run("filter", "a.jsonl", *OUT, status=1).stderr
    assert (tmp_path / "kept" / "a.jsonl").read_text() == "\n".join(lines[1:])


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda _: gzip.compress(b'{"prose": "x"}')])
def test_a_shard_that_cannot_be_read_is_not_written_and_the_others_are(run, corpus, tmp_path, damage):
    whole = (corpus / "b.jsonl.gz").read_bytes()
    (corpus / "b.jsonl.gz").write_bytes(damage(whole))
    assert "Not filtered: " in run("filter", "raw", *OUT, status=3).stderr
    assert sorted(tree(tmp_path / "kept")) == sorted(tree(tmp_path / "gone")) == ["2020/a.jsonl.gz", "a.jsonl.gz"]
    (corpus / "b.jsonl.gz").write_bytes(whole)
    assert "Skipping 2 finished files" in run("filter", "raw", *OUT).stderr


def test_a_repeat_does_only_what_has_changed(run, corpus, tmp_path):
    first = run("filter", "raw", *OUT).stderr
    before = tree(tmp_path / "kept")
    assert run("filter", "raw", *OUT).stderr == f"Skipping 3 finished files.\n{first}"
    (tmp_path / "kept" / "a.jsonl.gz").unlink()
    (corpus / "b.jsonl.gz").write_bytes(gzip.compress(b""))
    assert "has changed since. Pass --overwrite" in run("filter", "raw", *OUT, status=2).stderr
    assert "Skipping 1 finished file." in run("filter", "raw", *OUT, "--overwrite").stderr
    assert (tmp_path / "kept" / "a.jsonl.gz").read_bytes() == before["a.jsonl.gz"]
    assert lines_of(tmp_path / "gone" / "b.jsonl.gz") == []


def test_finished_outputs_are_not_lost_to_a_namesake_or_after_an_edit(run, corpus, tmp_path):
    run("filter", "raw/a.jsonl.gz", *OUT)
    os.utime(corpus / "2020" / "a.jsonl.gz", (1, 1))
    run("filter", "raw/2020/a.jsonl.gz", *OUT, status=2)
    (tmp_path / "gone" / "a.jsonl.gz").write_bytes(b"edited")
    run("filter", "raw/a.jsonl.gz", *OUT, status=2)
    assert (tmp_path / "gone" / "a.jsonl.gz").read_bytes() == b"edited"


def test_other_settings_are_never_mixed_in(run, corpus, tmp_path):
    run("filter", "raw", *OUT)
    assert "differs in its settings" in run("filter", "raw", *OUT, "--threshold", 0, status=2).stderr
    assert "6 removed" in run("filter", "raw", *OUT, "--threshold", 0, "--overwrite").stderr


def test_a_run_that_stopped_before_it_could_note_a_shard_does_it_again(run, corpus, monkeypatch):
    def stop(*args):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(ledger.Ledger, "finish", stop)
        run("filter", "raw", *OUT, status=130)
    assert "9 records in 3 files" in run("filter", "raw", *OUT).stderr


def test_a_shard_that_changes_meanwhile_is_not_written(run, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "stamp_of", lambda path: (0, 0))
    assert "changed while it was being read" in run("filter", "raw", *OUT, status=3).stderr
    assert tree(tmp_path / "kept") == {}


def test_a_file_that_is_one_article_goes_to_one_folder(run, root, tmp_path, samples):
    run("filter", *(root / "corpus" / "samples" / f"{name}.txt" for name in ("ferry", "meeting")), *OUT)
    assert tree(tmp_path / "kept") == {"ferry.txt": samples["ferry"].encode()}
    assert tree(tmp_path / "gone") == {"meeting.txt": samples["meeting"].encode()}


def test_its_own_outputs_in_an_input_folder_are_no_input(run, corpus):
    for _ in range(2):
        assert "9 records in 3 files" in run("filter", "raw", "-o", "raw/kept", "--removed", "raw/gone").stderr


def test_a_private_shard_stays_private(run, corpus, tmp_path):
    (corpus / "a.jsonl.gz").chmod(0o600)
    run("filter", "raw", *OUT)
    assert {(tmp_path / side / "a.jsonl.gz").stat().st_mode & 0o777 for side in ("kept", "gone")} == {0o600}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["raw", "-o", "raw", "--removed", "gone", "--overwrite"], "is one of the inputs"),
        (["raw", "-o", "kept", "--removed", "raw/2020", "--overwrite"], "is one of the inputs"),
        (["raw", "-o", "kept", "--removed", "kept/"], "the same folder"),
        (["raw", "-o", "kept", "--removed", "kept/2020"], "in the way"),
        (["raw/b.jsonl.gz", "raw/a.jsonl.gz", "-o", "raw/2020", "--removed", "gone"], "Pass --overwrite"),
        (["raw/a.jsonl.gz", "raw/2020/a.jsonl.gz", *OUT], "would get one name"),
        (["raw", "-o", "raw/a.jsonl.gz", "--removed", "gone"], "is a file"),
        (["raw", *OUT, "--text-column", "prose"], "no column is named 'prose'"),
        (["-", *OUT], "plain files"),
    ],
)
def test_a_wrong_command_says_why_and_writes_nothing(run, corpus, tmp_path, args, message):
    before = tree(corpus)
    assert message in " ".join(run("filter", *args, status=2).stderr.split())
    assert (tree(corpus), [path.name for path in tmp_path.iterdir()]) == (before, ["raw"])


def test_a_killed_run_goes_on_and_ends_as_an_unbroken_one(run, tmp_path, labelled_rows):
    (tmp_path / "raw").mkdir()
    for shard in range(6):
        rows = (json.dumps({"n": [shard, i], "text": row["text"]}) + "\n" for i, row in enumerate(labelled_rows * 3))
        (tmp_path / "raw" / f"{shard}.jsonl.gz").write_bytes(gzip.compress("".join(rows).encode()))
    command = [sys.executable, "-m", "spacy_satire.cli", "filter", "raw", *OUT, "-n", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "kept" / "1.jsonl.gz").exists():
            time.sleep(0.01)
        os.kill(process.pid, signal.SIGKILL)
    assert len(tree(tmp_path / "kept")) < 6
    assert "Skipping" in run("filter", "raw", *OUT).stderr
    for name in tree(tmp_path / "raw"):
        kept, gone = (lines_of(tmp_path / side / name) for side in ("kept", "gone"))
        assert sorted(kept + gone) == sorted(lines_of(tmp_path / "raw" / name))
        assert len(gone) == len(lines_of(tmp_path / "gone" / "0.jsonl.gz")) > 0
    assert [path.name for path in tmp_path.rglob(".*")] == [ledger.NAME]
