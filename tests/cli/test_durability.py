"""Nothing is lost, doubled or overwritten."""

import json
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pyarrow.parquet as pq
import pytest
from filelock import FileLock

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
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    name = write({"id": own, "text": f"Anna left at {own}."} for own in IDS[:30])
    args = [*COMMAND, name, "-o", "out.parquet"]
    result = subprocess.run(args, cwd=tmp_path, preexec_fn=fill_disk, capture_output=True, text=True)
    assert (result.returncode, "Repeat the command to resume" in result.stderr) == (3, True)
    return name


def test_a_run_that_filled_the_disk_resumes(run, stopped, tmp_path):
    assert "other settings" in run("score", stopped, "-o", "out.parquet", "--prior", 0.1, status=2).stderr
    assert "Resuming after" in run("score", stopped, "-o", "out.parquet").stderr
    assert pq.read_table(tmp_path / "out.parquet")["id"].to_pylist() == IDS[:30]


def test_records_of_articles_that_have_changed_are_not_reused(run, stopped, write, tmp_path):
    write({"id": own, "text": "Tom stayed." if own == "0002" else f"Anna left at {own}."} for own in IDS[:5])
    assert "other articles" in run("score", stopped, "-o", "out.parquet", status=2).stderr
    run("score", stopped, "-o", "out.parquet", "--overwrite")
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == run("score", stopped).records


def test_an_output_is_replaced_only_when_asked_and_stays_private(run, write, tmp_path):
    name, output = write([{"text": "Anna left."}]), tmp_path / "out.jsonl"
    output.write_text("mine")
    output.chmod(0o600)
    assert "--overwrite" in run("score", name, "-o", output, status=2).stderr
    assert output.read_text() == "mine"
    run("score", name, "-o", output, "--overwrite")
    assert (len(read_lines(output)), output.stat().st_mode & 0o777) == (1, 0o600)


@pytest.mark.parametrize(
    "args", [("in.jsonl", "-o", "in.jsonl"), ("in.jsonl", "-o", "link.jsonl"), (".", "-o", "in.jsonl")]
)
def test_an_input_is_never_overwritten(run, write, tmp_path, args):
    (tmp_path / "link.jsonl").symlink_to(write([{"text": "Anna left."}]))
    assert "one of the inputs" in run("score", *args, "--overwrite", status=2).stderr
    assert read_lines(tmp_path / "in.jsonl") == [{"text": "Anna left."}]


def test_outputs_in_the_input_folder_are_not_read_back(run, write, tmp_path):
    write([{"text": "Anna left."}])
    for _ in range(2):
        run("score", ".", "-o", "out.jsonl", "--report", "out.html", "--overwrite")
    assert len(read_lines(tmp_path / "out.jsonl")) == 1


def test_two_runs_cannot_write_one_output(run, write, tmp_path):
    with FileLock(tmp_path / ".out.csv.partial.lock"):
        assert "Another run" in run("score", write([{"text": "Anna left."}]), "-o", "out.csv", status=2).stderr


def wait_for_busy_actor(process):
    """Ray names a worker's process after the method that it is running."""
    while True:
        assert process.poll() is None
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "(_Actor)).submit" in " ".join(child.cmdline()):
                    return child
        time.sleep(0.02)


def test_ray_gives_the_local_results_though_a_worker_is_killed(run, many, tmp_path):
    pytest.importorskip("ray")
    (tmp_path / "bad.csv").write_text("id,text\n007,\n")
    process = subprocess.Popen(
        [*COMMAND, many, many, "bad.csv", "-o", "out.parquet", "--ray", "local", "-n", "2"], cwd=tmp_path
    )
    actor = wait_for_busy_actor(process)
    actor.suspend()  # so that it dies with its batch unfinished
    family = {p.pid for p in psutil.Process(process.pid).children(recursive=True)}
    listening = {c.laddr.ip for c in psutil.net_connections() if c.status == "LISTEN" and c.pid in family}
    actor.kill()
    assert process.wait(timeout=300) == 1
    assert set() < listening <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    scored, failed = run("score", many, "-n", 1).records, run("score", "bad.csv", status=1).records
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == scored * 2 + failed
