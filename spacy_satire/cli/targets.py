"""Where a run may write, settled before it starts."""

from pathlib import Path

from spacy_satire.files.reader import STDIN, Reader

from .task import UsageError


def check_target(target: Path, inputs: list[Path], reader: Reader, overwrite: bool) -> None:
    if not target.parent.is_dir():
        raise UsageError(f"The folder {target.parent} does not exist.")
    if not target.exists():
        return
    if not target.is_file():
        raise UsageError(f"{target} is not a plain file. For a pipe, leave out --output.")
    if _is_input(target, inputs, reader):
        raise UsageError(f"{target} is one of the inputs. Write to another file.")
    if not overwrite:
        raise UsageError(f"{target} exists. Pass --overwrite to replace it.")


def _is_input(target: Path, inputs: list[Path], reader: Reader) -> bool:
    """A file in an input folder is an input if it holds articles, and else is taken for an earlier run's output."""
    for path in inputs:
        if path == STDIN:
            path = Path("/dev/stdin")
        if path.is_dir() and target.is_relative_to(path.resolve()):
            first = next(reader.read(target), None)
            if first and not first.problem and b'content="spacy-satire"' not in (first.page or b"")[:500]:
                return True
        elif path.exists() and path.samefile(target):
            return True
    return False
