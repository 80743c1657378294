import pickle
import tracemalloc

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_presup.detector.component import AdverbTriggerDetector

NAME = "adverb_trigger_detector"
STORY = (
    "The council approved a new budget on Monday. It also raised parking fees.\n\n"
    "The mayor said the fees were fair. She said that they would fund repairs. She said the work would start soon."
)


def scores(doc):
    return {token.i: token._.trigger_score for token in doc if token._.trigger_score is not None}


def summary(doc):
    found = [(p.adverb.i, p.governor.i, p.kind, p.clause.text, str(p.antecedent)) for p in doc._.presuppositions]
    return found, [(s.governor.i, s.score, s.adverbs) for s in doc._.trigger_suggestions], scores(doc)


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
    batched = detector.get_pipe(NAME).pipe(host(text) for text in texts)
    for doc, text in zip(batched, texts, strict=True):
        assert scores(doc) == pytest.approx(scores(detector(text)), abs=1e-5)


@pytest.mark.parametrize("one_sentence", [False, True])
def test_the_model_reads_a_long_text_in_bounded_memory(detector, host, one_sentence):
    if one_sentence:
        words = ["ran", "and"] * 2500
        doc = Doc(
            host.vocab, words, heads=[0] * 5000, deps=["ROOT", "cc", *["conj", "cc"] * 2499], tags=["VBD", "CC"] * 2500
        )
    else:
        doc = Doc.from_docs([host(STORY)] * 2500)
    component = detector.get_pipe(NAME)
    component(host("Anna left."))
    tracemalloc.start()
    (prediction,) = component.predict([doc])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(prediction.scores) >= 2500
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
    component = spacy.blank("en").add_pipe(NAME, config={"model": {"width": 32}})
    with pytest.raises(ValueError, match="never been trained"):
        component(host(STORY))


def test_a_threshold_set_on_the_component_is_checked_and_saved(host, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe(NAME)
    with pytest.raises(ValueError, match="from 0 to 1"):
        component.threshold = 80
    component.threshold = 0.0
    nlp.to_disk(tmp_path)
    assert [s.governor.text for s in spacy.load(tmp_path)(host("Anna left."))._.trigger_suggestions] == ["left"]
    assert spacy.load(tmp_path, config={f"components.{NAME}.threshold": 0.9}).get_pipe(NAME).threshold == 0.9


def test_a_pickle_of_an_unused_detector_holds_its_weights(detector, host, monkeypatch, tmp_path):
    expected = scores(detector(STORY))
    pickled = pickle.dumps(spacy.blank("en").add_pipe(NAME))
    monkeypatch.setattr(AdverbTriggerDetector, "bundled_path", tmp_path / "gone.zip")
    assert scores(pickle.loads(pickled)(host(STORY))) == expected


@pytest.mark.parametrize("merger", ["merge_entities", "merge_noun_chunks"])
def test_merging_tokens_first_changes_nothing(detector, samples, merger):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe(merger)
    nlp.add_pipe(NAME, config={"threshold": 0.5})
    for text in STORY, *samples.values():
        merged_first, merged_last = nlp(text), nlp.get_pipe(merger)(detector(text))
        assert summary(merged_first) == summary(merged_last)
    assert len(merged_first) < len(nlp.make_doc(text))


def test_only_the_wanted_candidates_are_scored_whether_or_not_tokens_are_merged(detector, host):
    text = "The new town council met. Mayor Anna Kemp raised the parking fees. She left."
    expected = next(score for governor, score in detector(text)._.trigger_scores if governor.text == "raised")
    for doc in host(text), host.create_pipe("merge_noun_chunks")(host(text)):
        doc.spans["trigger_candidates"] = [doc[t.i : t.i + 1] for t in doc if t.text in ("raised", "She")]
        ((governor, score),) = detector.get_pipe(NAME)(doc)._.trigger_scores
        assert (governor.text, score) == ("raised", pytest.approx(expected, abs=1e-6))
        assert scores(doc) == {governor.i: score}


@pytest.fixture(scope="module")
def two_detectors():
    """The second says yes to everything."""
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME, config={"threshold": 0.5})
    eager = nlp.add_pipe(NAME, name="eager")
    always = eager.calibration._replace(slope=0.0, offset=10.0)
    eager.cfg["calibration"] = always._asdict()
    return nlp


def test_a_second_detector_keeps_its_results_apart(detector, two_detectors, host):
    doc = Doc(host.vocab).from_bytes(two_detectors(host(STORY)).to_bytes())
    first, second = doc._.by_component[NAME], doc._.by_component["eager"]
    assert summary(doc) == summary(detector(STORY))
    assert {governor.i: score for governor, score in first.trigger_scores} == scores(doc)
    assert {governor.i: round(score) for governor, score in second.trigger_scores} == dict.fromkeys(scores(doc), 1)
    assert len(second.trigger_suggestions) > len(first.trigger_suggestions)
    assert second.presuppositions == first.presuppositions != []


def test_each_detector_is_scored_on_its_own_results(two_detectors, examples):
    annotated = [Example(two_detectors(eg.predicted.copy()), eg.reference) for eg in examples]
    assert two_detectors.get_pipe(NAME).score(annotated)["trigger_acc"] > 0.5
    assert two_detectors.get_pipe("eager").score(annotated)["trigger_acc"] == 0.5
