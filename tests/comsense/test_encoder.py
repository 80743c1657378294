"""The layer that a transformer feeds, with spaCy's own small encoder in the transformer's place."""

import numpy as np
import spacy
from thinc.api import Adam, fix_random_seed

from spacy_satire.files.labelled import create_corpus

TOK2VEC = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    **{"width": 16, "depth": 1, "embed_size": 500, "window_size": 1, "maxout_pieces": 2},
    **{"subword_features": False, "pretrained_vectors": None},
}
ENCODER = {"@architectures": "spacy_satire.EncoderScores.v1", "max_words": 30, "tok2vec": TOK2VEC}


def test_it_learns_explains_and_is_saved(root, host, tmp_path):
    fix_random_seed(0)
    examples = create_corpus(str(root / "corpus" / "samples" / "labelled.jsonl"))(None)
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "comsense_classifier",
        config={"excerpts": 0.0, "model": {"lexical": None, "vectors": ENCODER, "encoder": None, "screen": None}},
    )
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.003)
    losses = [nlp.update(examples, sgd=optimizer)["comsense_classifier"] for _ in range(60)]
    assert losses[-1] < losses[0] / 5

    nlp.to_disk(tmp_path)
    docs = list(spacy.load(tmp_path).pipe([host(""), *(eg.predicted.copy() for eg in examples)]))[1:]
    assert [doc._.satire_margin > 0 for doc in docs] == [eg.reference.cats["SATIRE"] == 1 for eg in examples]
    assert np.isclose(sum(p.contribution for p in docs[0]._.satire_explanation), docs[0]._.satire_margin)
    assert docs[0]._.satire_explanation[0].words
