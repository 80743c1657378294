"""Fills the templates. Every value is escaped unless a template of ours made it."""

import gzip
from base64 import b64encode
from hashlib import sha256
from html import escape
from math import floor, log10
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .tables import count_of

_FOLDER = Path(__file__).with_name("templates")
_STYLES = "page.css", "article.css", "batch.css", "print.css"
_SCRIPTS = "packed.js", "article.js", "lists.js", "routes.js"
_MOST_DECIMALS = 8


class Page(str):
    def _repr_html_(self) -> str:
        """An iframe keeps the page's styles out of the notebook, and its script away from the notebook's origin."""
        style = "width:100%;height:720px;border:0;resize:vertical"
        return f'<iframe sandbox="allow-scripts" title="spacy-satire" style="{style}" srcdoc="{escape(self)}"></iframe>'


def percent(share: float) -> str:
    """With two digits of its distance from 0% or 100%, so that the surest scores do not look alike."""
    distance = 100 * min(share, 1 - share)
    decimals = min(max(0, 1 - floor(log10(distance))), _MOST_DECIMALS) if distance > 0 else 0
    digits = f"{100 * share:.{decimals}f}"
    return f"{digits.rstrip('0').rstrip('.') if decimals else digits}%"


def opening_of(text: str, length: int = 110) -> str:
    """Its first line, which may stand for a headline."""
    line = " ".join(text.lstrip()[: 2 * length].partition("\n")[0].split())
    return line if len(line) <= length else f"{line[:length].rsplit(' ', 1)[0]}…"


def pack(text: str) -> str:
    """What packed.js unpacks. A browser passes over it far sooner than over markup, and the file is smaller."""
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


_templates = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True)
_templates.filters.update(percent=percent, count_of=count_of, pack=pack)


def fill(template: str, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(**values))


def make_page(title: str, body: Markup) -> Page:
    style, script = ("".join((_FOLDER / name).read_text("utf8") for name in names) for names in (_STYLES, _SCRIPTS))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return Page(fill("page.html", title=title, body=body, style=Markup(style), script=Markup(script), digest=digest))
