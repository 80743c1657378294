import json
import pickle

import pytest
import spacy

from spacy_satire.nrg.rankers import Rankers

TEXT = 'Anna Kemp fired the driver on Monday. "I had no choice," she said. The union said that it would appeal.'


def test_json_export(graph_nlp):
    data = json.loads(json.dumps(graph_nlp(TEXT)._.nrg.to_json()))
    (quote,), (indirect,) = data["quotes"], data["indirect_quotes"]
    assert TEXT[quote["start_char"] : quote["end_char"]] == quote["text"] == "I had no choice,"
    assert (data["entities"][quote["speaker"]]["name"], quote["cue"]["text"]) == ("Anna Kemp", "said")
    assert (indirect["text"], indirect["source"]["text"]) == ("it would appeal", "The union")
    assert data["entities"][indirect["speaker"]]["kind"] == "organisation"
    assert data["coreference"] == "own"


def test_networkx_export(graph_nlp):
    graph = graph_nlp(TEXT)._.nrg.to_networkx()
    edges = {(graph.nodes[a]["text"], role, graph.nodes[b]["text"]) for a, b, role in graph.edges(data="role")}
    assert edges >= {
        ("Anna Kemp", "A0", "fired"),
        ("the driver", "A1", "fired"),
        ("fired", "TMP", "on Monday"),
        ("Anna Kemp", "QUOTE", "I had no choice,"),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The road is closed, Anna Kemp said.", [("The road is closed", "Anna Kemp")]),
        ("According to police, the road is closed.", [("the road is closed", "police")]),
        ("The mayor vowed to fight the ruling.", [("to fight the ruling", "The mayor")]),
        ('"The road is closed," Anna Kemp said.', []),
        ("Anna Kemp saw that the road was closed.", []),
    ],
)
def test_indirect_speech(graph_nlp, text, expected):
    assert [(q.text, q.source.text) for q in graph_nlp(text)._.nrg.indirect_quotes] == expected


def test_a_saved_builder_holds_its_own_rankers(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("nrg_builder").rankers = Rankers({"source": {"mine": 1.0}})
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert copy.get_pipe("nrg_builder").rankers.tables == {"source": {"mine": 1.0}}
    (tmp_path / "nrg_builder" / "weights.zip").unlink()
    with pytest.raises(FileNotFoundError):
        spacy.load(tmp_path)


@pytest.mark.parametrize("name", ["en_core_web_md", "en_core_web_lg", "en_core_web_trf"])
def test_other_hosts(name, samples):
    if not spacy.util.is_package(name):
        pytest.skip(f"needs {name}")
    nlp = spacy.load(name)
    for component in "nrg_builder", "comsense_classifier", "adverb_trigger_detector":
        nlp.add_pipe(component)
    assert [quote.speaker.name for quote in nlp(TEXT)._.nrg.quotes] == ["Anna Kemp"]
    assert [nlp(samples[key])._.is_satire for key in ("meeting", "ferry")] == [True, False]
    assert [p.governor.text for p in nlp("Prices rose again.")._.presuppositions] == ["rose"]
