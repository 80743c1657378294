"""RSS and Atom. Their units are entries."""

import logging
import re
from collections.abc import Iterator
from io import BufferedReader, BytesIO
from typing import Any

from .article import InputError
from .columns import Columns
from .compression import open_file
from .decoding import peek_text
from .rows import Row, row_of_object
from .splitting import Split

MAX_FEED_BYTES = 2**26

_ROOT = re.compile(r"<(rss|feed|rdf:RDF)\b")

logger = logging.getLogger(__name__)


def is_feed(file: BufferedReader) -> bool:
    start = peek_text(file, 2048).lstrip()
    return start.startswith("<") and bool(_ROOT.search(start))


def read_feed(file: BufferedReader, columns: Columns) -> Iterator[Row]:
    for i, entry in enumerate(_entries(_read(file))):
        contents = [content.value for content in entry.get("content", ())]
        cells = {name: entry.get(name) for name in ("id", "title", "link", "author", "published")}
        cells["text"] = max(contents, key=len, default="") or entry.get("summary")
        yield row_of_object(f"entry {i + 1}", range(i, i + 1), cells, columns)


def _read(file: BufferedReader) -> bytes:
    data = file.read(MAX_FEED_BYTES + 1)
    if len(data) > MAX_FEED_BYTES:
        raise InputError(f"it is over the limit of {MAX_FEED_BYTES:,} bytes for a feed.")
    return data


def _entries(data: bytes) -> list[Any]:
    import feedparser

    # Given anything but a stream, feedparser would take it for an address or a path, and fetch it.
    feed = feedparser.parse(BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise InputError("it is neither RSS nor Atom, the only XML that can be read.")
    if feed.bozo and not isinstance(feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe):
        logger.warning("A feed is damaged, so some entries may be missing: %s", feed.bozo_exception)
    return feed.entries


def split_feed(split: Split) -> None:
    from lxml import etree

    with open_file(split.source) as file:
        data = _read(file)
    parser, count = etree.XMLParser(resolve_entities=False, strip_cdata=False), len(_entries(data))
    with split.open() as files:
        for side, output in files.items():
            tree = etree.parse(BytesIO(data), parser)
            entries = list(tree.iter("{*}item", "{*}entry"))
            if len(entries) != count:
                raise InputError("its entries cannot be told from other elements of the same name.")
            for unit, entry in enumerate(entries):
                if not split.sides.is_on(side, unit):
                    entry.getparent().remove(entry)
            output.write(etree.tostring(tree, encoding=tree.docinfo.encoding, xml_declaration=True))
