"""Registers Doc extensions whose code is imported when one is first read.

spaCy imports every plugin's factories whenever it creates a pipeline, even one that does not use them.
"""

from functools import partial
from importlib import import_module
from typing import Any

from spacy.tokens import Doc


def register(module: str, *names: str) -> None:
    """`module` has a function get_NAME for each."""
    for name in names:
        Doc.set_extension(name, getter=partial(_get, module, name), force=True)


def _get(module: str, name: str, doc: Doc) -> Any:
    return getattr(import_module(module), f"get_{name}")(doc)
