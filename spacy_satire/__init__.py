"""spaCy components that map who did and said what in news, and tell satire from sincere writing.

spaCy finds the components through entry points, so they need no import.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from .report.document import Page


def render(doc: "Doc") -> "Page":
    """Whatever our components found in a Doc, as a whole HTML page. It is a str, and Jupyter displays it."""
    from .report.page import render_doc  # here, because spaCy imports this package whenever it creates a pipeline

    return render_doc(doc)
