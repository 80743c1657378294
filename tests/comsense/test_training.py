"""Training, in Python and through spaCy's commands, with no --code."""

import subprocess
import sys

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import SGD, fix_random_seed

from spacy_satire.core.calibration import Calibration
from spacy_satire.files.labelled import create_corpus


@pytest.fixture(scope="module")
def examples(root):
    return create_corpus(str(root / "corpus" / "samples" / "labelled.jsonl"))(None)


@pytest.fixture(scope="module")
def unparsed(labelled_rows, tmp_path_factory):
    docs = list(spacy.blank("en").pipe(row["text"] for row in labelled_rows))
    for doc, row in zip(docs, labelled_rows, strict=True):
        doc.cats = {"SATIRE": float(row["label"] == "SATIRE")}
    path = tmp_path_factory.mktemp("data") / "labelled.spacy"
    DocBin(docs=docs).to_disk(path)
    return path


def run_spacy(*args):
    result = subprocess.run([sys.executable, "-m", "spacy", *map(str, args)], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("config", ["comsense", "comsense_f", "comsense_q"])
def test_overfit_save_and_load(root, examples, tmp_path, config):
    fix_random_seed(0)
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(root / "configs" / f"{config}.cfg"), auto_fill=True)
    nlp.initialize(lambda: examples)
    with pytest.raises(ValueError, match="never been trained"):
        nlp(examples[0].predicted.copy())
    optimizer = SGD(0.5)
    losses = [nlp.update(examples, sgd=optimizer)["comsense_classifier"] for _ in range(150)]
    assert losses[-1] < losses[0] / 5
    nlp.get_pipe("comsense_classifier").calibrate(examples)
    assert nlp.evaluate(examples)["satire_f"] == 1

    nlp.to_disk(tmp_path)
    before, after = ([n(eg.predicted.copy())._.satire_score for eg in examples] for n in (nlp, spacy.load(tmp_path)))
    assert after == before


def test_train_assemble_evaluate_and_package(root, unparsed, labelled_rows, tmp_path):
    paths = ["--paths.train", root / "corpus" / "samples" / "labelled.jsonl", "--paths.dev", unparsed]
    steps = ["--training.max_steps", 41, "--training.eval_frequency", 20]
    run_spacy("train", root / "configs" / "comsense.cfg", "--output", tmp_path, *paths, *steps)
    run_spacy(
        "assemble",
        root / "configs" / "assemble.cfg",
        tmp_path / "whole",
        "--paths.classifier",
        tmp_path / "model-best",
    )
    run_spacy("evaluate", tmp_path / "whole", unparsed, "--output", tmp_path / "scores.json")
    run_spacy("package", tmp_path / "whole", tmp_path, "--name", "mine", "--version", "1.0", "--build", "none")

    assert srsly.read_json(tmp_path / "scores.json")["satire_auc"] == 1
    requirements = srsly.read_json(tmp_path / "en_mine-1.0" / "meta.json")["requirements"]
    packaged = spacy.load(tmp_path / "en_mine-1.0" / "en_mine" / "en_mine-1.0")
    assert any(r.replace("_", "-").startswith("spacy-satire") for r in requirements)
    assert packaged.get_pipe("comsense_classifier").calibration.slope != Calibration().slope
    assert [packaged(row["text"])._.is_satire for row in labelled_rows[:2]] == [True, False]


def test_training_behind_a_frozen_host_with_the_stock_reader(root, unparsed, labelled_rows, tmp_path):
    config = spacy.util.load_config(root / "configs" / "comsense.cfg")
    frozen = ["tok2vec", "tagger", "parser", "ner"]
    config["nlp"]["pipeline"] = [*frozen, "comsense_classifier"]
    config["components"].update({name: {"source": "en_core_web_sm"} for name in frozen})
    config["corpora"] = {name: {"@readers": "spacy.Corpus.v1", "path": str(unparsed)} for name in ("train", "dev")}
    config["training"].update(frozen_components=frozen, annotating_components=frozen, max_steps=21, eval_frequency=20)
    config.to_disk(tmp_path / "config.cfg")
    run_spacy("train", tmp_path / "config.cfg", "--output", tmp_path)
    nlp = spacy.load(tmp_path / "model-best")
    assert [nlp(row["text"])._.is_satire for row in labelled_rows[:2]] == [True, False]


def test_the_bundled_model_can_be_trained_further(host, samples):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier", config={"screen": False})  # so that both margins are of one stage
    optimizer = nlp.resume_training(sgd=SGD(0.5))
    before = nlp(host(samples["ferry"]))._.satire_margin
    nlp.update([Example.from_dict(host(samples["ferry"]), {"cats": {"SATIRE": 1.0}})], sgd=optimizer)
    assert nlp(host(samples["ferry"]))._.satire_margin > before


@pytest.mark.parametrize("cats", [{"SATIRE": 1.0}, {"satire": 1.0}])
def test_training_needs_both_labels(host, cats):
    nlp = spacy.blank("en")
    nlp.add_pipe("comsense_classifier")
    with pytest.raises(ValueError, match="needs both kinds"):
        nlp.initialize(lambda: [Example.from_dict(host("Anna left."), {"cats": cats})])


def test_the_reader_names_a_bad_record(tmp_path):
    srsly.write_jsonl(tmp_path / "a.jsonl", [{"text": "One.", "label": "satire"}, {"text": "Two.", "label": "fake"}])
    with pytest.raises(ValueError, match=r"a\.jsonl, line 2"):
        create_corpus(str(tmp_path))(None)


def test_the_reader_prefers_text_and_leaves_out_empty_rows(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("text,content,is_satire\nOne.,x,TRUE\n,x,TRUE\nTwo.,x,0\n")
    examples = create_corpus(str(tmp_path))(None)
    assert [(eg.text, eg.reference.cats["SATIRE"]) for eg in examples] == [("One.", 1), ("Two.", 0)]
    assert "line 3 has no text" in caplog.text


def test_the_reader_takes_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "a.JSONL").write_bytes('{"Text": "Café.", "LABEL": " Satire"}\r\n\r\n'.encode("utf-8-sig"))
    (example,) = create_corpus(str(tmp_path))(None)
    assert (example.reference.text, example.reference.cats["SATIRE"]) == ("Café.", 1.0)
