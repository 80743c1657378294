import numpy as np
import pytest
import spacy
from thinc.api import Adam, fix_random_seed, get_current_ops


@pytest.mark.parametrize(
    ("config", "needs", "overrides", "learn_rate"),
    [
        ("triggers", "numpy", {}, 0.003),
        ("triggers_paper", "torch", {"components.adverb_trigger_detector.model.encoder.units": 16}, 0.02),
        ("triggers_transformer", "spacy_transformers", {}, 0.0001),
    ],
)
def test_overfit_save_and_load(root, examples, tmp_path, config, needs, overrides, learn_rate):
    pytest.importorskip(needs)
    fix_random_seed(0)
    config = spacy.util.load_config(root / "configs" / f"{config}.cfg", overrides=overrides)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize(lambda: examples)
    optimizer = Adam(learn_rate)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["trigger_acc"] == 1
    nlp.to_disk(tmp_path)
    before, after = ([t._.trigger_score for t in n(examples[0].predicted.copy())] for n in (nlp, spacy.load(tmp_path)))
    assert after == before


def train(examples, **model):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("adverb_trigger_detector", config={"threshold": 0.0, "model": {"width": 16, **model}})
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.003)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    return nlp


def test_a_models_adverbs_are_its_own_and_are_saved(examples, host, tmp_path):
    train(examples, adverbs=["also", "even"]).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp.get_pipe("adverb_trigger_detector").labels == ("also", "even")
    assert nlp.evaluate(examples)["trigger_acc"] == 1

    plain, hidden, seen = (nlp(host(f"The mayor {adverb}left.")) for adverb in ("", "even ", "still "))
    assert list(plain._.trigger_suggestions[0].adverbs) == ["also", "even"]
    assert hidden._.trigger_scores[0].score == plain._.trigger_scores[0].score != seen._.trigger_scores[0].score
    assert [found.kind for found in seen._.presuppositions] == ["continuation"]
    with pytest.raises(ValueError, match="were trained for"):
        spacy.load(tmp_path, config={"components.adverb_trigger_detector.model.adverbs": ["even", "also"]})


@pytest.mark.parametrize("adverbs", [[], ["Also"], ["too", "too"], ["no longer"]])
def test_adverbs_that_no_token_could_match_are_refused(adverbs):
    with pytest.raises(ValueError, match="different words in lower case"):
        spacy.blank("en").add_pipe("adverb_trigger_detector", config={"model": {"adverbs": adverbs}})


def test_a_config_can_swap_the_encoder_and_the_pooling(examples, tmp_path):
    encoder = {"@layers": "with_array.v1", "layer": {"@layers": "Maxout.v1", "nO": 24}}
    train(examples, encoder=encoder, pooling={"@layers": "reduce_mean.v1"}).to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["trigger_acc"] == 1


def window_pipeline(**settings):
    sizes = {"width": 16, "depth": 1, "embed_size": 200, "window_size": 1, "maxout_pieces": 2}
    tok2vec = {"@architectures": "spacy.HashEmbedCNN.v2", "subword_features": False, "pretrained_vectors": None}
    model = {
        "@architectures": "spacy_presup.WindowModel.v1",
        "encoder": {"@architectures": "spacy_presup.Tok2VecEncoder.v1", "tok2vec": tok2vec | sizes},
        "pooling": {"@layers": "spacy_presup.weighted_pooling.v1"},
        "hidden_width": 16,
    }
    nlp = spacy.blank("en")
    nlp.add_pipe("adverb_trigger_detector", config={"threshold": 0.0, "model": model | settings})
    return nlp


def test_a_model_with_one_head_learns_where_and_names_no_adverb(examples, host, tmp_path):
    fix_random_seed(0)
    nlp, optimizer = window_pipeline(second_head=False), Adam(0.02)
    nlp.initialize(lambda: examples)
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp.evaluate(examples)["trigger_acc"] == 1
    assert [suggestion.adverbs for suggestion in nlp(host("The mayor left."))._.trigger_suggestions] == [{}]
    assert nlp(host("Hello!"))._.trigger_suggestions == []


def test_a_window_model_refuses_a_gpu_at_once(monkeypatch):
    monkeypatch.setattr(get_current_ops(), "device_type", "gpu")
    with pytest.raises(ValueError, match="only on the CPU"):
        window_pipeline()


def test_the_loss_at_even_odds(examples):
    component = train(examples).get_pipe("adverb_trigger_detector")
    loss, gradient = component.get_loss(examples, np.zeros((12, 6)))
    assert loss == pytest.approx(np.log(2) + 0.5 * np.log(5) / 2)  # half the samples teach the second head
    assert sorted(12 * gradient[:, 0]) == pytest.approx([-0.5] * 6 + [0.5] * 6)


def test_calibration_tempers_an_overfitted_model_and_is_saved(examples, tmp_path):
    nlp = train(examples)
    nlp.get_pipe("adverb_trigger_detector").calibrate(examples)
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(eg.predicted.copy() for eg in examples)
    scores = sorted(score for doc in docs for _, score in doc._.trigger_scores)
    assert scores == pytest.approx([1 / 8] * 6 + [7 / 8] * 6, abs=0.06)  # Platt's targets for six of each


def test_starting_afresh_keeps_nothing_of_the_bundled_weights(examples, host):
    def initial_weights(is_used):
        component = spacy.blank("en").add_pipe("adverb_trigger_detector")
        if is_used:
            component(host("Anna left."))
        fix_random_seed(0)
        component.initialize(lambda: examples)
        return [node.get_param(name) for node in component.model.walk() for name in sorted(node.param_names)]

    np.testing.assert_equal(initial_weights(is_used=True), initial_weights(is_used=False))
