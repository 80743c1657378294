"""The graph as JSON and as a networkx graph."""

from typing import Any

from spacy.tokens import Span, Token

from .vertices import Entity, Quote, Vertices


def to_json(graph: Vertices) -> dict[str, Any]:
    numbers = {id(entity): i for i, entity in enumerate(graph.entities)}
    indirect_numbers = {id(quote): i for i, quote in enumerate(graph.indirect_quotes)}

    def number(entity: Entity | None) -> int | None:
        return None if entity is None else numbers[id(entity)]

    def quote(q: Quote) -> dict[str, Any]:
        place = {"text": q.text, "start_char": q.start_char, "end_char": q.end_char}
        who = {"cue": _place(q.cue), "source": _place(q.source), "speaker": number(q.speaker)}
        return place | who | {"part_of": None if q.part_of is None else indirect_numbers[id(q.part_of)]}

    def entity(e: Entity) -> dict[str, Any]:
        mentions, members = list(map(_place, e.mentions)), list(map(number, e.members))
        return {"name": e.name, "mentions": mentions, "kind": e.kind, "is_named": e.is_named, "members": members}

    return {
        "coreference": graph.coreference,
        "entities": [entity(e) for e in graph.entities],
        "predicates": [
            {
                "token": _place(p.token),
                "negated": p.negated,
                "arguments": [
                    {"role": a.role, "span": _place(a.span), "entity": number(a.entity)} for a in p.arguments
                ],
            }
            for p in graph.predicates
        ],
        "quotes": [quote(q) for q in graph.quotes],
        "indirect_quotes": [quote(q) for q in graph.indirect_quotes],
    }


def to_networkx(graph: Vertices) -> Any:
    try:
        import networkx
    except ImportError as error:
        raise ImportError("to_networkx needs networkx. Install spacy-satire with its extra [networkx].") from error

    data = to_json(graph)
    result = networkx.MultiDiGraph(coreference=data["coreference"])
    for i, entity in enumerate(data["entities"]):
        result.add_node(f"entity {i}", kind="entity", text=entity["name"])
    for i, predicate in enumerate(data["predicates"]):
        result.add_node(f"predicate {i}", kind="predicate", negated=predicate["negated"], **predicate["token"])
        for j, argument in enumerate(predicate["arguments"]):
            if argument["entity"] is None:
                result.add_node(f"argument {i}.{j}", kind="argument", **argument["span"])
                result.add_edge(f"predicate {i}", f"argument {i}.{j}", role=argument["role"])
            else:
                result.add_edge(f"entity {argument['entity']}", f"predicate {i}", role=argument["role"])
    for kind in "quote", "indirect_quote":
        for i, quote in enumerate(data[f"{kind}s"]):
            result.add_node(f"{kind} {i}", kind=kind, **{key: quote[key] for key in ("text", "start_char", "end_char")})
            if quote["speaker"] is not None:
                result.add_edge(f"entity {quote['speaker']}", f"{kind} {i}", role=kind.upper())
    return result


def _place(words: Span | Token | None) -> dict[str, Any] | None:
    if words is None:
        return None
    start = words.idx if isinstance(words, Token) else words.start_char
    return {"text": words.text, "start_char": start, "end_char": start + len(words.text)}
