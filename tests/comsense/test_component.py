import pickle
import subprocess
import sys
import textwrap

import pytest
import spacy

from spacy_satire.comsense.component import ComsenseClassifier

CUSTOM = {"model": {"quote_categories": 5}}


def test_bundled_weights_tell_the_samples_apart(nlp, samples):
    flagged = {name for name, text in samples.items() if nlp(text)._.is_satire}
    assert flagged == {"committee", "meeting", "potholes"}


def test_cats_gain_two_keys_and_keep_the_others(nlp, samples):
    doc = nlp.make_doc(samples["meeting"])
    doc.cats["SPORT"] = 0.25
    doc = nlp(doc)
    assert type(doc._.satire_score) is float
    assert doc.cats == {"SPORT": 0.25, "SATIRE": doc._.satire_score, "REAL": 1 - doc._.satire_score}


def test_the_explanation_is_ordered_and_sums_to_the_margin(nlp, samples):
    doc = nlp(samples["meeting"])
    patterns = doc._.satire_explanation
    strengths = [abs(p.contribution) for p in patterns]
    assert strengths == sorted(strengths, reverse=True)
    assert sum(p.contribution for p in patterns) == pytest.approx(doc._.satire_margin)
    assert {"".join(c[0] for c in p.categories) for p in patterns} == {"E", "A", "Q", "S", "EA", "EQ"}
    spoken = {(p.spans[0].text, p.spans[1].text) for p in patterns if p.role == "speaker"}
    assert spoken == {(q.source.text, q.span.text) for q in doc._.nrg.quotes}


def test_odd_texts_score_the_same_alone_and_in_a_batch(nlp, host, samples):
    texts = ["", " \n", "...", "Rain", samples["meeting"], "The river rose overnight.", samples["ferry"]]
    classifier = nlp.get_pipe("comsense_classifier")
    batched = [doc._.satire_score for doc in classifier.pipe(host(text) for text in texts)]
    assert batched == [nlp(text)._.satire_score for text in texts]
    assert batched[:3] == [classifier.calibration.prior] * 3
    assert max(batched[:4]) < classifier.threshold


def test_the_builder_and_the_solver_do_not_change_the_score(nlp, graph_nlp, samples):
    other = spacy.blank("en")
    other.add_pipe("comsense_classifier", config={"solver": "ilp"})
    for text in samples.values():
        assert other(graph_nlp(text))._.satire_score == pytest.approx(nlp(text)._.satire_score)


def test_the_lemmatizer_and_the_attribute_ruler_are_not_needed(nlp, samples):
    with nlp.select_pipes(disable=["attribute_ruler", "lemmatizer"]):
        without = [nlp(text)._.satire_score for text in samples.values()]
    assert without == [nlp(text)._.satire_score for text in samples.values()]


def test_the_prior_shifts_the_odds(nlp, host, samples):
    def odds(p):
        return p / (1 - p)

    rare = spacy.blank("en")
    rare.add_pipe("comsense_classifier", config={"prior": 0.01})
    usual = nlp(samples["goat"])._.satire_score
    shift = odds(0.01) / odds(nlp.get_pipe("comsense_classifier").calibration.prior)
    assert odds(rare(host(samples["goat"]))._.satire_score) == pytest.approx(odds(usual) * shift)


@pytest.mark.parametrize("factory", ["nrg_builder", "comsense_classifier"])
@pytest.mark.parametrize("missing", ["parser", "tagger", "ner"])
def test_a_missing_host_component_is_named(host, factory, missing):
    component = spacy.blank("en").add_pipe(factory)
    with pytest.raises(ValueError, match=f"nothing from: {missing}.*en_core_web_sm"):
        component(host("Anna left early.", disable=[missing, "lemmatizer"]))


@pytest.mark.parametrize("factory", ["nrg_builder", "comsense_classifier"])
def test_another_language_is_refused(factory):
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("de").add_pipe(factory)
    with pytest.raises(ValueError, match="English only"):
        spacy.blank("en").add_pipe(factory)(spacy.blank("de")("Guten Tag"))


@pytest.mark.parametrize(
    "config",
    [{"threshold": 50}, {"prior": 0.0}, {"satire_cost": 0}, {"solver": "guess"}, {"model": {"variant": "X"}}],
)
def test_a_bad_setting_is_refused(config):
    with pytest.raises(ValueError):
        spacy.blank("en").add_pipe("comsense_classifier", config=config)


def test_an_untrained_model_gives_no_score_even_after_saving(host, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config=CUSTOM)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for pipeline in nlp, spacy.load(tmp_path):
        with pytest.raises(ValueError, match="never been trained"):
            pipeline(host("Anna left."))


def test_a_saved_pipeline_holds_its_own_weights(nlp, samples, tmp_path, monkeypatch):
    score = nlp(samples["meeting"])._.satire_score
    nlp.to_disk(tmp_path)
    monkeypatch.setattr(ComsenseClassifier, "bundled_path", tmp_path / "gone")
    doc = spacy.load(tmp_path, config={"components.comsense_classifier.threshold": 1.0})(samples["meeting"])
    assert (doc._.satire_score, doc._.is_satire) == (score, False)


@pytest.mark.parametrize(
    ("damage", "error", "message"),
    [
        (lambda path: path.unlink(), FileNotFoundError, "weights.zip"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), ValueError, "truncated or corrupt"),
        (
            lambda path: path.write_bytes((d := path.read_bytes())[:9000] + b"?" * 9 + d[9009:]),
            ValueError,
            "corrupt",
        ),
    ],
    ids=["missing", "truncated", "altered"],
)
def test_damaged_weights_never_fall_back_on_the_bundled_ones(tmp_path, damage, error, message):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier")
    nlp.to_disk(tmp_path)
    damage(tmp_path / "comsense_classifier" / "weights.zip")
    with pytest.raises(error, match=message):
        spacy.load(tmp_path)


def test_weights_of_another_model_are_refused(nlp):
    other = spacy.blank("en").add_pipe("comsense_classifier", config=CUSTOM)
    with pytest.raises(ValueError, match="were trained for"):
        other.from_bytes(nlp.get_pipe("comsense_classifier").to_bytes())


def test_the_pipeline_survives_pickle(nlp, samples):
    score = nlp(samples["potholes"])._.satire_score
    assert pickle.loads(pickle.dumps(nlp))(samples["potholes"])._.satire_score == score


def test_creating_a_pipeline_registers_us_and_imports_nothing_heavy():
    code = """
        import sys, spacy
        assert spacy.blank("en").has_factory("comsense_classifier")
        print(*{"highspy", "scipy", "sklearn"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", textwrap.dedent(code)], text=True).strip() == ""


def test_it_runs_in_a_memory_zone_and_leaves_no_strings(whole):
    whole("Anna left.")
    before = len(whole.vocab.strings)
    with whole.memory_zone():
        speaker = whole('"I lost again," Zorblat Quux said.')._.quote_scores[0].speaker.name
    assert (speaker, len(whole.vocab.strings)) == ("Zorblat Quux", before)


def test_explanations_and_quote_scores_cost_nothing_unless_wanted(nlp, host, samples, monkeypatch):
    expected = nlp(samples["meeting"])._.satire_score
    monkeypatch.delattr("spacy_satire.comsense.scoring.explain")
    monkeypatch.delattr("spacy_satire.comsense.scoring.extract_quotes")
    classifier = spacy.blank("en").add_pipe("comsense_classifier", config={"explain": False, "score_quotes": False})
    doc = classifier(host(samples["meeting"]))
    assert (doc._.satire_score, doc._.satire_explanation, doc._.quote_scores) == (expected, None, None)
