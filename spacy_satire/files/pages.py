"""A saved web page, or a cell that holds markup -> its article."""

import re
import warnings
from dataclasses import replace

from .article import Article, encodable
from .markup import has_markup, repair, show_as_read, text_of_fragment

MAX_PAGE_BYTES = 20_000_000
PAGE_TOO_LARGE = f"it is over the limit of {MAX_PAGE_BYTES:,} bytes for a web page."

_MIN_WORDS = 50  # of a page that marks no <article>. With fewer, it is an error page, a login or a cookie notice.
_WHOLE_PAGE = re.compile(r"\s*<(!doctype html|html)\b", re.IGNORECASE)


def with_text(article: Article) -> Article:
    """Extraction is slow enough to belong in the workers, so the reader leaves it until this is called."""
    if article.page is not None:
        return _from_page(article, article.page)
    if not article.has_cells or article.problem:
        return article
    if _WHOLE_PAGE.match(article.body):
        return _from_page(article, encodable(article.body))
    title, body = map(_as_seen, (article.title, article.body))
    is_same = (title, body) == (article.title, article.body)
    return article if is_same else replace(article, title=title, body=body, is_extracted=True)


def _as_seen(cell: str) -> str:
    return repair(text_of_fragment(encodable(cell)) if has_markup(cell) else cell)


def _from_page(article: Article, page: bytes | str) -> Article:
    # Libraries warn of the page's dates and of their own extras, and one of them resets any filter.
    with warnings.catch_warnings(record=True):
        title, text = _extract(page)
    if not text:
        return replace(article, page=None, problem="no article was found in the page.")
    body = "\n\n".join(filter(None, map(str.strip, text.splitlines())))
    return replace(article, page=None, title=repair(article.title or title), body=repair(body), is_extracted=True)


def _extract(page: bytes | str) -> tuple[str, str]:
    """Its title and its article's text. Either may be empty."""
    import trafilatura

    tree = trafilatura.load_html(page)
    if tree is None:
        return "", ""
    title = trafilatura.extract_metadata(tree, extensive=False).title or ""
    fewest_words = _MIN_WORDS if tree.find(".//article") is None else 1
    show_as_read(tree)
    found = trafilatura.bare_extraction(tree, include_comments=False, include_tables=False)
    text = "" if found is None or isinstance(found, dict) else found.text or ""
    return title, text if len(text.split()) >= fewest_words else ""
