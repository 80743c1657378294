"""One article's view: its score, its marked text, the reasons and the graph."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup
from spacy.tokens import Doc, Span

from spacy_satire.comsense.annotations import Pattern
from spacy_satire.nrg.views import NarrativeGraph

from .document import Page, fill, make_page
from .drawing import WIDTH, draw
from .marks import Mark, cut

PATTERNS_SHOWN = 5  # on each side; the strongest pair of vertices joins them if it is not among them
_VERTEX_NAMES = {"E": "person", "A": "action", "Q": "quote", "S": "sentence"}


def render_doc(doc: Doc) -> Page:
    return make_page("spacy-satire", render_article(doc))


def render_article(doc: Doc, name: str = "", number: int = 0) -> Markup:
    """`number` keeps the anchors of several articles on one page apart."""
    graph, patterns, triggers = doc._.nrg, doc._.satire_explanation, doc._.presuppositions
    if graph is None and patterns is None and triggers is None:
        raise ValueError("This Doc has nothing to show. Run nrg_builder, comsense_classifier or the finder on it.")
    sides = {"for": _strongest(patterns or [], 1), "against": _strongest(patterns or [], -1)}
    drawing = graph and draw(graph)
    linked = [span for side in sides.values() for pattern in side for span in pattern.spans]
    linked += [span for node in (drawing.nodes if drawing else ()) for span in node.spans]
    marks = [*_shades(patterns or []), *_graph_marks(doc, graph), *(Mark(s.start_char, s.end_char) for s in linked)]
    for trigger in triggers or ():
        marks.append(Mark(trigger.trigger.start_char, trigger.trigger.end_char, "trigger", trigger.kind))
        marks.append(Mark(trigger.clause.start_char, trigger.clause.end_char))
        if trigger.antecedent is not None:
            marks.append(Mark(trigger.antecedent.start_char, trigger.antecedent.end_char, "antecedent"))
    return fill(
        "article.html",
        anchor=f"a{number}",
        name=name,
        score=doc._.satire_score,
        is_satire=doc._.is_satire,
        margin=doc._.satire_margin,
        pieces=cut(doc.text, marks),
        sides=sides,
        strongest=max((abs(pattern.contribution) for pattern in patterns or ()), default=0) or 1,
        vertex_names=_VERTEX_NAMES,
        triggers=triggers or [],
        drawing=drawing,
        width=WIDTH,
        ranges=_ranges,
        words_for=_words_for,
    )


def _strongest(patterns: list[Pattern], sign: int) -> list[Pattern]:
    side = [pattern for pattern in patterns if sign * pattern.contribution >= 0.0005]
    shown = side[:PATTERNS_SHOWN]
    return shown if any(p.role for p in shown) else shown + [p for p in side if p.role][:1]


def _words_for(pattern: Pattern) -> list[str]:
    """Those that pull the same way as the pattern."""
    return list(dict.fromkeys(w.span.text for w in pattern.words if w.contribution * pattern.contribution > 0))


def _shades(patterns: list[Pattern]) -> Iterator[Mark]:
    sentences = [pattern for pattern in patterns if pattern.categories[0].startswith("S")]
    for pattern in sentences:
        if level := round(3 * abs(pattern.contribution) / (abs(sentences[0].contribution) or 1)):
            side = "for" if pattern.contribution > 0 else "against"
            (span,) = pattern.spans
            yield Mark(span.start_char, span.end_char, f"{side}{level}", f"{pattern.contribution:+.3f}")


def _graph_marks(doc: Doc, graph: NarrativeGraph | None) -> Iterator[Mark]:
    if graph is not None:
        scores = {q.quote.start_char: f", satire score {q.score:.2f}" for q in doc._.quote_scores or ()}
        for entity in graph.entities:
            yield from (Mark(span.start_char, span.end_char, "person", entity.name) for span in entity.mentions)
        for quote in graph.quotes:
            who = quote.speaker.name if quote.speaker else "unknown" if quote.source is None else quote.source.text
            yield Mark(quote.start_char, quote.end_char, "quote", f"Speaker: {who}{scores.get(quote.start_char, '')}")


def _ranges(spans: Iterable[Span]) -> str:
    return " ".join(f"{span.start_char}-{span.end_char}" for span in spans)
