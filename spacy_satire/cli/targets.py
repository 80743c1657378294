"""Where a run may write, settled before it starts."""

from pathlib import Path

from spacy_satire.files.compression import STDIN
from spacy_satire.files.folders import file_id, walk
from spacy_satire.files.outputs import is_our_output
from spacy_satire.files.writers import scratch_path

from .fingerprint import parts_of
from .journal import journal_path, lock_path
from .task import HOST, UsageError

STDOUT, STDERR = Path("/dev/stdout"), Path("/dev/stderr")


def as_output_and_report(output: Path | None, report: Path | None) -> tuple[Path | None, Path | None]:
    """An --output that is named as a page is the report."""
    is_page = output and output.suffix.lower() in (".html", ".htm")
    return (None, output) if is_page and not report else (output, report)


def check_targets(paths: list[Path | None], inputs: list[Path], model: str, overwrite: bool) -> list[Path]:
    """Gives the whole paths of those that were named."""
    targets = [path.resolve() for path in paths if path]
    if len(set(targets)) < len(targets):
        raise UsageError("--output and --report name the same file.")
    for target in targets:
        _check_target(target, inputs, model, overwrite)
    return targets


def _check_target(target: Path, inputs: list[Path], model: str, overwrite: bool) -> None:
    if not target.parent.is_dir():
        raise UsageError(f"The folder {target.parent} does not exist.")
    if target.exists() and not target.is_file():
        raise UsageError(f"{target} is not a plain file. For a pipe, leave out --output.")
    if any(_holds(part, target) for name in (model, HOST) for part in parts_of(name)):
        raise UsageError(f"{target} is among the pipeline's files. Write to another file.")
    for path in target, journal_path(target), lock_path(target), scratch_path(target):
        if _is_named(path, inputs):
            raise UsageError(f"{path} is one of the inputs. Write to another file.")
    if _is_users_file_in_folder(target, inputs):
        raise UsageError(
            f"{target} is one of the inputs: it is in an input folder, and spacy-satire did not write it. "
            "Write to another file."
        )
    if target.exists() and not overwrite:
        raise UsageError(f"{target} exists. Pass --overwrite to replace it.")


def check_stdout(inputs: list[Path]) -> None:
    """Under `>> feed.jsonl`, a run would spoil its input, and read its own records for ever."""
    if _is_named(STDOUT, inputs) or _is_users_file_in_folder(STDOUT, inputs):
        raise UsageError("The output is redirected to one of the inputs. Write to another file.")


def _is_named(target: Path, inputs: list[Path]) -> bool:
    named = (Path("/dev/stdin") if path == STDIN else path for path in inputs)
    return target.is_file() and file_id(target) in map(file_id, named)


def _is_users_file_in_folder(target: Path, inputs: list[Path]) -> bool:
    """Whether or not we can read it: what is in an input folder is the user's, unless it is plainly ours or empty."""
    if not target.is_file() or not target.stat().st_size:
        return False
    return any(path.is_dir() and _holds(path, target) for path in inputs) and not is_our_output(target)


def _holds(path: Path, target: Path) -> bool:
    """Whether `target` is at or under `path`, or is linked to from there."""
    if not path.exists():
        return False
    is_under = file_id(path) in map(file_id, target.resolve().parents)
    return is_under or (target.exists() and file_id(target) in map(file_id, walk(path)))
