"""The same article cut short, or in another house style: what a classifier should not be moved by."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import replace

from .sources import CorpusText

# Wider than the classifier's own rule, and written apart from it, so that the test does not flatter that rule.
_DATELINE = re.compile(r"^\W*(?:[A-Z][A-Z.]{2,}|\([A-Z]\w+\))[^\n—–]{0,45}?(?:[—–]|--| - |\))\W*")
_FOOTERS = (
    "(Reporting by Dana Wells; Editing by Paul Osei)",
    "Subscribe to our newsletter for the day's top stories.\n\nCopyright 2019. All rights reserved.",
    "The Associated Press contributed to this report.",
    "Like this story? Tell your friends, and leave a comment below!",
)


def opening(article: CorpusText, words: int) -> CorpusText:
    """The first words of the body, with no headline or dateline."""
    body = _DATELINE.sub("", article.body)
    return replace(article, title="", body=" ".join(body.split()[:words]))


def first_sentence(article: CorpusText) -> CorpusText:
    cut = opening(article, 60)
    return replace(cut, body=re.split(r"(?<=[a-z]{3}[.?!]) ", cut.body)[0])


def _swap_quotes(text: str) -> str:
    if "“" in text:
        return text.translate(str.maketrans("“”‘’", "\"\"''"))
    return re.sub(r'(^|[\s(])"', r"\1“", text).replace('"', "”").replace("'", "’")


def _wrap(text: str) -> str:
    return "\n".join(textwrap.fill(line, 72, break_on_hyphens=False) for line in text.split("\n"))


def _swap_dateline(body: str, dateline: str) -> str:
    return _DATELINE.sub("", body) if _DATELINE.match(body) else dateline + body


STYLES: dict[str, Callable[[CorpusText], CorpusText]] = {
    "quotes": lambda a: replace(a, title=_swap_quotes(a.title), body=_swap_quotes(a.body)),
    "wrapped": lambda a: replace(a, body=_wrap(a.body)),
    "unwrapped": lambda a: replace(a, title="", body=" ".join(a.text.split())),
    "dateline": lambda a: replace(a, body=_swap_dateline(a.body, "DAYTON, OH—")),
    "agency": lambda a: replace(a, body=_swap_dateline(a.body, "LONDON (Reuters) - ")),
    "footer": lambda a: replace(a, body=f"{a.body}\n\n{_FOOTERS[len(a.body) % len(_FOOTERS)]}"),
}
