"""Lays out the narrative graph in three columns: people; what they did and said; and those actions' arguments."""

import textwrap
from collections import Counter
from typing import NamedTuple

from spacy.tokens import Span

from spacy_satire.nrg.vertices import Entity, Predicate, Quote
from spacy_satire.nrg.views import NarrativeGraph

MAX_PEOPLE = 6
MAX_QUOTES, MAX_ACTIONS = 3, 4  # for each person
MAX_ARGUMENTS = 3  # for each action

WIDTH = 880
_ROW, _LINE = 38, 16
_PERSON_X, _PERSON_WIDTH = 4, 190
_MIDDLE_X, _ACTION_WIDTH = 330, 150
_ARGUMENT_X = 590


class Node(NamedTuple):
    kind: str
    x: float
    y: float  # of its middle
    width: float
    lines: list[str]
    spans: list[Span]

    @property
    def height(self) -> int:
        return 12 + _LINE * len(self.lines)


class Edge(NamedTuple):
    label: str
    start: Node
    end: Node


class Drawing(NamedTuple):
    nodes: list[Node]
    edges: list[Edge]
    height: float
    is_whole: bool


def draw(graph: NarrativeGraph) -> Drawing:
    """A long article's graph is cut down to its busiest people, and to the first things that each did and said."""
    ties: dict[int, list[Predicate | Quote]] = {id(entity): [] for entity in graph.entities}
    items: list[Predicate | Quote] = [*graph.predicates, *graph.quotes]
    for item in items:
        for key in {id(entity) for _, entity in _people_of(item)}:
            ties[key].append(item)
    busiest = sorted((e for e in graph.entities if ties[id(e)]), key=lambda e: -len(ties[id(e)]))[:MAX_PEOPLE]

    people: dict[int, Node] = {}
    middles: dict[int, tuple[Predicate | Quote, Node]] = {}
    nodes: list[Node] = []
    edges: list[Edge] = []
    y = 4.0
    for entity in busiest:
        undrawn = [item for item in ties[id(entity)] if id(item) not in middles]
        actions = [item for item in undrawn if isinstance(item, Predicate)][:MAX_ACTIONS]
        top = y
        quotes = [item for item in undrawn if isinstance(item, Quote)][:MAX_QUOTES]
        drawn: list[Predicate | Quote] = [*actions, *quotes]
        for item in drawn:
            node, arguments, y = _place_action(item, y) if isinstance(item, Predicate) else _place_quote(item, y)
            middles[id(item)] = item, node
            nodes += [node, *(edge.end for edge in arguments)]
            edges += arguments
        y = max(y, top + 52)
        people[id(entity)] = Node("person", _PERSON_X, (top + y) / 2, _PERSON_WIDTH, _names(entity), [*entity.mentions])
        y += 14
    for item, node in middles.values():
        roles: dict[int, list[str]] = {}
        for role, entity in _people_of(item):
            roles.setdefault(id(entity), []).append(role)
        edges += [Edge(" ".join(dict.fromkeys(roles[key])), people[key], node) for key in roles if key in people]
    is_whole = len(middles) == len({id(item) for tied in ties.values() for item in tied})
    return Drawing([*people.values(), *nodes], edges, y - 10, is_whole)


def _people_of(item: Predicate | Quote) -> list[tuple[str, Entity]]:
    if isinstance(item, Quote):
        return [("QUOTE", item.speaker)] if item.speaker else []
    return [(argument.role, argument.entity) for argument in item.arguments if argument.entity]


def _names(entity: Entity) -> list[str]:
    others = Counter(mention.text for mention in entity.mentions if entity.name not in mention.text)
    aliases = ", ".join(text for text, _ in others.most_common(3))
    return _fit(entity.name, 21, 1) + (_fit(f"COREF {aliases}", 26, 1) if aliases else [])


def _place_action(action: Predicate, top: float) -> tuple[Node, list[Edge], float]:
    verb = action.token.doc[action.token.i : action.token.i + 1]
    arguments = [(a.role, a.span.text, a.span) for a in action.arguments if a.entity is None][:MAX_ARGUMENTS]
    arguments = [("NEG", "not", verb)] * action.negated + arguments
    bottom = top + _ROW * max(1, len(arguments))
    node = Node("action", _MIDDLE_X, (top + bottom) / 2, _ACTION_WIDTH, _fit(verb.text, 17, 1), [verb])
    width = WIDTH - _ARGUMENT_X - 4
    edges = [
        Edge(role, node, Node("argument", _ARGUMENT_X, top + _ROW * (i + 0.5), width, _fit(text, 38, 1), [span]))
        for i, (role, text, span) in enumerate(arguments)
    ]
    return node, edges, bottom


def _place_quote(quote: Quote, top: float) -> tuple[Node, list[Edge], float]:
    lines = _fit(f"“{quote.text}”", 76, 2)
    bottom = top + _ROW + _LINE * (len(lines) - 1)
    return Node("quote", _MIDDLE_X, (top + bottom) / 2, WIDTH - _MIDDLE_X - 4, lines, [quote.span]), [], bottom


def _fit(text: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(" ".join(text[:400].split()), width, max_lines=lines, placeholder="…") or [""]
