"""Fills the templates. Every value is escaped unless a template of ours made it."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_FOLDER = Path(__file__).with_name("templates")
_templates = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True)


class Page(str):
    def _repr_html_(self) -> str:
        """An iframe keeps the page's styles out of the notebook, and its script away from the notebook's origin."""
        style = "width:100%;height:720px;border:0;resize:vertical"
        return f'<iframe sandbox="allow-scripts" title="spacy-satire" style="{style}" srcdoc="{escape(self)}"></iframe>'


def fill(template: str, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(**values))


def make_page(title: str, body: Markup) -> Page:
    style, script = ((_FOLDER / name).read_text("utf8") for name in ("page.css", "page.js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return Page(fill("page.html", title=title, body=body, style=Markup(style), script=Markup(script), digest=digest))
