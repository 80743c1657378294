"""What users stored with a release must open in every later one. Never write a folder of tests/stored again."""

import pytest
import spacy
from spacy.tokens import DocBin, Span

RELEASES = ["0.1", "0.2", "0.2-encoder"]


def read_docs(root, release):
    return list(
        DocBin().from_disk(root / "tests" / "stored" / release / "docs.spacy").get_docs(spacy.blank("en").vocab)
    )


def load(root, release):
    return spacy.load(root / "tests" / "stored" / release / "pipeline")


def results(doc):
    numbers = [doc._.satire_score, doc._.satire_margin, *(token._.trigger_score or 0 for token in doc)]
    triggers = [(p.adverb.i, p.kind, p.clause.text, str(p.antecedent)) for p in doc._.presuppositions or ()]
    suggestions = [(s.governor.i, list(s.adverbs)) for s in doc._.trigger_suggestions or ()]
    graph = doc._.nrg  # whose rules improve: later releases find organisations, and more reported speech
    people = [(e.name, e.kind, e.is_named, e.mentions) for e in graph.entities if e.kind != "organisation"]
    quotes = [(quote.text, quote.speaker and quote.speaker.name) for quote in graph.quotes]
    return (
        people,
        quotes,
        [p.token for p in graph.predicates],
        doc._.is_satire,
        triggers,
        suggestions,
        pytest.approx(numbers, abs=1e-6),
    )


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_docbin_opens_whole(root, release):
    doc = read_docs(root, release)[0]
    (quote,), trigger = doc._.nrg.quotes, doc._.presuppositions[0]
    assert (quote.text, quote.speaker.name) == ("Honestly, I just want to lie down,", "Anna Kemp")
    assert (trigger.kind, trigger.antecedent.text) == ("repetition", "Anna Kemp lost the race in May")
    assert sum(pattern.contribution for pattern in doc._.satire_explanation) == pytest.approx(doc._.satire_margin)
    assert (quote.speaker.kind, quote.speaker.is_named, quote.part_of) == ("person", True, None)
    assert doc._.satire_score == doc.cats["SATIRE"]
    assert doc._.quote_scores is None if release == "0.1" else doc._.quote_scores[0].quote == quote


@pytest.mark.parametrize("release", RELEASES)
def test_a_pipeline_gives_what_it_gave_and_can_be_saved_again(root, release, tmp_path):
    nlp = load(root, release)
    nlp.to_disk(tmp_path)
    for pipeline in nlp, spacy.load(tmp_path):
        for doc in read_docs(root, release):
            stored, quote_scores = results(doc), doc._.quote_scores
            doc.user_data.clear()
            *annotations, numbers = results(pipeline(doc))
            assert (*annotations, numbers.expected) == stored
            if quote_scores is not None:
                assert [q.score for q in doc._.quote_scores] == pytest.approx([q.score for q in quote_scores], abs=0.01)


def test_a_pipeline_keeps_its_settings(root):
    classifier = load(root, "0.2").get_pipe("comsense_classifier")
    assert (classifier.threshold, classifier.prior, classifier.explain) == (0.6, 0.1, True)


def test_a_stored_graph_does_not_outlive_an_edit(root):
    doc = read_docs(root, "0.2")[0]
    may = next(token.i for token in doc if token.text == "May")
    doc.set_ents([Span(doc, may, may + 1, "PERSON")], default="unmodified")
    load(root, "0.2").get_pipe("comsense_classifier")(doc)
    assert "May" in [entity.name for entity in doc._.nrg.entities]
