import os
from pathlib import Path

import pytest
import spacy
import srsly

ROOT = Path(__file__).parents[1]

os.environ["HF_HUB_OFFLINE"] = "1"  # so that neither datasets nor datatrove can contact the hub


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def host():
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session")
def graph_nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("nrg_builder")
    return nlp


@pytest.fixture(scope="session")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("comsense_classifier")
    return nlp


@pytest.fixture(scope="session")
def whole():
    nlp = spacy.load("en_core_web_sm")
    for name in "nrg_builder", "comsense_classifier", "presupposition_finder", "adverb_trigger_detector":
        nlp.add_pipe(name)
    return nlp


@pytest.fixture(scope="session")
def samples():
    return {path.stem: path.read_text("utf8") for path in sorted((ROOT / "corpus" / "samples").glob("*.txt"))}


@pytest.fixture(scope="session")
def labelled_rows():
    return list(srsly.read_jsonl(ROOT / "corpus" / "samples" / "labelled.jsonl"))
