"""The docs' Python examples, and their shell examples that are marked "tested"."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def examples(language):
    return {
        f"{path.name}-{i}": code
        for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
        for i, code in enumerate(re.findall(rf"```{language}\n(.*?)```", path.read_text("utf8"), re.DOTALL))
    }


@pytest.mark.parametrize("name", examples("python"))
def test_example_runs_and_its_assertions_hold(name):
    code = examples("python")[name]
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("name", examples("sh tested"))
def test_commands_run_and_give_their_result(name, tmp_path, labelled_rows):
    for folder in "configs", "corpus/samples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "articles.csv").open("w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *((row["text"], row["label"]) for row in labelled_rows)])
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(["bash", "-ec", examples("sh tested")[name]], cwd=tmp_path, env=env, capture_output=True)
    assert result.returncode == 0, (result.stdout + result.stderr).decode()
    assert re.search(rb'"is_satire": true|"kind": "repetition"|"kind": "person"', result.stdout)
