import pickle
import tracemalloc

import pytest
import spacy
from spacy.tokens import Doc, DocBin

STORY = (
    "The council approved a new budget on Monday. It also raised parking fees.\n\n"
    "The mayor said the fees were fair. She said that they would fund repairs. She said the work would start soon."
)


@pytest.fixture(scope="module")
def detector():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("adverb_trigger_detector", config={"threshold": 0.5})
    return nlp


def scores(doc):
    return {token.i: token._.trigger_score for token in doc if token._.trigger_score is not None}


def summary(doc):
    found = [(p.adverb.i, p.governor.i, p.kind, p.clause.text, str(p.antecedent)) for p in doc._.presuppositions]
    return found, [(s.governor.i, s.score, s.adverbs) for s in doc._.trigger_suggestions], scores(doc)


@pytest.mark.parametrize(
    "text",
    [
        "The box is too big.",
        "The deer stood still.",
        "She is small yet strong.",
        "He tried again and again.",
        "Yet the plan failed.",
        "Still, the plan failed.",
        "It was yet another loss.",
        "It is their best album yet.",
        "He is a born-again Christian.",
        "Then again, he may be right.",
        "She painted a still life.",
    ],
)
def test_uses_that_presuppose_nothing(detector, text):
    assert detector(text)._.presuppositions == []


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


def test_candidates_get_scores_and_a_repeat_scores_higher_than_an_opening(detector):
    doc = detector(STORY.replace("also ", ""))
    by_word = {doc[i].text: score for i, score in scores(doc).items()}
    assert all(type(score) is float and 0 < score < 1 for score in by_word.values())
    assert not {"council", "would", "."} & set(by_word)
    assert by_word["raised"] > 0.5 > by_word["approved"]


def test_suggestions_pass_the_threshold_and_skip_sentences_that_have_a_trigger(detector):
    suggestions = detector(STORY)._.trigger_suggestions
    assert suggestions
    for suggestion in suggestions:
        assert suggestion.score == suggestion.governor._.trigger_score >= 0.5
        assert "also" not in suggestion.governor.sent.text
        assert set(suggestion.adverbs) == {"again", "also", "still", "too", "yet"}
        assert sum(suggestion.adverbs.values()) == pytest.approx(1)


def test_no_score_depends_on_the_batch(detector, host, samples):
    texts = ["", STORY, "too", "\n", "Go", *samples.values(), " ".join([STORY] * 40)]
    batched = detector.get_pipe("adverb_trigger_detector").pipe(host(text) for text in texts)
    for doc, text in zip(batched, texts, strict=True):
        assert scores(doc) == pytest.approx(scores(detector(text)), abs=1e-5)


@pytest.mark.parametrize("one_sentence", [False, True])
def test_a_long_text_runs_in_bounded_memory(detector, host, one_sentence):
    if one_sentence:
        words = ["ran", "and"] * 2500
        doc = Doc(
            host.vocab, words, heads=[0] * 5000, deps=["ROOT", "cc", *["conj", "cc"] * 2499], tags=["VBD", "CC"] * 2500
        )
    else:
        doc = Doc.from_docs([host(STORY)] * 2500)
    component = detector.get_pipe("adverb_trigger_detector")
    component(host("Anna left."))
    tracemalloc.start()
    component(doc)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(scores(doc)) >= 2500
    assert peak < 150e6


def test_annotations_and_the_pipeline_survive_storage(detector, tmp_path):
    doc = detector(STORY)
    expected = summary(doc)
    assert all(expected)
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    assert summary(next(stored.get_docs(spacy.blank("en").vocab))) == expected
    assert [summary(d) for d in detector.pipe([STORY, STORY], n_process=2, batch_size=1)] == [expected] * 2
    detector.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(detector)):
        assert summary(copy(STORY)) == expected


def test_an_untrained_model_gives_no_score(host):
    component = spacy.blank("en").add_pipe("adverb_trigger_detector", config={"model": {"width": 32}})
    with pytest.raises(ValueError, match="never been trained"):
        component(host(STORY))
