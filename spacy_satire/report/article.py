"""One article's view: its verdict and the reasons, its marked text, who did and said what, and what it assumes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup
from spacy.tokens import Doc, Span

from .actions import Action, actions_of
from .document import Page, fill, make_page, opening_of
from .marks import Mark, cut
from .reasons import Reason, reasons_for, shades, words_that_counted
from .speech import Granted, Said, what_is_granted, what_is_said

PATTERNS_IN_DETAILS = 20


class Heading(NamedTuple):
    title: str
    source: str = ""  # the article's id
    anchor: str = "a0"  # which keeps the anchors of several articles on one page apart


def render_doc(doc: Doc) -> Page:
    heading = Heading(opening_of(doc.text) or "An empty text")
    return make_page(heading.title, fill("alone.html", article=render_article(doc, heading)))


def render_article(doc: Doc, heading: Heading, threshold: float | None = None, indirect: bool = False) -> Markup:
    """A Doc does not record the `threshold` that it was judged by."""
    graph, patterns = doc._.nrg, doc._.satire_explanation or []
    if graph is None and doc._.satire_score is None and doc._.presuppositions is None:
        raise ValueError("This Doc has nothing to show. Run nrg_builder, comsense_classifier or the finder on it.")
    reasons = reasons_for(patterns, bool(doc._.is_satire))
    said, granted = what_is_said(doc, indirect), what_is_granted(doc)
    actions = actions_of(graph.predicates) if graph else []
    by_speaker, ending_at = defaultdict(list), defaultdict(list)
    for item in said:
        by_speaker[item.who].append(item)
        ending_at[_end_of(doc, item)].append(item)
    marks = [*shades(patterns), *_marks(reasons, said, granted, actions), *(Mark(end, end) for end in ending_at)]
    return fill(
        "article.html",
        heading=heading,
        doc=doc._,
        threshold=threshold,
        reasons=reasons,
        counted=words_that_counted(reasons, "for" if doc._.is_satire else "against"),
        patterns=patterns[:PATTERNS_IN_DETAILS],
        pieces=cut(doc.text, marks),
        by_speaker=by_speaker,
        ending_at=dict(ending_at),
        granted=granted,
        actions=actions,
        ranges=_ranges,
    )


def _end_of(doc: Doc, item: Said) -> int:
    """After its closing mark."""
    following = doc[item.quote.span.end : item.quote.span.end + 1]
    return following.end_char if following.text in ('"', "”", "’", "'") else item.quote.end_char


def _marks(reasons: list[Reason], said: list[Said], granted: list[Granted], actions: list[Action]) -> Iterator[Mark]:
    for reason in reasons:
        yield from map(Mark.of, reason.spans)
        yield from (Mark.of(word, "counted") for word in reason.words)
    yield from (Mark(item.quote.start_char, item.quote.end_char, "quote") for item in said)
    for item in granted:
        yield Mark.of(item.trigger, "trigger", item.key)
        yield from (Mark.of(span) for span in (item.clause, item.antecedent) if span is not None)
    yield from (Mark.of(action.span) for action in actions)


def _ranges(spans: Iterable[Span]) -> str:
    return " ".join(f"{span.start_char}-{span.end_char}" for span in spans)
