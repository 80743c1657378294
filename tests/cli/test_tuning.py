"""`evaluate` and `train`."""

import json

import numpy as np
import pytest
import spacy
from scipy.stats import binomtest
from sklearn import metrics

from spacy_satire.cli.tuning import comparison
from spacy_satire.cli.tuning.figures import Judged, evaluate
from spacy_satire.files.article import Article
from spacy_satire.files.labels import Labelled


def judged(labels, scores, outlet=None):
    rows = [Labelled(Article(i, "", f"Text {i}."), bool(label), outlet) for i, label in enumerate(labels)]
    return Judged.of(rows, scores, np.array(scores) >= 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    labels = rng.random(200) < 0.3
    scores = np.round(np.clip(rng.normal(0.35 + 0.3 * labels, 0.2), 0, 1), 2)
    figures, flagged = evaluate(judged(labels, scores), 0.8), scores >= 0.5
    expected = [*metrics.precision_recall_fscore_support(labels, flagged, average="binary")[:3]]
    expected.append(metrics.roc_auc_score(labels, scores))
    for name, value in zip(["precision", "recall", "f1", "auc"], expected, strict=True):
        assert figures[name]["low"] < figures[name]["value"] == pytest.approx(value)
    interval = binomtest(int((labels & flagged).sum()), int(labels.sum())).proportion_ci(method="wilson")
    assert (figures["recall"]["low"], figures["recall"]["high"]) == pytest.approx(tuple(interval))
    precisions, recalls, _ = metrics.precision_recall_curve(labels, scores)
    strict = scores >= figures["for_precision"]["threshold"]
    assert metrics.precision_score(labels, strict) >= 0.8
    assert metrics.recall_score(labels, strict) == pytest.approx(recalls[precisions >= 0.8].max())


def test_the_worst_errors_come_first_and_a_precision_may_be_out_of_reach():
    figures = evaluate(judged([0, 0, 1, 1, 1], [0.6, 0.99, 0.4, 0.1, 0.9]), 0.95)
    assert [[error["id"] for error in figures[kind]] for kind in ("false_alarms", "misses")] == [[1, 0], [3, 2]]
    assert figures["for_precision"]["threshold"] is None


def test_one_label_gives_the_figures_that_it_can():
    figures = evaluate(judged([0, 0], [0.1, 0.9]), 0.95)
    assert (figures["sincere_flagged"]["value"], figures["recall"], figures["auc"]) == (0.5, None, None)


def test_evaluate_measures_the_scores_that_score_gives(run, write, tmp_path, labelled_rows):
    rows = [{"text": row["text"], "truth": row["label"], "url": "<b>.example/1"} for row in labelled_rows]
    rows[0]["truth"] = "real" if rows[0]["truth"] == "SATIRE" else "satire"
    rows[0]["text"] += " <script>x()</script>"
    result = run("evaluate", write(rows), "--label-column", "truth", "-o", "e.json", "--report", "e.html")
    figures, page = json.loads((tmp_path / "e.json").read_text()), (tmp_path / "e.html").read_text()
    labels = [row["truth"].upper() == "SATIRE" for row in rows]
    scores = [record["satire_score"] for record in run("score", "in.jsonl").records]
    assert figures["auc"]["value"] == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert [(outlet["outlet"], outlet["texts"]) for outlet in figures["outlets"]] == [("<b>.example", len(rows))]
    assert f"{figures['f1']['value']:.3f} (" in result.stdout
    assert (page.count("<svg"), "x()</script>" in page, "<b>.example" in page) == (3, False, False)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"text": "A.", "label": "true"}], 'line 1: it needs a "label" of SATIRE or REAL'),
        ([{"text": "A.", "kind": "SATIRE"}], 'it needs a "label"'),
        ([{"text": "Мэр города открыл новый мост", "label": 0}], "No English text"),
    ],
)
def test_a_table_that_cannot_be_measured_is_refused(run, write, rows, message):
    assert message in run("evaluate", write(rows), status=2).stderr


def test_spacys_own_evaluate_does_not_pass_off_no_texts_as_a_score(nlp):
    with pytest.raises(ValueError, match="spacy-satire evaluate"):
        nlp.evaluate([])


def test_train_learns_the_users_labels_into_a_pipeline(run, write, tmp_path):
    """Here ferries are satire and clinics are not, which the bundled weights cannot know."""
    days, things = "Monday Tuesday Friday Sunday".split(), "plan budget report offer review deal bill".split()
    rows = [
        {"text": f"The {board} board discussed the {thing} on {day}.", "label": int(board == "ferry"), "outlet": board}
        for board in ("ferry", "clinic")
        for thing in things
        for day in days
    ]
    (tmp_path / "mine").mkdir()
    shown = " ".join(run("train", write(rows), "-o", "mine").stdout.split())
    assert "The new model is better than the bundled one" in shown
    assert "share outlets with training (clinic, ferry)" in shown
    texts = [f"The {board} board discussed the charter on Thursday." for board in ("ferry", "clinic")]
    assert [doc._.is_satire for doc in spacy.load(tmp_path / "mine").pipe(texts)] == [True, False]
    records = run("score", write([{"text": text} for text in texts], "new.jsonl"), "--model", "mine").records
    assert [record["is_satire"] for record in records] == [True, False]
    assert "Pass --overwrite" in run("train", "in.jsonl", "-o", "mine", status=2).stderr


def test_train_replaces_no_folder_of_the_users_and_needs_enough_labels(run, write, tmp_path):
    name = write([{"text": "Anna left.", "label": 1}])
    assert "did not write it" in run("train", name, "-o", ".", "--overwrite", status=2).stderr
    assert "at least 10 of each label" in run("train", name, "-o", "mine", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_worse_model_is_called_worse(capsys):
    labels = [0, 1] * 30
    comparison.compare(judged(labels, labels, "a"), judged(labels, labels[::-1], "a"), judged([0], [0], "b").rows)
    assert capsys.readouterr().out.splitlines()[-1] == "The new model is worse than the bundled one in F1 and AUC."
