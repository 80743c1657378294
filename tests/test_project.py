"""The project as a whole: its smoke workflow, its wheel, and the bundled model on the real corpora."""

import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from scripts.data import sources
from scripts.data.cleaning import shuffled
from spacy_satire.comsense.training.scorer import score_predictions


@pytest.fixture
def checkout(root, tmp_path):
    copy = tmp_path / "checkout"
    for folder in "spacy_satire", "spacy_presup", "scripts", "configs", "corpus/samples":
        shutil.copytree(root / folder, copy / folder)
    for file in "project.yml", "pyproject.toml", "README.md", "NOTICE":
        shutil.copy(root / file, copy)
    return copy


def run_module(*args, cwd):
    result = subprocess.run([sys.executable, "-m", *args], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_smoke_workflow_runs_and_then_has_nothing_to_do(checkout):
    assert "Skipping" not in run_module("spacy", "project", "run", "smoke", cwd=checkout)
    assert zipfile.is_zipfile(checkout / "training" / "smoke" / "bundle" / "weights.zip")
    again = run_module("spacy", "project", "run", "smoke", cwd=checkout)
    assert again.count("Running command") == 1  # the fingerprint


def test_the_wheel_holds_the_weights_and_not_the_scripts(checkout):
    run_module("build", "--wheel", "--no-isolation", cwd=checkout)
    with zipfile.ZipFile(next((checkout / "dist").glob("*.whl"))) as wheel:
        sizes = {info.filename: info.file_size for info in wheel.infolist()}
    assert {
        *(f"spacy_satire/comsense/data/{name}" for name in ("weights.zip", "model.onnx.zst", "NOTICE")),
        "spacy_satire/report/templates/routes.js",
        "spacy_presup/finder/data/weights.zip",
    } <= set(sizes)
    assert {name.partition("/")[0] for name in sizes if ".dist-info" not in name} == {
        "spacy_satire",
        "spacy_presup",
    }
    assert any(name.endswith(".dist-info/licenses/NOTICE") for name in sizes)
    assert sum(size for name, size in sizes.items() if "/data/" in name) <= 80e6


def test_the_package_holds_all_the_components(checkout, tmp_path):
    run_module("spacy", "project", "run", "package", cwd=checkout)
    wheel = next(checkout.glob("packages/*/dist/*.whl"))
    run_module("pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel, cwd=tmp_path)
    code = """if True:
        import spacy
        doc = spacy.load("en_satire_sm")('"I lost again," Anna Kemp said.')
        print(doc._.quote_scores[0].speaker.name, doc._.presuppositions[0].kind, doc._.is_satire)
    """
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "site") == b"Anna Kemp repetition False\n"
    )
    assert "Requires-Dist: spacy-satire" in next(tmp_path.glob("site/*/METADATA")).read_text().replace("_", "-")


def test_the_bundled_model_holds_on_articles_it_never_saw(root, nlp, tmp_path):
    unpack = root.parent / "shared" / "corpora" / "unpack"
    if not unpack.exists():
        pytest.skip("needs the real corpora")
    subprocess.run(["bash", unpack, tmp_path, "burfoot_baldwin"], check=True)
    articles = sorted(shuffled(sources.read_sd09(tmp_path, "test")), key=lambda a: not a.is_satire)[50:200]
    scores = np.array([doc._.satire_score for doc in nlp.pipe((a.text for a in articles), batch_size=16)])
    is_satire = np.array([a.is_satire for a in articles])
    assert score_predictions(is_satire, scores >= 0.5, scores)["satire_auc"] >= 0.9
