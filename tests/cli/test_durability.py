"""Nothing is lost, doubled or overwritten."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pyarrow.parquet as pq
import pytest
import spacy
from filelock import FileLock

from spacy_satire.cli import fingerprint, worker
from spacy_satire.cli.task import Task, UsageError

COMMAND = [sys.executable, "-m", "spacy_satire.cli", "score"]
IDS = [f"{i:04}" for i in range(400)]


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def wait_for_records(path, process):
    while not path.exists() or path.read_bytes().count(b"\n") < 3:
        assert process.poll() is None
        time.sleep(0.01)


def test_a_killed_run_leaves_no_workers_and_resumes(run, many, tmp_path):
    process = subprocess.Popen([*COMMAND, many, "-o", "out.jsonl", "-n", "2"], cwd=tmp_path)
    wait_for_records(tmp_path / "out.jsonl.partial", process)
    workers = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    assert not (tmp_path / "out.jsonl").exists()
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(workers, timeout=3)[1])

    assert "Resuming after" in run("score", many, "-o", "out.jsonl", "-n", 1).stderr
    records = read_lines(tmp_path / "out.jsonl")
    assert [r["id"] for r in records] == IDS
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]
    # Each text recurs, and was scored in several processes and batches.
    assert len({r["satire_score"] for r in records}) == len({r["text"] for r in read_lines(tmp_path / many)})


@pytest.fixture
def stopped(write, tmp_path):
    """A run whose disk filled up in the middle of a record."""

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2500, 2500))

    name = write({"id": id_, "text": f"Anna left at {id_}."} for id_ in IDS[:30])
    args = [*COMMAND, name, "-o", "out.parquet"]
    result = subprocess.run(args, cwd=tmp_path, preexec_fn=fill_disk, capture_output=True, text=True)
    assert (result.returncode, "Repeat the command to resume" in result.stderr) == (3, True)
    return name


def test_a_run_that_filled_the_disk_resumes(run, stopped, tmp_path):
    assert "other settings" in run("score", stopped, "-o", "out.parquet", "--prior", 0.1, status=2).stderr
    assert "Resuming after" in run("score", stopped, "-o", "out.parquet").stderr
    assert pq.read_table(tmp_path / "out.parquet")["id"].to_pylist() == IDS[:30]


def test_records_of_articles_that_have_changed_are_not_reused(run, stopped, write, tmp_path):
    write({"id": id_, "text": "Tom stayed." if id_ == "0002" else f"Anna left at {id_}."} for id_ in IDS[:5])
    assert "other articles" in run("score", stopped, "-o", "out.parquet", status=2).stderr
    run("score", stopped, "-o", "out.parquet", "--overwrite")
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == run("score", stopped).records


def test_an_article_that_kills_its_worker_costs_only_itself(check_killed_workers):
    check_killed_workers("-n", 2)


def test_a_lone_article_cannot_kill_the_command(run_apart, write, fragile_model):
    (record,) = run_apart("quotes", write([{"text": "POISON"}]), "--model", fragile_model, "-n", 1, status=1).records
    assert "killed its worker" in record["error"]


def test_workers_that_cannot_start_stop_the_run_and_blame_no_article(run_apart, write, fragile_model, plugin_env):
    name, env = write([{"text": "Anna left."}]), plugin_env | {"FRAGILE_ALWAYS": "1"}
    result = run_apart("quotes", name, "--model", fragile_model, status=3, env=env)
    assert (result.records, "workers die as they start" in result.stderr) == ([], True)


def save_classifier(folder, threshold):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config={"threshold": threshold})
    nlp.to_disk(folder)


@pytest.fixture
def stop_before_writing(run, write, monkeypatch):
    """Leaves a journal, and gives the command that left it."""

    def fail(path):
        raise OSError("No space left on device")

    def stop(*options):
        command = ["score", write([{"text": "Anna left."}]), "-o", "out.jsonl", *options]
        with monkeypatch.context() as patch:
            patch.setattr("spacy_satire.cli.run.replacing", fail)
            run(*command, status=3)
        return command

    return stop


def test_a_model_that_was_replaced_in_place_is_not_resumed(run, stop_before_writing, tmp_path):
    save_classifier(tmp_path / "model", 1.0)
    command = stop_before_writing("--model", "model")
    save_classifier(tmp_path / "model", 0.0)
    assert "another model" in run(*command, status=2).stderr
    assert "Resuming" not in run(*command, "--overwrite").stderr
    assert read_lines(tmp_path / "out.jsonl")[0]["is_satire"] is True


def test_only_the_models_files_count_and_not_their_dates(run, stop_before_writing, tmp_path):
    save_classifier(tmp_path / "model", 0.5)
    command = stop_before_writing("--model", "model")
    weights = tmp_path / "model" / "comsense_classifier" / "weights.zip"
    content = weights.read_bytes()
    weights.write_bytes(content[::-1])
    assert "another model" in run(*command, status=2).stderr
    weights.write_bytes(content)
    (tmp_path / "model" / "notes.txt").write_text("Trained in May.")
    assert "Resuming after 1 " in run(*command).stderr


@pytest.mark.parametrize("package", ["en_core_web_sm", "spacy_satire", "spacy_presup"])
def test_another_host_or_other_bundled_weights_are_not_resumed(
    run, stop_before_writing, monkeypatch, tmp_path, package
):
    command, folders_of = stop_before_writing(), fingerprint._folders_of
    copy = shutil.copytree(folders_of(package)[0], tmp_path / "copy")
    with max((file for file in copy.rglob("*") if file.is_file()), key=lambda f: f.stat().st_size).open(
        "ab"
    ) as weights:
        weights.write(b"0")
    monkeypatch.setattr(fingerprint, "_folders_of", lambda name: [copy] if name == package else folders_of(name))
    assert "another model" in run(*command, status=2).stderr


@pytest.mark.parametrize("library", ["spacy", "spacy-satire"])
def test_another_version_is_not_resumed(run, stop_before_writing, monkeypatch, library):
    command, version = stop_before_writing(), fingerprint.metadata.version
    monkeypatch.setattr(fingerprint.metadata, "version", lambda name: "99" if name == library else version(name))
    assert "other versions" in run(*command, status=2).stderr


def test_a_journal_of_release_0_2_is_not_resumed(run, write, tmp_path):
    (tmp_path / "out.jsonl.partial").write_text('{"spacy-satire journal": 1, "command": "score"}\n[1, {}]\n')
    assert "other versions" in run("score", write([{"text": "Anna left."}]), "-o", "out.jsonl", status=2).stderr
    run("score", "in.jsonl", "-o", "out.jsonl", "--overwrite")


def test_a_worker_refuses_a_model_that_changed_during_the_run(tmp_path):
    save_classifier(tmp_path, 1.0)
    task = Task("score", str(tmp_path), digests=fingerprint.digests(str(tmp_path)))
    save_classifier(tmp_path, 0.0)
    with pytest.raises(UsageError, match="not the one that the run began with"):
        worker.Worker(task)


def test_two_runs_cannot_write_one_output(run, write, tmp_path):
    with FileLock(tmp_path / ".out.csv.partial.lock"):
        assert "Another run" in run("score", write([{"text": "Anna left."}]), "-o", "out.csv", status=2).stderr
