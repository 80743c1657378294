"""The scripts of the satire paper's study, on the sample articles."""

import numpy as np
import pytest
import srsly
from spacy.tokens import DocBin

from scripts import cache
from scripts.studies.satire import ablate, compare, texts
from scripts.studies.satire.systems import SYSTEMS


@pytest.fixture
def corpus(host, labelled_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    docs = list(host.pipe(row["text"] for row in labelled_rows))
    for doc, row in zip(docs, labelled_rows, strict=True):
        doc.cats, doc.user_data = {"SATIRE": float(row["label"] == "SATIRE")}, {"id": row["id"], "outlet": None}
    (tmp_path / "corpus").mkdir()
    # The test part repeats the others, so a system that learns at all gets it right.
    for name, part in {"fold-0": docs[:12], "fold-1": docs[12:], "test": docs, "train": docs, "dev": docs}.items():
        DocBin(docs=part, store_user_data=True).to_disk(tmp_path / "corpus" / f"{name}.spacy")
    return tmp_path / "corpus"


@pytest.mark.parametrize(("system", "needs"), [("default", "numpy"), ("svm", "numpy"), ("conv", "torch")])
def test_a_system_is_trained_with_each_fold_held_out(corpus, labelled_rows, tmp_path, monkeypatch, system, needs):
    pytest.importorskip(needs)
    monkeypatch.setitem(SYSTEMS, "default", SYSTEMS["default"].but({"max_steps": 20}))
    if system == "conv":  # it takes a fixed number of epochs, in whole batches
        monkeypatch.setattr(compare, "read_corpus", lambda path: {k: v * 8 for k, v in texts.read_corpus(path).items()})
    compare.main(corpus, tmp_path / "runs", [system], seeds=1, dist=False, processes=1)
    (margins,) = compare.read_margins(tmp_path / "runs" / system)
    is_satire = np.array([row["label"] == "SATIRE" for row in labelled_rows])
    on_test = margins["test"][: len(is_satire)]
    assert {"fold-0", "fold-1.openings"} < set(margins)
    assert on_test[is_satire].mean() > on_test[~is_satire].mean()


def test_the_ablation_measures_each_variant(corpus, tmp_path, monkeypatch):
    variants = {name: ablate.VARIANTS[name].but({"max_steps": 20}) for name in ("everything", "no sentences")}
    monkeypatch.setattr(ablate, "VARIANTS", variants)
    ablate.main(corpus, tmp_path / "ablation.json")
    rows = srsly.read_json(tmp_path / "ablation.json")["AUC"]
    assert list(rows) == list(variants)
    assert rows["everything"]["articles"] == 1
