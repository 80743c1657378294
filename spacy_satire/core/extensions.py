"""Registers Doc extensions whose code is imported when one is first read.

spaCy imports every plugin's factories whenever it creates a pipeline, even one that does not use them.
"""

from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from spacy.tokens import Doc

from .record import writers_of

_modules: dict[str, str] = {}  # by extension


def register(module: str, *names: str) -> None:
    """`module` has a function `get_NAME(doc, component)` for each, where a `component` of None means the first."""
    for name in names:
        _modules[name] = module
        Doc.set_extension(name, getter=partial(_get, name), force=True)


def _get(name: str, doc: Doc, component: str | None = None) -> Any:
    return getattr(import_module(_modules[name]), f"get_{name}")(doc, component)


@dataclass(frozen=True)
class ComponentResults:
    """One component's results, under the same names as on `doc._`."""

    doc: Doc = field(repr=False)
    component: str

    def __getattr__(self, name: str) -> Any:
        if name not in _modules:
            raise AttributeError(f"{name!r} is not one of spacy-satire's attributes: {', '.join(_modules)}.")
        return _get(name, self.doc, self.component)


def _get_by_component(doc: Doc) -> dict[str, ComponentResults]:
    return {name: ComponentResults(doc, name) for name in writers_of(doc)}


Doc.set_extension("by_component", getter=_get_by_component, force=True)
