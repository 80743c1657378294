"""What training sees: excerpts, batches, and the split of one file."""

import csv

import numpy as np
import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam

from spacy_satire.comsense.features.extract import extract_articles
from spacy_satire.comsense.training.batcher import OutletBatcher
from spacy_satire.comsense.training.excerpts import excerpt
from spacy_satire.files.labelled import create_split_corpus


def test_an_excerpt_has_the_features_of_its_sentences_alone(host, nlp):
    first, second = "Anna Kemp left the town.", '"The town is too small for the job," Tom Birch said.'
    analyse = nlp.get_pipe("comsense_classifier").analyse
    whole, alone = extract_articles([analyse(host(text))[0] for text in (f"{first} {second}", second)])
    part = excerpt(whole, 1, 1)
    assert [len(part.spans[name]) for name in ("entity", "action", "quote", "sentence")] == [1, 1, 1, 1]
    assert part.edges["quote"].ends.tolist() == [[0, 0]]
    assert [column.tolist() for column in part.bags["quote"][:3]] == [
        column.tolist() for column in alone.bags["quote"][:3]
    ]


def test_lone_quotes_teach_more_of_a_quote_than_its_article_does(host):
    texts = {
        '"We shall rebuild the pier," Tom Birch said. ' + "The goose won the vote. " * 30: 1.0,
        '"We have closed the road," Ann Kemp said. ' + "The council met today. " * 30: 0.0,
    }
    examples = [Example.from_dict(host(text), {"cats": {"SATIRE": label}}) for text, label in texts.items()]

    def quote_errors(lone_quotes):
        model = {"encoder": None, "screen": None, "lexical": {"min_texts": 1}}
        config = {"lone_quotes": lone_quotes, "excerpts": 0, "model": model}
        classifier = spacy.blank("en").add_pipe("comsense_classifier", config=config)
        classifier.initialize(lambda: examples)
        optimizer = Adam(0.01)
        for _ in range(30):
            classifier.update(examples, sgd=optimizer)
        return sum(abs(classifier(host(text))._.quote_scores[0].score - label) for text, label in texts.items())

    assert quote_errors(lone_quotes=True) < quote_errors(lone_quotes=False) / 2


def test_batches_balance_the_labels_and_damp_a_big_outlet():
    np.random.seed(0)
    outlets = np.array(["big"] * 16_000 + ["small"] * 1000 + ["joker"] * 100)
    drawn = outlets[OutletBatcher(64, 1000, True).draw(outlets.tolist(), outlets == "joker")]
    assert [(drawn == name).mean() for name in ("joker", "big", "small")] == pytest.approx(
        [3 / 6, 2 / 6, 1 / 6], abs=0.02
    )


def test_one_file_is_split_by_outlet(tmp_path):
    rows = [(f"Story {i}.", "satire" if i % 2 else "REAL", f"outlet {i % 10}") for i in range(40)]
    with (tmp_path / "a.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=";").writerows([("Body", "Label", "Outlet"), *rows])
    train, dev = (create_split_corpus(part, str(tmp_path / "a.csv"), None)(None) for part in ("train", "dev"))
    assert (len(train), sorted(eg.reference.cats["SATIRE"] for eg in dev)) == (32, [0] * 4 + [1] * 4)
    assert not set.intersection(*({eg.reference.user_data["outlet"] for eg in part} for part in (train, dev)))
