"""Fetching, from a folder and a git repository that the test makes."""

import hashlib
import subprocess
from pathlib import PureWindowsPath

import pytest
import srsly

from scripts.data import assets


def md5(data):
    return hashlib.md5(data).hexdigest()


@pytest.fixture
def project(tmp_path):
    repo = tmp_path / "repo"
    (repo / "data").mkdir(parents=True)

    def git(*args):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *args]
        return subprocess.check_output(command, cwd=repo, text=True).strip()

    git("init", "--quiet")
    commits = []
    for content in b"pinned", b"later":
        (repo / "data" / "A.json").write_bytes(content)
        (repo / "data" / "unused.json").write_bytes(b"not ours")
        git("add", ".")
        git("commit", "--quiet", "--message", "Change the data")
        commits.append(git("rev-parse", "HEAD"))
    (tmp_path / "file.csv").write_bytes(b"a,b")
    folder = {"repo": repo.as_uri(), "commit": commits[0], "path": "data", "part": "allsides"}
    listed = [
        {"dest": "assets/file.csv", "url": (tmp_path / "file.csv").as_uri(), "checksum": md5(b"a,b")},
        {"dest": "assets/folder", **folder, "checksum": md5(b"pinned")},
    ]
    srsly.write_yaml(tmp_path / "project.yml", {"assets": listed})
    return tmp_path


def test_it_fetches_the_pinned_part_once(project):
    assets.main(project)
    assert {p.name: p.read_bytes() for p in (project / "assets" / "folder").iterdir()} == {"A.json": b"pinned"}
    (project / "file.csv").unlink()
    (project / "repo").rename(project / "moved")
    (project / "assets" / "folder" / "unused.json").write_bytes(b"as in a full clone")
    assets.main(project)
    assert (project / "assets" / "file.csv").read_bytes() == b"a,b"


def test_a_bad_download_fails_and_is_not_kept(project):
    (project / "file.csv").write_bytes(b"changed")
    with pytest.raises(SystemExit, match="has the checksum"):
        assets.main(project)
    assert list((project / "assets").iterdir()) == []


def test_a_bad_file_in_place_fails_and_is_kept(project):
    assets.main(project)
    (project / "assets" / "file.csv").write_bytes(b"edited")
    with pytest.raises(SystemExit, match="Delete it"):
        assets.main(project)
    assert (project / "assets" / "file.csv").read_bytes() == b"edited"


def test_a_checksum_is_the_same_on_windows():
    class File(PureWindowsPath):
        def read_bytes(self):
            return self.name.encode()

    assert assets.checksum([File("a"), File("B")]) == md5(b"Ba")


def test_a_checksum_depends_on_neither_order_nor_line_ends(tmp_path):
    files = {tmp_path / "a.zip": b"\0\r\n", tmp_path / "B.txt": b"one\r\ntwo\r\n"}
    for path, content in files.items():
        path.write_bytes(content)
    assert assets.checksum(list(files)) == md5(b"one\ntwo\n\0\r\n")


def test_a_file_that_was_published_with_crlf_keeps_weasels_pin(tmp_path):
    asset = {"dest": "file.csv", "checksum": md5(b"a\r\n"), "lf_checksum": md5(b"a\n")}
    for content in b"a\r\n", b"a\n":
        (tmp_path / "file.csv").write_bytes(content)
        assets.check(asset, tmp_path / "file.csv", "")


def test_an_unreachable_asset_fails(project):
    (project / "file.csv").unlink()
    with pytest.raises(SystemExit, match="Could not fetch"):
        assets.main(project)
