"""The adapter, against coreferee's real Annotator. Its network is untrained, so its rules settle these texts."""

import pytest
import spacy

from scripts.benchmark.rivals import coreferee_annotator

TEXT = 'Anna Kemp opened the shop. "I love it," she said. Her customers agreed.'


@pytest.fixture(scope="module")
def annotator(host):
    pytest.importorskip("coreferee")
    return coreferee_annotator(host, host(TEXT))


def build(doc, **config):
    return spacy.blank("en").add_pipe("nrg_builder", config=config)(doc)._.nrg


def test_its_chains_are_used_and_recorded(host, annotator):
    graph = build(annotator.annotate(host(TEXT)))
    assert graph.coreference == "coreferee"
    assert [mention.text for mention in graph.entities[0].mentions] == ["Anna Kemp", "I", "she", "Her"]
    assert graph.quotes[0].speaker.name == "Anna Kemp"


def test_its_chains_overrule_our_resolver_unless_ours_is_asked_for(host, annotator):
    doc = annotator.annotate(host(TEXT))
    doc._.coref_chains.chains.clear()
    assert build(doc).quotes[0].speaker.name == "unnamed woman"
    own = build(doc, coreference="own")
    assert (own.coreference, own.quotes[0].speaker.name) == ("own", "Anna Kemp")


def test_asked_for_and_missing(host):
    with pytest.raises(ValueError, match="coreferee install en"):
        build(host(TEXT), coreference="coreferee")


def test_a_silent_failure_is_an_error(annotator, monkeypatch):
    from coreferee.manager import CorefereeManager

    monkeypatch.setattr(CorefereeManager, "get_annotator", staticmethod(lambda nlp: annotator))
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("coreferee")
    nlp.add_pipe("nrg_builder")
    assert nlp(TEXT)._.nrg.coreference == "coreferee"
    monkeypatch.setattr(annotator, "tendencies_analyzer", None)  # it fails midway, and swallows the error
    with pytest.raises(ValueError, match="it failed on this text"):
        nlp(TEXT)
