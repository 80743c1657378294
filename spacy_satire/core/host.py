"""What we ask of the host pipeline and its Docs."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the commands read HOST before they import spaCy
    from spacy.tokens import Doc

HOST = "en_core_web_sm"
STOCK_HOSTS = (HOST, "en_core_web_md", "en_core_web_lg", "en_core_web_trf")

_RUN_TOKENS = 2000
_ATTRIBUTES = {"tagger": "TAG", "parser": "DEP", "ner": "ENT_IOB"}


def require_english(lang: str | None) -> None:
    if lang != "en":
        raise ValueError(
            f"spacy-satire reads English only, but this pipeline's language is '{lang}'. "
            "Add the component to an English pipeline, such as spacy.load('en_core_web_sm')."
        )


def require_annotations(doc: Doc, *components: str) -> None:
    """spaCy never checks a factory's `requires` at run time."""
    require_english(doc.lang_)
    missing = [name for name in components if not doc.has_annotation(_ATTRIBUTES[name])]
    if missing:
        raise ValueError(
            f"This component needs the annotations of {', '.join(components)}, but the Doc has nothing from: "
            f"{', '.join(missing)}. Load a trained pipeline, such as spacy.load('en_core_web_sm'), keep those "
            "enabled, and add this component after them. If it was trained alone, join it to such a pipeline "
            "with `spacy assemble`."
        )


def in_runs(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    """Short Docs of one vocabulary together, to share the cost of NumPy's calls, and long ones alone."""
    run: list[Doc] = []
    size = 0
    for doc in docs:
        if run and (size + len(doc) > _RUN_TOKENS or doc.vocab is not run[0].vocab):
            yield run
            run, size = [], 0
        run.append(doc)
        size += len(doc)
    if run:
        yield run
