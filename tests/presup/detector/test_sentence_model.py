import numpy as np
import pytest
from thinc.api import Linear, fix_random_seed, with_array

from spacy_presup.detector.candidates import find_candidates
from spacy_presup.detector.layers.weighted_pooling import weighted_pooling
from spacy_presup.detector.loss import NEGATIVE, cross_entropy
from spacy_presup.detector.sentence_model import build_sentence_model
from spacy_satire.core.parse import Parse


@pytest.mark.parametrize("encoder", [None, with_array(Linear(5))], ids=["the CNN", "an encoder of another width"])
def test_the_gradient_matches_finite_differences(host, samples, encoder):
    fix_random_seed(0)
    model = build_sentence_model(8, 1, 12, 50, weighted_pooling(), encoder=encoder)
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
