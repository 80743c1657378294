"""The Doc extensions that the classifier sets, as views of one stored record."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from spacy_presup.base.host import Offsets
from spacy_presup.base.record import read_record, write_record

from .explanation import Fired

VERDICT_KEY = "spacy_satire.comsense"


@dataclass(frozen=True)
class Pattern:
    """One vertex, or an entity and its action or quote. A positive contribution speaks for satire."""

    spans: tuple[Span, ...]
    categories: tuple[str, ...]  # E, A, Q or S for the vertex type, then its latent category: ("E0", "Q2")
    role: str | None  # for two vertices: A0, A1, other or speaker
    contribution: float

    def __str__(self) -> str:
        parts = (f"{c} {' '.join(s.text.split())!r}" for c, s in zip(self.categories, self.spans, strict=True))
        return f"{self.contribution:+.3f} " + f" -{self.role}-> ".join(parts)


def write_verdict(doc: Doc, score: float, is_satire: bool, margin: float, fired: list[Fired]) -> None:
    chars = Offsets(doc).chars
    patterns = [
        {
            "spans": [list(chars(*span)) for span in p.spans],
            "categories": p.categories,
            "role": p.role,
            "contribution": p.contribution,
        }
        for p in fired
    ]
    write_record(doc, VERDICT_KEY, {"score": score, "is_satire": is_satire, "margin": margin, "patterns": patterns})
    doc.cats.update(SATIRE=score, REAL=1 - score)


def _get_field(name: str, doc: Doc) -> Any:
    record = read_record(doc, VERDICT_KEY)
    return None if record is None else record[name]


def _get_explanation(doc: Doc) -> list[Pattern] | None:
    patterns = _get_field("patterns", doc)
    if patterns is None:
        return None
    tokens = Offsets(doc).tokens
    return [
        Pattern(
            tuple(Span(doc, *tokens(*s)) for s in p["spans"]),
            tuple(p["categories"]),
            p["role"],
            p["contribution"],
        )
        for p in patterns
    ]


Doc.set_extension("satire_score", getter=partial(_get_field, "score"), force=True)
Doc.set_extension("is_satire", getter=partial(_get_field, "is_satire"), force=True)
Doc.set_extension("satire_margin", getter=partial(_get_field, "margin"), force=True)
Doc.set_extension("satire_explanation", getter=_get_explanation, force=True)
