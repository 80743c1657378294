"""Who takes a thing for granted: the speaker of the innermost quote that holds its trigger."""

from typing import Literal

from spacy.tokens import Doc, Span

from spacy_satire.nrg.build import author_of
from spacy_satire.nrg.vertices import Entity, Quote
from spacy_satire.nrg.views import get_nrg

Voice = Literal["writer", "direct", "indirect"]


class Speakers:
    """They are read from the Doc's graph when asked for, so they always agree with its quotes."""

    def __init__(self, doc: Doc) -> None:
        graph = get_nrg(doc)
        self._spoken: dict[int, tuple[Entity | None, Voice]] = {}  # by token
        self._author = None
        if graph is None:
            return
        reported = [quote for quote in graph.indirect_quotes if not _is_the_writers(quote)]
        self._add(reported, "indirect")
        self._add(graph.quotes, "direct")
        if name := author_of(doc):
            self._author = next((entity for entity in graph.entities if entity.name == name), Entity(name, ()))

    def _add(self, quotes: list[Quote], voice: Voice) -> None:
        for quote in sorted(quotes, key=lambda quote: len(quote.span), reverse=True):
            self._spoken.update(dict.fromkeys(range(quote.span.start, quote.span.end), (quote.speaker, voice)))

    def of(self, trigger: Span) -> tuple[Entity | None, Voice]:
        """Outside every quote it is the writer, who is an entity only if the user has named them."""
        return self._spoken.get(trigger.start, (self._author, "writer"))


def _is_the_writers(reported: Quote) -> bool:
    """As in "I believe that" or "we know that"."""
    return reported.source is not None and reported.source[0].lower_ in ("i", "we", "me", "us", "my", "our")
