"""Small hard texts with invented names. The answers are model-labelled."""

import re
from pathlib import Path

import pytest
import srsly

CASES = list(srsly.read_jsonl(Path(__file__).with_name("cases.jsonl")))
ROLES = {"agent": {"A0"}, "patient": {"A1"}, "other": {"A2", "TMP", "LOC", "MNR"}}


def entity_of(doc, phrase):
    """The entity with a mention that ends where the phrase first does."""
    end = re.search(rf"\b{re.escape(phrase)}\b", doc.text).end()
    return next((e for e in doc._.nrg.entities if any(m.end_char == end for m in e.mentions)), None)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(graph_nlp, case):
    doc, expect = graph_nlp(case["text"]), case["expect"]
    graph = doc._.nrg

    assert [quote.text for quote in graph.quotes] == [quote["text"] for quote in expect["quotes"]]
    for quote, expected in zip(graph.quotes, expect["quotes"], strict=True):
        if expected["speaker"] is None:
            assert (quote.source, quote.speaker) == (None, None)
        else:
            names = quote.speaker.mentions if quote.speaker else [quote.source]
            assert any(name is not None and expected["speaker"] in name.text for name in names)
    for a, b in expect["same_entity"]:
        assert entity_of(doc, a) is not None
        assert entity_of(doc, a) == entity_of(doc, b)
    for a, b in expect["different_entity"]:
        assert entity_of(doc, a) is None or entity_of(doc, a) != entity_of(doc, b)
    for expected in expect.get("roles", []):
        predicate = next(p for p in graph.predicates if p.token.text == expected["predicate"])
        assert predicate.negated == expected["negated"]
        for key, roles in ROLES.items():
            for phrase in expected.get(key, []):
                assert any(phrase in a.span.text for a in predicate.arguments if a.role in roles)
