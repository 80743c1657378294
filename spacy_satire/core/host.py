"""What we ask of the host pipeline's Docs, and how we point into them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc

Range = tuple[int, int]  # start and end, the end excluded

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


def text_of(doc: Doc) -> str:
    """`doc.text`, without its cost of making every Token."""
    columns: Any = doc.to_array(["ORTH", "SPACY"]).reshape(-1, 2).T
    keys, spaces = columns.tolist()
    strings = doc.vocab.strings
    forms = {key: (word := strings[key], word + " ") for key in set(keys)}
    return "".join([forms[key][space] for key, space in zip(keys, spaces, strict=True)])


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


class Offsets:
    """Converts between character offsets and token indices."""

    def __init__(self, doc: Doc) -> None:
        starts, lengths = doc.to_array(["IDX", "LENGTH"]).reshape(-1, 2).T
        self.starts: list[int] = starts.tolist()
        self.ends: list[int] = (starts + lengths).tolist()

    def tokens(self, start_char: int, end_char: int) -> Range:
        """The tokens that overlap these characters."""
        return bisect_right(self.ends, start_char), bisect_left(self.starts, end_char)

    def token(self, char: int) -> int:
        return bisect_right(self.ends, char)

    def chars(self, start: int, end: int) -> Range:
        return self.starts[start], self.ends[end - 1]
