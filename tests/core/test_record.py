"""Several components of one kind on one Doc."""

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example


@pytest.fixture(scope="module")
def two():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("comsense_classifier")
    nlp.add_pipe("comsense_classifier", name="strict", config={"prior": 1e-9})
    return nlp


def test_a_second_classifier_leaves_the_first_ones_results_alone(two, nlp, samples):
    alone = nlp(samples["meeting"])
    for doc in two(samples["meeting"]), *two.pipe([samples["meeting"]] * 2, n_process=2, batch_size=1):
        assert (doc._.satire_score, doc._.is_satire, doc.cats) == (alone._.satire_score, True, alone.cats)
        assert {name: results.is_satire for name, results in doc._.by_component.items()} == {
            "comsense_classifier": True,
            "strict": False,
        }
        strict = doc._.by_component["strict"]
        assert strict.quote_scores[0].score < doc._.quote_scores[0].score
        assert sum(p.contribution for p in strict.satire_explanation) == pytest.approx(strict.satire_margin)


def test_each_classifier_is_evaluated_on_its_own_results(two, samples):
    doc = two(samples["meeting"])
    examples = [Example.from_dict(doc, {"cats": {"SATIRE": 1.0}})]
    assert [two.get_pipe(name).score(examples)["satire_r"] for name in ("comsense_classifier", "strict")] == [1, 0]


def test_a_stored_doc_shows_whichever_classifier_reads_it_next_and_keeps_the_other(two, nlp, samples):
    (doc,) = DocBin(docs=[nlp(samples["meeting"])], store_user_data=True).get_docs(two.vocab)
    two.get_pipe("strict")(doc)
    assert (doc._.is_satire, doc._.by_component["comsense_classifier"].is_satire) == (False, True)


def test_a_builder_replaces_the_classifiers_graph_but_not_another_builders(nlp):
    doc = nlp("Anna Kemp left.")
    assert list(doc._.by_component) == ["comsense_classifier"]
    for name in "first", "second":
        spacy.blank("en").add_pipe("nrg_builder", name=name)(doc)
    assert doc.user_data["spacy_satire.nrg"]["component"] == "first"
    assert doc._.by_component["second"].nrg.entities[0].name == "Anna Kemp"
