import subprocess
import sys

import pytest
import spacy


@pytest.mark.parametrize(
    ("text", "governor", "kind", "clause", "antecedent"),
    [
        ("Make America great again.", "Make", "repetition", "Make America great again", None),
        (
            "The river flooded in May. It flooded again today.",
            "flooded",
            "repetition",
            "It flooded again today",
            "The river flooded in May",
        ),
        ("Anna resigned. Prices rose again.", "rose", "repetition", "Prices rose again", None),
        (
            "Anna signed the letter. Tom signed it too.",
            "signed",
            "addition",
            "Tom signed it too",
            "Anna signed the letter",
        ),
        ("Anna wrote songs, and she also danced.", "danced", "addition", "she also danced", "Anna wrote songs"),
        ("Tom also resigned.", "resigned", "addition", "Tom also resigned", None),
        (
            "Tom lived in Leeds in 1990. He still lives there.",
            "lives",
            "continuation",
            "He still lives there",
            "Tom lived in Leeds in 1990",
        ),
        ("The bank has not replied yet.", "replied", "expectation", "The bank has not replied yet", None),
        ("The bank has yet to reply.", "reply", "expectation", "The bank has yet to reply", None),
    ],
)
def test_presuppositions(detector, text, governor, kind, clause, antecedent):
    (found,) = detector(text)._.presuppositions
    assert (found.governor.text, found.kind, found.clause.text) == (governor, kind, clause)
    assert (found.antecedent and found.antecedent.text) == antecedent


@pytest.fixture(scope="module")
def without_lemmas():
    nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer", "attribute_ruler", "ner"])
    nlp.add_pipe("adverb_trigger_detector")
    return nlp


@pytest.mark.parametrize(
    ("text", "antecedent"),
    [
        ("Anna lost the race in May. She may lose again.", "Anna lost the race in May"),
        ("Tom taught in Leeds in 1990. He still teaches there.", "Tom taught in Leeds in 1990"),
        ("The talks stopped in May. They will stop again.", "The talks stopped in May"),
    ],
)
def test_an_antecedent_in_another_tense_needs_no_lemmatizer(detector, without_lemmas, text, antecedent):
    for nlp in detector, without_lemmas:
        assert [found.antecedent.text for found in nlp(text)._.presuppositions] == [antecedent]


def test_the_finder_imports_nothing_of_the_detector():
    code = "import sys, spacy_presup.finder.findings, spacy_presup.record; print(*sys.modules)"
    assert "spacy_presup.detector" not in subprocess.check_output([sys.executable, "-c", code], text=True)
