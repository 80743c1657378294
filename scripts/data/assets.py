"""Fetch the missing assets of project.yml, and fail unless every one matches its checksum.

`spacy project assets` exits 0 on a bad checksum or a failed download, and cannot pin a folder to a commit.
"""

import hashlib
import shutil
import subprocess
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer
from weasel.util import load_project_config

from . import gold, nope, prose, scraped, sources

Asset = dict[str, Any]

_SNIFFED = 8000  # bytes. As git has it, a file with a NUL among these is not text.


def all_files(path: Path) -> list[Path]:
    return [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]


# A checksum covers the files that the converters read, so that a full clone passes too.
PARTS: dict[str, Callable[[Path], list[Path]]] = {
    "all": all_files,
    "allsides": sources.allsides_files,
    "buzzfeed": sources.buzzfeed_files,
    "gossipcop": scraped.gossipcop_files,
    "litbank": prose.litbank_files,
    "nope": nope.nope_files,
    "sotu": sources.sotu_files,
    "gum": gold.gum_files,
    "polnear": gold.polnear_files,
}


def main(project: Path = Path(), stamp: Path = Path("assets/checksums.txt")) -> None:
    """STAMP lists what was checked. Later steps depend on it, and so rerun when a pin changes."""
    lines = []
    for asset in load_project_config(project)["assets"]:
        dest = project / asset["dest"]
        if dest.exists():
            check(asset, dest, "Delete it to fetch it again.")
        else:
            print(f"Fetching {asset['dest']}", flush=True)
            fetch(asset, dest)
        print(f"ok {asset['dest']}", flush=True)
        lines.append(f"{asset['checksum']}  {asset['dest']}\n")
    (project / stamp).write_text("".join(lines))


def files_of(asset: Asset, path: Path) -> list[Path]:
    return PARTS[asset.get("part", "all")](path)


def checksum(files: list[Path]) -> str:
    """The MD5 of the files' bytes, end to end, with the order and the line ends of Unix.

    That is Weasel's checksum too, unless a file was published with CRLF. Such an asset pins ours as `lf_checksum`.
    """
    digest = hashlib.md5(usedforsecurity=False)
    for file in sorted(files, key=lambda file: file.as_posix()):  # paths themselves ignore letter case on Windows
        data = file.read_bytes()
        digest.update(data if b"\0" in data[:_SNIFFED] else data.replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def check(asset: Asset, path: Path, advice: str) -> None:
    found, pinned = checksum(files_of(asset, path)), asset.get("lf_checksum", asset["checksum"])
    if found != pinned:
        raise SystemExit(f"{asset['dest']} has the checksum {found}, and project.yml pins {pinned}. {advice}")


def fetch(asset: Asset, dest: Path) -> None:
    """Nothing reaches `dest` until it is whole and checked."""
    dest.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=dest.parent) as scratch:
        try:
            path = _download(asset["url"], Path(scratch)) if "url" in asset else _check_out(asset, Path(scratch))
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(
                f"Could not fetch {asset['dest']}: {error}. Run again, or put it there yourself."
            ) from None
        check(asset, path, "The download was discarded.")
        for unused in set(all_files(path)) - set(files_of(asset, path)):
            unused.unlink()
        path.rename(dest)


def _download(url: str, scratch: Path) -> Path:
    path = scratch / "download"
    with urllib.request.urlopen(url, timeout=60) as response, path.open("wb") as file:
        shutil.copyfileobj(response, file)
    return path


def _check_out(asset: Asset, scratch: Path) -> Path:
    for command in (
        ["init", "--quiet"],
        ["remote", "add", "origin", asset["repo"]],
        ["sparse-checkout", "set", asset["path"]],
        ["fetch", "--depth=1", "--filter=blob:none", "origin", asset["commit"]],
        ["-c", "core.autocrlf=false", "-c", "core.eol=lf", "checkout", "--quiet", "FETCH_HEAD"],
    ):
        subprocess.run(["git", *command], cwd=scratch, check=True)
    return scratch / asset["path"]


if __name__ == "__main__":
    typer.run(main)
