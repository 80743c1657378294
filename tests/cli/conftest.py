import json

import pytest
from typer.testing import CliRunner

from spacy_satire.cli.app import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, which keeps its pipelines loaded from one test to the next."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0, stdin=None):
        result = CliRunner().invoke(app, list(map(str, args)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        result.records = [json.loads(line) for line in result.stdout.splitlines() if line.startswith("{")]
        return result

    return run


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
