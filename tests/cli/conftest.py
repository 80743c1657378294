import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_satire.cli import processes
from spacy_satire.cli.app import app
from spacy_satire.cli.worker import Worker

PLUGIN = Path(__file__).with_name("plugin")


class WorkersInThisProcess:
    count = 1
    worker_for = staticmethod(cache(Worker))

    def work(self, task, batch):
        return self.worker_for(task)(batch)

    def stop(self):
        pass


def parse_lines(text):
    return [json.loads(line) for line in text.splitlines() if line.startswith("{")]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command and its worker in this process, which keeps its pipelines loaded from one test to the next."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(processes, "LocalWorkers", lambda count: WorkersInThisProcess())

    def run(*args, status=0, stdin=None):
        result = CliRunner().invoke(app, list(map(str, args)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        result.records = parse_lines(result.stdout)
        return result

    return run


@pytest.fixture(scope="session")
def plugin_env():
    """An environment in which spaCy finds the components of plugin/."""
    return os.environ | {"PYTHONPATH": str(PLUGIN)}


@pytest.fixture
def run_apart(tmp_path, plugin_env):
    """Runs a command as a user does, in processes of its own."""

    def run_apart(*args, status=0, env=None):
        command = [sys.executable, "-m", "spacy_satire.cli", *map(str, args)]
        result = subprocess.run(
            command, cwd=tmp_path, env=env or plugin_env, capture_output=True, text=True, timeout=300
        )
        assert result.returncode == status, result.stderr
        result.records = parse_lines(result.stdout)
        return result

    return run_apart


@pytest.fixture(scope="session")
def fragile_model(tmp_path_factory):
    """A host with the component of plugin/fragile.py."""
    spacy.util.import_file("fragile", PLUGIN / "fragile.py")
    nlp, folder = spacy.load("en_core_web_sm"), tmp_path_factory.mktemp("fragile")
    nlp.add_pipe("fragile")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def check_killed_workers(run, run_apart, write, tmp_path, fragile_model, labelled_rows):
    """An article that always kills its worker costs only itself, and one that kills it once costs nothing."""

    def check(*options, env=None):
        texts = [row["text"] for row in labelled_rows * 6]
        texts[3], texts[-3] = "This is POISON.", f"This is UNLUCKY {tmp_path / 'killed'}"
        name = write({"id": i, "text": text, "n": -i} for i, text in enumerate(texts))
        result = run_apart("score", name, "--keep", "n", "--model", fragile_model, *options, status=1, env=env)
        expected = run("score", name, "--keep", "n").records
        assert (tmp_path / "killed").exists()
        assert len(result.stdout.splitlines()) == len(texts)
        lost, _ = result.records.pop(3), expected.pop(3)
        assert (lost["id"], lost["n"], lost["satire_score"]) == (3, -3, None)
        assert lost["error"].startswith("in.jsonl, line 4: it killed its worker")
        assert result.records == expected

    return check


@pytest.fixture
def write(tmp_path):
    def write(rows, name="in.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return name

    return write


@pytest.fixture
def many(write, labelled_rows):
    """Enough for several batches."""
    return write({"id": f"{i:04}", "text": labelled_rows[i % len(labelled_rows)]["text"]} for i in range(400))
