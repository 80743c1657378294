from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

NAME = "adverb_trigger_detector"


def token_scores(doc):
    return [(token.i, token._.trigger_score) for token in doc if token._.trigger_score is not None]


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_old_weights_give_their_scores_and_can_be_saved_again(root, tmp_path, release):
    stored = root / "tests" / "stored" / release
    nlp = spacy.load(stored / "pipeline", enable=[NAME])
    nlp.to_disk(tmp_path)
    again = spacy.load(tmp_path, enable=[NAME])
    assert nlp.get_pipe(NAME).labels == ("again", "also", "still", "too", "yet")
    for doc in DocBin().from_disk(stored / "docs.spacy").get_docs(nlp.vocab):
        expected = token_scores(doc)
        assert [(governor.i, score) for governor, score in doc._.trigger_scores] == expected
        for pipeline in nlp, again:
            doc.user_data.clear()
            assert dict(token_scores(pipeline(doc))) == pytest.approx(dict(expected), abs=1e-6)


@pytest.mark.parametrize("setting", [{"width": 32}, {"adverbs": ["even", "also", "still", "too", "yet"]}])
def test_old_weights_fit_no_other_model(root, setting):
    with pytest.raises(ValueError, match="were trained for"):
        spacy.load(root / "tests" / "stored" / "0.2" / "pipeline", config={"components": {NAME: {"model": setting}}})


def test_an_old_window_model_gives_its_scores(host):
    sizes = {"width": 8, "depth": 1, "embed_size": 20, "window_size": 1, "maxout_pieces": 2}
    tok2vec = {
        "@architectures": "spacy.HashEmbedCNN.v2",
        **sizes,
        "subword_features": False,
        "pretrained_vectors": None,
    }
    model = {
        "@architectures": "spacy_presup.WindowModel.v1",
        "encoder": {"@architectures": "spacy_presup.Tok2VecEncoder.v1", "tok2vec": tok2vec},
        "pooling": {"@layers": "spacy_presup.weighted_pooling.v1"},
        "hidden_width": 8,
    }
    component = spacy.blank("en").add_pipe(NAME, config={"model": model})
    component.from_bytes(Path(__file__).with_name("window_model_0.2.zip").read_bytes())
    text = "The council approved a budget. It also raised fees.\n\nThe mayor said they were fair. She left again."
    scores = [score for _, score in component(host(text))._.trigger_scores]
    assert scores == pytest.approx([0.668986, 0.65565, 0.597144, 0.580863, 0.59509, 0.660915], abs=1e-5)
