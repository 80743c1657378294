import pytest
import spacy
from spacy.tokens import DocBin

from spacy_presup.detector.corpus import create_corpus
from spacy_presup.detector.miner.mining import delete_triggers
from spacy_presup.detector.miner.samples import Sampler, mark


@pytest.fixture(scope="session")
def detector():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("adverb_trigger_detector", config={"threshold": 0.5})
    return nlp


@pytest.fixture(scope="session")
def examples(host, tmp_path_factory):
    verbs = "left resigned waved voted agreed objected".split()
    docs = list(delete_triggers(host, [f"The mayor {verb} on Monday. She also {verb} on Friday." for verb in verbs]))
    mark(docs, Sampler(docs).balanced(), "all")
    path = tmp_path_factory.mktemp("mined") / "train.spacy"
    DocBin(docs=docs).to_disk(path)
    return create_corpus(str(path), "all")(None)


@pytest.fixture(scope="session")
def finder():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("presupposition_finder")
    return nlp
