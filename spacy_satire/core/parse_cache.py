"""Hands one component's view of a parse on to the next, for as long as the Doc lives and its parse is unchanged."""

import threading
from collections import deque
from weakref import WeakKeyDictionary, ref

from spacy.tokens import Doc

from .parse import Parse

# More than a batch of articles, since spaCy takes a whole batch through one component before the next. Without a
# limit, a list of Docs would hold all their views.
MAX_TOKENS = 400_000


class ParseCache:
    def __init__(self) -> None:
        self._views: WeakKeyDictionary[Doc, tuple[int, Parse]] = WeakKeyDictionary()
        self._oldest_first: deque[tuple[ref[Doc], int]] = deque()
        self._tokens = 0
        self._lock = threading.Lock()

    def get(self, doc: Doc, checksum: int) -> Parse | None:
        """`checksum` is of the Doc's annotations as they are now."""
        stored_checksum, parse = self._views.get(doc, (None, None))
        return parse if stored_checksum == checksum else None

    def put(self, doc: Doc, checksum: int, parse: Parse) -> None:
        size = len(parse) + 1  # an empty Doc takes room too
        with self._lock:
            while self._oldest_first and self._tokens + size > MAX_TOKENS:
                oldest, oldest_size = self._oldest_first.popleft()
                self._tokens -= oldest_size
                if (oldest_doc := oldest()) is not None:
                    self._views.pop(oldest_doc, None)
            self._views[doc] = checksum, parse
            self._oldest_first.append((ref(doc), size))
            self._tokens += size
