from collections import Counter

import pytest

from spacy_presup.detector.miner.deletion import Edit
from spacy_presup.detector.miner.mining import EDITS, TRIGGERS, apply_edits, delete_triggers
from spacy_presup.detector.miner.samples import NONE, Sampler


@pytest.mark.parametrize(
    ("text", "expected", "governors"),
    [
        ("The mayor also resigned.", "The mayor resigned.", [("resigned", "also")]),
        ("Also, the mayor resigned.", "The mayor resigned.", [("resigned", "also")]),
        ("Also on Friday, the mayor resigned.", "On Friday, the mayor resigned.", [("resigned", "also")]),
        ("The mayor resigned, too.", "The mayor resigned.", [("resigned", "too")]),
        ("The mayor, too, has resigned.", "The mayor has resigned.", [("resigned", "too")]),
        ('"We resigned, too," he said.', '"We resigned," he said.', [("resigned", "too")]),
        ("Once again, prices rose.", "Prices rose.", [("rose", "again")]),
        ("Prices rose yet again in May.", "Prices rose in May.", [("rose", "again")]),
        ("But still, prices rose.", "But prices rose.", [("rose", "still")]),
        ("She hasn’t replied yet.", "She hasn’t replied.", [("replied", "yet")]),
        ("He still smokes. She also drinks.", "He smokes. She drinks.", [("smokes", "still"), ("drinks", "also")]),
        *[(t, t, []) for t in ["She has yet to reply.", "It is too big.", "He tried again and again.", "Not yet."]],
    ],
)
def test_deletion_leaves_no_scar_and_can_be_undone(host, text, expected, governors):
    (doc,) = delete_triggers(host, [text])
    assert doc.text == expected
    assert [(span.text, span.label_) for span in doc.spans[TRIGGERS]] == governors
    assert apply_edits(doc.text, [Edit(*edit) for edit in doc.user_data[EDITS]]) == text
    assert [t.tag_ for t in doc] == [t.tag_ for t in host(expected)]


@pytest.fixture(scope="module")
def docs(host):
    texts = [
        "Anna left. Tom also left. Prices rose again. The man who left waved. Sales rose.",
        "Mary still smokes. The boat left. Wages rose, but it is too late. Rents rose again.",
    ]
    return list(delete_triggers(host, texts))


def words(docs, samples, positive):
    return Counter(docs[s.doc][s.governor].text for s in samples if (s.label != NONE) == positive)


def test_negatives_have_the_same_governors_in_sentences_with_no_adverb(docs):
    samples = Sampler(docs).balanced()
    # "smokes" has no match, and "Wages rose" is not a negative because its sentence has "too".
    assert words(docs, samples, True) == words(docs, samples, False) == {"left": 1, "rose": 1}
    assert words(docs, Sampler(docs).balanced(["also"]), True) == {"left": 1}


def test_draws_are_seeded_and_the_harder_control_matches_the_dependency_label(docs):
    assert Sampler(docs, 1).balanced() == Sampler(docs, 1).balanced()
    assert len({tuple(Sampler(docs, seed).balanced()) for seed in range(10)}) > 1
    for seed in range(10):
        assert {docs[s.doc][s.governor].dep_ for s in Sampler(docs, seed).balanced(same_dep=True)} == {"ROOT"}
