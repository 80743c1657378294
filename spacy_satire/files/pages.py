"""A saved web page -> its article."""

from dataclasses import replace

from .article import Article

MAX_PAGE_BYTES = 20_000_000


def with_text(article: Article) -> Article:
    """Extraction is slow enough to belong in the workers, so the reader leaves it until this is called."""
    if article.page is None:
        return article
    import trafilatura

    found = trafilatura.bare_extraction(article.page, include_comments=False, include_tables=False)
    if found is None or isinstance(found, dict) or not found.text:
        return replace(article, page=None, problem="no article was found in the page.")
    title = trafilatura.extract_metadata(article.page, extensive=False).title or ""
    return replace(article, page=None, title=title, body="\n\n".join(found.text.splitlines()))
