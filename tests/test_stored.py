"""What users stored with release 0.1 must open in every later one. Never write tests/format_1 again."""

import pytest
import spacy
from spacy.tokens import DocBin


@pytest.fixture
def stored(root):
    return list(DocBin().from_disk(root / "tests" / "stored" / "0.1" / "docs.spacy").get_docs(spacy.blank("en").vocab))


def test_a_docbin_opens_whole(stored):
    doc = stored[0]
    (quote,), (trigger,) = doc._.nrg.quotes, doc._.presuppositions
    assert (quote.text, quote.speaker.name) == ("Honestly, I just want to lie down,", "Anna Kemp")
    assert (trigger.kind, trigger.antecedent.text) == ("repetition", "Anna Kemp lost the race in May")
    assert sum(pattern.contribution for pattern in doc._.satire_explanation) == pytest.approx(doc._.satire_margin)
    assert doc._.satire_score == doc.cats["SATIRE"]
    assert doc._.quote_scores is None


def test_a_pipeline_gives_what_it_gave(root, stored):
    def results(doc):
        numbers = [doc._.satire_score, doc._.satire_margin, *(token._.trigger_score or 0 for token in doc)]
        return doc._.nrg.to_json(), [s.governor.i for s in doc._.trigger_suggestions], numbers

    nlp = spacy.load(root / "tests" / "stored" / "0.1" / "pipeline")
    for doc in stored:
        *annotations, numbers = results(doc)
        doc.user_data.clear()
        assert results(nlp(doc)) == (*annotations, pytest.approx(numbers, abs=1e-6))
        assert len(doc._.quote_scores) == len(doc._.nrg.quotes)
