"""For any --model, the commands give what Python gives, from text and from a DocBin."""

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from scripts.benchmark.rivals import coreferee_annotator
from spacy_satire.cli.describe import describe
from spacy_satire.cli.pipeline import load_pipeline
from spacy_satire.cli.task import Task
from spacy_satire.files.article import Article

TEXT = 'Anna Kemp opened the shop in New York. "I love it," she said. "We lost again," said the baker.'
OURS = ("nrg_builder", "comsense_classifier", "presupposition_finder")


@Language.component("reads_the_host")
def reads_the_host(doc):
    assert all(doc.has_annotation(name) for name in ("LEMMA", "POS", "ENT_IOB"))
    return doc


@Language.component("reads_the_classifier")
def reads_the_classifier(doc):
    assert doc._.satire_explanation
    return doc


def rule_on_lemmas(nlp):
    ruler = nlp.add_pipe("attribute_ruler", name="more_rules")
    ruler.add([[{"LEMMA": "lose", "POS": "VERB"}]], {"TAG": "NN", "DEP": "dep"})


def entity_ruler(nlp):
    patterns = [{"label": "ORG", "pattern": [{"LEMMA": "Anna"}, {"POS": "PROPN"}]}]
    nlp.add_pipe("entity_ruler", before="ner").add_patterns(patterns)


def custom_under_a_stock_name(nlp):
    nlp.rename_pipe("lemmatizer", "lemmas")
    nlp.rename_pipe("ner", "names")
    nlp.add_pipe("reads_the_host", name="lemmatizer")


def custom_after_ours(nlp):
    nlp.add_pipe("comsense_classifier", name="satire")
    nlp.add_pipe("reads_the_classifier")


def merge_entities(nlp):
    nlp.add_pipe("merge_entities")


def add_ours(nlp):
    for factory in OURS[1:]:
        if factory not in nlp.pipe_factories.values():
            nlp.add_pipe(factory)
    return nlp


@pytest.fixture
def check(run, write, tmp_path, host):
    """Gives the Doc that the commands agreed with."""

    def check(nlp):
        nlp.to_disk(tmp_path / "model")
        doc = add_ours(nlp)(TEXT)
        DocBin(docs=[host(TEXT)]).to_disk(tmp_path / "in.spacy")
        for command in "score", "quotes", "triggers":
            expected = describe(Task(command), Article(0, "", TEXT), doc)
            records = run(command, write([{"text": TEXT}]), "in.spacy", "--model", "model").records
            assert [{name: record[name] for name in expected} for record in records] == [expected] * 2
        return doc

    return check


@pytest.mark.parametrize(
    "change", [rule_on_lemmas, entity_ruler, merge_entities, custom_under_a_stock_name, custom_after_ours]
)
def test_a_changed_host_gives_what_it_gives_in_python(check, whole, change):
    nlp = spacy.load("en_core_web_sm")
    change(nlp)
    doc = check(nlp)
    if change in (rule_on_lemmas, entity_ruler):
        assert doc._.satire_score != whole(TEXT)._.satire_score


@pytest.fixture
def annotator(host, monkeypatch):
    """coreferee's own, on an untrained network."""
    manager = pytest.importorskip("coreferee.manager")
    annotator = coreferee_annotator(host, host(TEXT))
    monkeypatch.setattr(manager.CorefereeManager, "get_annotator", staticmethod(lambda nlp: annotator))
    return annotator


def test_coreferee_gets_what_it_reads(check, annotator):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("coreferee")
    graph = check(nlp)._.nrg
    assert (graph.coreference, graph.quotes[0].speaker.name) == ("coreferee", "Anna Kemp")


def test_the_chains_in_a_docbin_are_followed(run, tmp_path, host, graph_nlp, annotator):
    doc = annotator.annotate(host(TEXT))
    doc._.coref_chains.chains.clear()  # so that the answer is not our resolver's
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "in.spacy")
    speaker = graph_nlp.get_pipe("nrg_builder")(doc)._.nrg.quotes[0].speaker
    assert run("quotes", "in.spacy").records[0]["quotes"][0]["speaker"] == (speaker and speaker.name) != "Anna Kemp"


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_usual_host_reuses_a_docbins_parse(run, tmp_path, host, nlp, is_saved):
    doc = host(TEXT)
    doc.ents = [doc.char_span(0, len("Anna Kemp"), "ORG")]
    DocBin(docs=[doc]).to_disk(tmp_path / "in.spacy")
    nlp.to_disk(tmp_path / "model")
    (record,) = run("score", "in.spacy", *["--model", "model"] * is_saved).records
    assert record["satire_score"] == nlp.get_pipe("comsense_classifier")(doc)._.satire_score != nlp(TEXT)._.satire_score


def test_the_first_classifier_counts_under_any_name(run, write, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", name="first", config={"threshold": 0.0})
    nlp.add_pipe("comsense_classifier", config={"threshold": 1.0})
    nlp.to_disk(tmp_path / "model")
    assert run("score", write([{"text": TEXT}]), "--model", "model").records[0]["is_satire"] is True
    assert run("score", "in.jsonl", "--model", "model", "--threshold", 1).records[0]["is_satire"] is False
    # Its graph is the one that Python gives, built with the rankers that it was saved with.
    assert load_pipeline(Task("quotes", "model")).pipe_names[-2:] == ["ner", "first"]


def test_the_stock_host_does_only_what_a_command_needs(whole, samples):
    pipelines = {command: load_pipeline(Task(command)) for command in ("score", "explain", "quotes", "triggers")}
    assert pipelines["triggers"].pipe_names[-3:] == ["ner", "nrg_builder", "presupposition_finder"]
    assert pipelines["quotes"].pipe_names[-3:] == ["attribute_ruler", "ner", "nrg_builder"]
    classifier = pipelines["score"].get_pipe("comsense_classifier")
    assert (classifier.explain, classifier.score_quotes) == (False, False)
    for text in [TEXT, "Anna lost in May. She lost again in June.", *(text.strip() for text in samples.values())]:
        doc, article = whole(text), Article(0, "", text)
        for command, nlp in pipelines.items():
            assert describe(Task(command), article, nlp(text)) == describe(Task(command), article, doc)
