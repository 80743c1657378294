import numpy as np
import pytest

from spacy_satire.comsense.features.extract import Analysis, extract_articles
from spacy_satire.comsense.features.instance import TokenRows
from spacy_satire.comsense.inference.solve import infer
from spacy_satire.comsense.model.lexical import build_lexical_scores
from spacy_satire.comsense.model.network import build_comsense
from spacy_satire.comsense.model.token_rows import build_pretrained_scores, build_screen_scores
from spacy_satire.comsense.model.vectors import build_vector_scores
from spacy_satire.comsense.training.loss import structured_hinge
from spacy_satire.comsense.training.scorer import score_predictions
from spacy_satire.core.keys import key_of
from spacy_satire.core.parse import Parse
from spacy_satire.nrg.build import build_graph
from spacy_satire.nrg.rankers import bundled_rankers


def instance(doc):
    parse = Parse(doc)
    return extract_articles([Analysis(parse, build_graph(parse, bundled_rankers()))], with_words=True)[0]


def with_text_features(doc, rng):
    """Made-up rows from the encoder and the screen, at the tokens of the sentences."""
    plain = instance(doc)
    tokens = np.array([i for span in plain.spans["sentence"] for i in range(*span)], dtype=int)
    rows = {name: rng.normal(scale=0.05, size=(len(tokens), width)) for name, width in (("encoder", 4), ("screen", 1))}
    return plain._replace(token_rows={name: TokenRows(tokens, values.astype("f")) for name, values in rows.items()})


def random_model(instances, rng, variant, sentences, optional):
    layers = build_lexical_scores(1, 1000, 10.0), build_vector_scores(0.5, 1.0), build_pretrained_scores(0.4, 0.3)
    layers[-1].set_dim("nI", 4)
    model = build_comsense(*layers, build_screen_scores(1.0), variant, 2, 3, 4, sentences, 0.7, optional)
    model.initialize(X=instances)
    learned = [(n, p) for n in model.walk() for p in n.param_names if p.endswith((".W", ".b", ".roles"))]
    for node, name in learned:
        node.set_param(name, rng.normal(scale=0.05, size=node.get_param(name).shape).astype("f"))
    return model, learned


SHAPES = [("F", 2, False), ("F", 0, True), ("Q", 1, False)]


@pytest.mark.parametrize("shape", SHAPES)
def test_with_no_bias_a_vertexs_words_sum_to_its_contribution(host, samples, shape):
    rng = np.random.default_rng(0)
    instances = [with_text_features(host(text), rng) for text in [*samples.values(), ""]]
    model, _ = random_model(instances, rng, *shape)
    for name in model.param_names:
        model.get_param(name)[:] *= not name.endswith(".b")
    problem = model.predict(instances)
    categories = infer(problem)
    words, contributions = problem.word_scores(categories), problem.scores(categories)[0] @ [-1, 1]
    assert np.abs(contributions).max() > 0.01
    assert np.bincount(words.vertices, words.values, len(contributions)) == pytest.approx(contributions, abs=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("squared", [False, True])
def test_the_gradient_of_the_loss_matches_finite_differences(host, samples, shape, squared):
    rng = np.random.default_rng(0)
    instances = [with_text_features(host(text), rng) for text in [*samples.values(), ""]]
    is_satire = np.array([True, False, False, True, True, False])
    model, learned = random_model(instances, rng, *shape)

    problem, backprop = model.begin_update(instances)
    categories = infer(problem)
    backprop(structured_hinge(problem, categories, is_satire, 3.0, squared)[1])
    for node, name in learned:
        weights = node.get_param(name)
        direction = rng.normal(scale=2e-5, size=weights.shape).astype("f")
        losses = []
        for sign in 1, -1:
            node.set_param(name, weights + sign * direction)
            losses.append(structured_hinge(model.predict(instances), categories, is_satire, 3.0, squared)[0])
        node.set_param(name, weights)
        expected = (node.get_grad(name) * direction).sum()
        assert (losses[0] - losses[1]) / 2 == pytest.approx(expected, rel=0.02, abs=5e-8), name


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: "WASHINGTON (Reuters) - " + text,
        lambda text: "DES MOINES, IA—" + text,
        lambda text: "(CNN) " + text,
        lambda text: text + "\n\nAdvertisement\n\n(Reporting by Jane Doe; Editing by John Roe)",
        lambda text: text.replace('"We', "“We").replace(',"', ",”").replace("'", "’"),
        lambda text: text.replace(" the ", "\nthe "),
    ],
    ids=["agency", "dateline", "tag", "footer", "curly", "wrapped"],
)
def test_house_style_leaves_the_words_of_the_features_alone(host, dress):
    text = 'The mayor closed the bridge on Friday. "We won\'t take the risk," she said.'
    words = {key_of(t.lower_.replace("’", "'")) for t in host(dress(text))}
    plain, dressed = (words & set(instance(host(t)).bags["sentence"].keys.tolist()) for t in (text, dress(text)))
    assert len(plain) > 10
    assert dressed == plain


def test_scores_count_a_tie_as_half():
    scores = np.array([0.1, 0.6, 0.6, 0.9])
    result = score_predictions(np.array([False, False, True, True]), scores >= 0.5, scores)
    assert result == pytest.approx({"satire_p": 2 / 3, "satire_r": 1, "satire_f": 0.8, "satire_auc": 3.5 / 4})
