"""WARC, and the WET files of text that Common Crawl makes from it. Their units are records."""

from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, pairwise
from typing import IO, Any

from .columns import Columns
from .compression import Compression, compressing, compression_of, open_file
from .pages import MAX_PAGE_BYTES, PAGE_TOO_LARGE
from .rows import Row, row_of_object
from .splitting import KEPT, SIDES, Split

_PAGES = ("text/html", "application/xhtml+xml")
_TEXT = "text/plain"
_NOT_FETCHED = ("metadata:", "urn:")  # the addresses under which crawlers file their own logs and notes


def read_crawl(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    """Only pages and texts that were fetched well are articles: not requests, images, redirects or error pages."""
    for i, record in enumerate(_records(file)):
        kind = _content_type(record)
        if kind not in (*_PAGES, _TEXT):
            continue
        data = record.content_stream().read(MAX_PAGE_BYTES + 1)
        headers = record.rec_headers
        cells = dict(headers.headers) | {"id": headers["WARC-Record-ID"], "url": headers["WARC-Target-URI"]}
        cells["text"] = data.decode("utf8", "replace") if kind == _TEXT else ""
        row = row_of_object(f"record {i + 1}", range(i, i + 1), cells, columns)
        if len(data) > MAX_PAGE_BYTES:
            yield row._replace(problem=PAGE_TOO_LARGE)
        elif _is_cut_short(record):
            yield row._replace(problem="the file ends inside it.")
        else:
            yield row if kind == _TEXT else row._replace(page=data)


def _records(file: BufferedReader) -> Any:
    from warcio.archiveiterator import ArchiveIterator

    return ArchiveIterator(file)


def _content_type(record: Any) -> str | None:
    if record.rec_headers.get_header("WARC-Target-URI", "").startswith(_NOT_FETCHED):
        return None
    if record.rec_type in ("conversion", "resource"):
        declared = record.content_type
    elif record.rec_type == "response" and record.http_headers and record.http_headers.get_statuscode() == "200":
        declared = record.http_headers["Content-Type"]
    else:
        return None
    return (declared or _PAGES[0]).partition(";")[0].strip().lower()


def _is_cut_short(record: Any) -> bool:
    record.raw_stream.read()
    return bool(getattr(record.raw_stream, "limit", 0))


def split_crawl(split: Split) -> None:
    """Each record is copied byte for byte, and compressed by itself, as WARC's readers expect."""
    kind = compression_of(split.source)
    with open_file(split.source) as listed, open_file(split.source) as file:
        records = _records(listed)
        starts = ((records.get_record_offset(), record.rec_type) for record in records)
        for unit, ((start, record_type), (end, _)) in enumerate(pairwise(chain(starts, [(None, None)]))):
            sides = split.sides.of(unit)
            if sides == SIDES and record_type != "warcinfo":
                sides = (KEPT,)
            data = file.read(-1 if end is None else end - start)
            for side in sides:
                _write(data, split.files[side], kind)
    for output in split.files.values():
        if not output.tell():
            _write(b"", output, kind)


def _write(data: bytes, file: IO[bytes], kind: Compression) -> None:
    with compressing(file, kind) as stream:
        stream.write(data)
