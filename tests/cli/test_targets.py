"""An input is never overwritten, and an output never read back."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

IDS = ["folder/a.txt", "folder/feed.csv#1", "2", "3"]  # the first row of feed.csv has a comma too many


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("folder"), tmp_path / "folder")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_output_is_replaced_only_when_asked_and_stays_private(run, write, tmp_path):
    name, output = write([{"text": "Anna left."}]), tmp_path / "out.jsonl"
    output.write_text("mine")
    output.chmod(0o600)
    assert "--overwrite" in run("score", name, "-o", output, status=2).stderr
    assert output.read_text() == "mine"
    run("score", name, "-o", output, "--overwrite")
    assert (output.read_text().count("satire_score"), output.stat().st_mode & 0o777) == (1, 0o600)


@pytest.mark.parametrize(
    "args",
    [
        "folder -o folder/feed.csv",
        "folder -o folder/../folder/feed.csv",
        "folder -o folder/README.md --to csv",
        "folder -o folder/broken.parquet",
        "folder -o folder/.hidden/notes.csv",
        "folder -o folder/scan.pdf --to csv",
        "folder --report folder/page.html",
        "folder -o folder/page.html",
        "folder -o soft.csv",
        "folder -o hard.csv",
        "folder -o elsewhere/linked.csv",
        "alias -o folder/feed.csv",
        "folder -o alias/feed.csv",
        "folder/feed.csv -o folder/feed.csv",
        "folder/feed.csv -o soft.csv",
        "folder/feed.csv -o hard.csv",
        "new.csv.partial --from txt -o new.csv",
        ".new.csv.writing --from txt -o new.csv",
        ".new.csv.partial.lock --from txt -o new.csv",
    ],
)
def test_an_input_is_never_overwritten(run, folder, tmp_path, args):
    names = "folder/broken.parquet folder/.hidden/notes.csv folder/scan.pdf folder/page.html elsewhere/linked.csv"
    for name in [*names.split(), "new.csv.partial", ".new.csv.writing", ".new.csv.partial.lock"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Mine.")
    (tmp_path / "soft.csv").symlink_to(folder / "feed.csv")
    (tmp_path / "hard.csv").hardlink_to(folder / "feed.csv")
    (tmp_path / "alias").symlink_to(folder)
    (folder / "more").symlink_to(tmp_path / "elsewhere")
    before = contents(tmp_path)
    assert "one of the inputs" in run("score", *args.split(), "--overwrite", status=2).stderr
    assert contents(tmp_path) == before


def test_a_users_file_with_the_journals_name_is_kept(run, folder):
    (folder / "out.csv.partial").write_text("Half a download.")
    assert "in the way" in run("score", "folder", "-o", "folder/out.csv", "--overwrite", status=2).stderr
    assert (folder / "out.csv.partial").read_text() == "Half a download."


def test_a_models_files_are_neither_overwritten_nor_read(run, folder):
    nlp = spacy.blank("en")
    nlp.add_pipe("nrg_builder")
    nlp.to_disk(folder / "model")
    before = contents(folder)
    for target in "meta.json", "vocab/strings.json", "nrg_builder/new.csv":
        args = ["folder/a.txt", "--model", "folder/model", "-o", f"folder/model/{target}", "--to", "csv", "--overwrite"]
        assert "pipeline's files" in run("quotes", *args, status=2).stderr
    assert contents(folder) == before
    assert [r["id"] for r in run("quotes", "folder", "--model", "folder/model", status=1).records] == IDS


def test_our_output_in_the_folder_may_be_replaced(run, folder):
    run("quotes", "folder", "-o", "folder/q.csv", status=1)
    first = (folder / "q.csv").read_bytes()
    assert "--overwrite" in run("quotes", "folder", "-o", "folder/q.csv", status=2).stderr
    run("quotes", "folder", "-o", "folder/q.csv", "--overwrite", status=1)
    assert (folder / "q.csv").read_bytes() == first


@pytest.mark.parametrize("command", ["score", "explain", "quotes", "triggers"])
def test_no_output_is_read_back_under_any_name(run, write, folder, command):
    name = write([{"text": '"I lost again," Anna Kemp said.'}])
    for kind in "jsonl", "csv", "tsv", "parquet":
        run(command, name, "--keep", "text", "-o", f"folder/out.{kind}")
        shutil.copy(folder / f"out.{kind}", folder / f"{kind}.txt")
    (folder / "OUT.CSV.GZ").write_bytes(gzip.compress((folder / "out.csv").read_bytes()))
    (folder / "shown.txt").write_text(run(command, name, "--to", "text").stdout)
    result = run("score", "folder", status=1)
    assert [r["id"] for r in result.records] == IDS
    assert "1 about the folder (README.md); 10 written by spacy-satire (OUT.CSV.GZ, " in result.stderr


def test_a_report_is_not_read_back_and_may_be_replaced(run, folder):
    for _ in range(2):
        run("score", "folder", "--report", "folder/report.html", "--overwrite", status=1)
    assert [r["id"] for r in run("score", "folder", status=1).records] == IDS


def test_an_output_that_is_named_is_read_with_a_notice(run, folder):
    run("quotes", "folder/a.txt", "-o", "q.csv")
    result = run("score", "q.csv")
    assert (len(result.records), "because you named it" in result.stderr) == (1, True)


def test_the_file_that_the_shell_redirects_to_is_no_input(folder, tmp_path):
    def redirect(name, mode):
        with (folder / name).open(mode) as file:
            command = [sys.executable, "-m", "spacy_satire.cli", "quotes", "folder"]
            return subprocess.run(command, cwd=tmp_path, stdout=file, timeout=300).returncode

    before = contents(folder)
    assert (redirect("feed.csv", "a"), contents(folder)) == (2, before)
    assert redirect("out.txt", "w") == 1
    assert len((folder / "out.txt").read_text().splitlines()) == len(IDS)
