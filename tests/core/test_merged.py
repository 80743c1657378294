"""Tokens that were merged before our components ran change none of their results."""

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_satire.core import merged

OURS = "nrg_builder", "comsense_classifier", "presupposition_finder", "adverb_trigger_detector"
TEXT = (
    "Senator Anna Kemp lost the first vote in New York on Monday. The union's lawyer, Jean-Luc Birch, cheered. "
    '"I have lost it again," Kemp said. "She has no plan," Mr. Birch told Acme Corp. employees.'
)


@spacy.Language.component("merge_without_saying_so")
def merge_without_saying_so(doc):
    return spacy.pipeline.merge_entities(doc)


def pipeline(*factories):
    nlp = spacy.load("en_core_web_sm")
    for factory in factories:
        nlp.add_pipe(factory)
    return nlp


def results(doc):
    graph = doc._.nrg
    return {
        "entities": [entity.name for entity in graph.entities],
        "quotes": [(quote.text, quote.speaker and quote.speaker.name) for quote in graph.quotes],
        "scores": [doc._.satire_score, *(quote.score for quote in doc._.quote_scores)],
        "triggers": [(p.kind, p.statement, p.antecedent is None) for p in doc._.presuppositions],
        "trigger scores": [token._.trigger_score for token in doc if token.text == "lost"],
    }


@pytest.mark.parametrize(
    "mergers",
    [["merge_entities"], ["merge_noun_chunks"], ["merge_entities", "merge_noun_chunks"], ["merge_without_saying_so"]],
    ids="+".join,
)
def test_results_are_those_of_the_plain_tokens(whole, samples, mergers):
    nlp = pipeline(*mergers, *OURS)
    for text in TEXT, *samples.values():
        doc, plain = nlp(text), whole(text)
        assert len(doc) < len(plain)
        assert results(doc) == results(plain)
    assert [quote.speaker.name for quote in nlp(TEXT)._.nrg.quotes] == ["Anna Kemp", "Jean-Luc Birch"]


def test_the_pipelines_own_entity_rules_still_count():
    nlp = pipeline()
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "PERSON", "pattern": "Blue Harbor"}])
    nlp.add_pipe("merge_noun_chunks")
    nlp.add_pipe("nrg_builder")
    assert [entity.name for entity in nlp("Acme paid the famous Blue Harbor.")._.nrg.entities] == ["Blue Harbor"]


def test_a_label_that_is_edited_after_the_merge_counts(host, graph_nlp):
    doc = spacy.pipeline.merge_entities(host("They moved to New Haven."))
    builder = graph_nlp.get_pipe("nrg_builder")
    assert builder(doc)._.nrg.entities == []
    doc.ents = [Span(doc, 3, 4, "PERSON")]
    assert [entity.name for entity in builder(doc)._.nrg.entities] == ["New Haven"]


def test_a_merged_doc_from_a_docbin_needs_no_host_in_the_pipeline(host, whole, monkeypatch):
    blank = spacy.blank("en")
    for factory in OURS:
        blank.add_pipe(factory)
    stored = DocBin(docs=[spacy.pipeline.merge_noun_chunks(host(TEXT))])
    assert results(blank(next(stored.get_docs(blank.vocab)))) == results(whole(TEXT))

    merged._default_host.cache_clear()
    monkeypatch.setattr(merged, "HOST", "en_core_web_absent")
    with pytest.raises(ValueError, match="merged tokens"):
        blank(next(stored.get_docs(blank.vocab)))
