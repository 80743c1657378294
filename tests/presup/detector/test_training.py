import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from thinc.api import Adam, fix_random_seed

from spacy_presup.detector.candidates import find_candidates
from spacy_presup.detector.corpus import create_corpus
from spacy_presup.detector.layers.weighted_pooling import weighted_pooling
from spacy_presup.detector.loss import NEGATIVE, cross_entropy
from spacy_presup.detector.miner.mining import delete_triggers
from spacy_presup.detector.miner.samples import Sampler, mark
from spacy_presup.detector.sentence_model import build_sentence_model
from spacy_satire.core.parse import Parse


@pytest.fixture(scope="module")
def examples(host, tmp_path_factory):
    verbs = "left resigned waved voted agreed objected".split()
    docs = list(delete_triggers(host, [f"The mayor {verb} on Monday. She also {verb} on Friday." for verb in verbs]))
    mark(docs, Sampler(docs).balanced(), "all")
    path = tmp_path_factory.mktemp("mined") / "train.spacy"
    DocBin(docs=docs).to_disk(path)
    return create_corpus(str(path), "all")(None)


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


def test_the_default_models_gradient_matches_finite_differences(host, samples):
    fix_random_seed(0)
    model = build_sentence_model(8, 1, 12, 50, weighted_pooling())
    parses = [Parse(host(samples["ferry"])), Parse(host("Anna left."))]
    batch = [model.attrs["read"](model, [parse], [find_candidates(parse)]) for parse in parses]
    model.initialize(X=batch)
    rng = np.random.default_rng(0)
    learned = [(node, name) for node in model.walk() for name in node.param_names if name in ("E", "W", "b")]
    for node, name in learned:
        node.set_param(name, rng.normal(scale=0.15, size=node.get_param(name).shape).astype("f"))
    labels = rng.integers(NEGATIVE, 2, size=sum(map(len, batch)))

    logits, backprop = model.begin_update(batch)
    backprop(cross_entropy(logits, labels, 0.5)[1])
    for node, name in learned:
        weights, gradient = node.get_param(name), node.get_grad(name)
        step = 1e-3 * gradient / np.linalg.norm(gradient)
        losses = []
        for sign in 1, -1:
            node.set_param(name, weights + sign * step)
            losses.append(cross_entropy(model.predict(batch).astype(float), labels, 0.5)[0])
        node.set_param(name, weights)
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * step).sum(), rel=0.03), (node.name, name)


def test_the_bilstm_matches_pytorchs_own_and_ignores_padding():
    torch = pytest.importorskip("torch")
    from spacy_presup.detector.layers.bilstm import MaskedBiLSTM

    torch.manual_seed(0)
    ours, theirs = MaskedBiLSTM(4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    directions = zip(ours.directions, ("", "_reverse"), strict=True)
    theirs.load_state_dict(
        {key + suffix: value for lstm, suffix in directions for key, value in lstm.state_dict().items()}
    )
    rows, lengths = torch.randn(9, 4), [2, 6, 1]
    expected = torch.cat([theirs(sequence)[0] for sequence in rows.split(lengths)])
    assert torch.allclose(ours(rows, torch.tensor(lengths)), expected, atol=1e-6)
