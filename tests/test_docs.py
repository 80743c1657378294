"""The docs' Python examples, their shell examples that are marked "tested" or show their output, and their links."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    return {
        f"{path.name}-{i}": code
        for path in PAGES
        for i, code in enumerate(re.findall(rf"```{language}\n(.*?)```", path.read_text("utf8"), re.DOTALL))
    }


@pytest.mark.parametrize("name", examples("python"))
def test_example_runs_and_its_assertions_hold(name):
    code = examples("python")[name]
    assert "assert" in code
    exec(code, {})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def words_of(output):
    """Scores differ a little between processors."""
    return [float(word) if re.fullmatch(r"[+-]?\d\.\d+", word) else word for word in output.split()]


def shell(command, folder):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "200"}
    result = subprocess.run(["bash", "-ec", command], cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("name", examples("console"))
def test_a_command_prints_what_is_shown(name):
    command, _, shown = examples("console")[name].partition("\n")
    assert words_of(shell(command.removeprefix("$ "), ROOT)) == pytest.approx(words_of(shown), abs=0.05)


@pytest.mark.parametrize("name", examples("sh tested"))
def test_commands_run_and_give_their_result(name, tmp_path, labelled_rows):
    for folder in "configs", "corpus/samples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "articles.csv").open("w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *((row["text"], row["label"]) for row in labelled_rows)])
    printed = shell(examples("sh tested")[name], tmp_path)
    assert re.search(r'"is_satire": true|"kind": "repetition"|"kind": "person"', printed)
