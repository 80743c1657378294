"""Reads and writes gzip, bzip2, xz and Zstandard. A file's first bytes say which it is, since stdin has no name."""

import bz2
import gzip
import lzma
import re
import sys
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager, nullcontext
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, NamedTuple

STDIN = Path("-")
SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zstd")

_UNZIPPED_AT_ONCE = 2**13  # bytes. A truncated archive loses its last piece, and Python's own are far larger.


class Compression(NamedTuple):
    start: bytes  # a pattern
    open: Callable[..., Any]  # of a file and a mode


_COMPRESSIONS = [
    Compression(rb"\x1f\x8b", lambda file, mode: gzip.GzipFile("", mode, compresslevel=6, fileobj=file, mtime=0)),
    Compression(rb"BZh\d(1AY&SY|\x17rE8P)", bz2.open),
    Compression(rb"\xfd7zXZ\x00", lzma.open),
    Compression(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", zstd.open),
]
_NONE = Compression(b"", lambda file, mode: nullcontext(file))


@contextmanager
def open_file(path: Path) -> Iterator[BufferedReader]:
    # A second buffer on top of stdin's own would wait until it was full.
    stdin: Any = sys.stdin and getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    with BufferedReader(stdin) if path == STDIN else path.open("rb") as file:
        kind = _recognise(file)
        yield file if kind is _NONE else BufferedReader(kind.open(file, "rb"), _UNZIPPED_AT_ONCE)


def compression_of(path: Path) -> Compression:
    with path.open("rb") as file:
        return _recognise(file)


@contextmanager
def compressing(file: IO[bytes], kind: Compression) -> Iterator[IO[bytes]]:
    """What is written becomes one whole compressed stream. `file` stays open, and may be given more."""
    with kind.open(file, "wb") as stream:
        stream.write(b"")  # or an empty Zstandard file would have no frame, which its readers take for damage
        yield stream


def _recognise(file: BufferedReader) -> Compression:
    return next((kind for kind in _COMPRESSIONS if re.match(kind.start, file.peek(10))), _NONE)
