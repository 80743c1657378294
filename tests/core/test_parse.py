"""The parse is read once for a Doc, and again when it has been edited."""

import gc
import weakref

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_satire.core import parse_cache
from spacy_satire.core.parse import Parse
from spacy_satire.nrg import build


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **kwargs: calls.append(1) or original(*args, **kwargs))
    return calls


def test_all_components_share_one_view_and_one_graph(whole, samples, monkeypatch):
    views, graphs = count_calls(monkeypatch, Parse, "__init__"), count_calls(monkeypatch, build, "build_graph")
    list(whole.pipe(samples.values()))
    assert (len(views), len(graphs)) == (len(samples), 0)  # the classifier built none


def test_a_stored_graph_is_used_again(graph_nlp, nlp, samples, monkeypatch):
    (doc,) = DocBin(docs=[graph_nlp(samples["meeting"])], store_user_data=True).get_docs(nlp.vocab)
    graphs = count_calls(monkeypatch, build, "build_graph")
    nlp.get_pipe("comsense_classifier")(doc)
    assert graphs == []


def make_person(doc):
    doc.ents = [Span(doc, 3, 4, "PERSON")]


def make_noun(doc):
    doc[1].tag_ = "NN"


def make_object(doc):
    doc[0].dep_ = "dobj"


@pytest.mark.parametrize("edit", [make_person, make_noun, make_object])
@pytest.mark.parametrize("first", ["nlp", "graph_nlp"])
def test_the_classifier_follows_an_edit_to_the_parse(request, nlp, host, first, edit):
    classifier = nlp.get_pipe("comsense_classifier")
    doc, fresh = request.getfixturevalue(first)("He moved to Denver."), host("He moved to Denver.")
    before = doc._.nrg.to_json()
    edit(doc), edit(fresh)
    classifier(doc), classifier(fresh)
    assert before != doc._.nrg.to_json() == fresh._.nrg.to_json()
    assert doc._.satire_score == fresh._.satire_score


def test_views_are_kept_neither_past_their_doc_nor_past_the_limit(host, monkeypatch):
    builder = spacy.blank("en").add_pipe("nrg_builder")
    view = weakref.ref(builder.read_parse(host("Anna left.")))
    gc.collect()
    assert view() is None

    monkeypatch.setattr(parse_cache, "MAX_TOKENS", 10)
    docs = list(host.pipe(["Anna left."] * 5))
    views = [weakref.ref(builder.read_parse(doc)) for doc in docs]
    assert [view() is not None for view in views] == [False, False, False, True, True]
