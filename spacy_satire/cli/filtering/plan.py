"""Which files are filtered and where each goes, settled before anything is written."""

from collections.abc import Collection, Iterator
from pathlib import Path

from spacy_satire.cli.fingerprint import files_of
from spacy_satire.cli.task import UsageError
from spacy_satire.files.compression import STDIN
from spacy_satire.files.folders import OUR_OUTPUT, file_id, list_files

from .shards import Shard, stamp_of

Folders = tuple[Path, Path]  # for the kept records and for the removed


def plan_shards(
    inputs: list[Path], folders: Folders, claimed: Collection[str], model: str, any_format: bool
) -> list[Shard]:
    """`claimed` names the shards whose outputs are ours. They are no input, even where they lie in an input folder."""
    if folders[0].resolve() == folders[1].resolve():
        raise UsageError("--output and --removed name the same folder.")
    for folder in folders:
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"{folder} is a file. --output and --removed each name a folder.")
    of_the_model = dict.fromkeys(files_of(model), "of the pipeline")
    skip = dict.fromkeys((folder / name for folder in folders for name in claimed), OUR_OUTPUT) | of_the_model
    shards: dict[str, Shard] = {}
    for name, source in _named_files(inputs, any_format, skip):
        targets = folders[0].resolve() / name, folders[1].resolve() / name
        shard = shards.setdefault(name.casefold(), Shard(name, source.absolute(), targets, stamp_of(source)))
        if file_id(shard.source) != file_id(source):
            raise UsageError(f"{shard.source} and {source} would get one name. Give a folder that holds them both.")
    _check_nothing_is_lost(list(shards.values()), list(of_the_model))
    return list(shards.values())


def check_free(shards: list[Shard], claimed: Collection[str]) -> None:
    ours = set(claimed)
    for target in (target for shard in shards if shard.name not in ours for target in shard.targets):
        if target.exists():
            raise UsageError(f"{target} exists. Pass --overwrite to replace it.")


def _named_files(inputs: list[Path], any_format: bool, skip: dict[Path, str]) -> Iterator[tuple[str, Path]]:
    """A file in a folder keeps its path under that folder."""
    for path in inputs:
        for file in list_files([path], any_format=any_format, skip=skip if path.is_dir() else None):
            if file == STDIN or not file.is_file():
                raise UsageError(f"filter reads each file twice, so it needs plain files, and {file} is not one.")
            yield (file.relative_to(path).as_posix() if path.is_dir() else file.name), file


def _check_nothing_is_lost(shards: list[Shard], of_the_model: list[Path]) -> None:
    read = {file_id(path) for path in (*(shard.source for shard in shards), *of_the_model)}
    written: set[Path] = set()
    for target in (target for shard in shards for target in shard.targets):
        if file_id(target) in read:
            raise UsageError(f"{target} is one of the inputs. Write to another folder.")
        if target in written or (target.exists() and not target.is_file()):
            raise UsageError(f"{target} is in the way of an output. Write to another folder.")
        written.add(target)
