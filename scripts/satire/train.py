"""Cross-validate a classifier config, then train it on all the training data.

One development set of satire is too small to calibrate on, and too precious to leave out of training. So each
fold is held out in turn, and the final model takes the calibration that fits all the held-out margins.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
import srsly
import typer
from spacy.cli._util import parse_config_overrides
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import DIR_MODEL_LAST, train

from spacy_satire.comsense.calibration import fit_calibration
from spacy_satire.comsense.component import ComsenseClassifier
from spacy_satire.comsense.corpus import create_corpus
from spacy_satire.comsense.scorer import score_predictions

app = typer.Typer()


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def main(context: typer.Context, config: Path, corpus: Path, output: Path) -> None:
    """Write OUTPUT/model and OUTPUT/validation.json. Further options override CONFIG, as in `spacy train`."""
    overrides = parse_config_overrides(context.args)
    parts = training_parts(corpus)
    folds = [part for part in parts if part.stem.startswith("fold")]
    held_out = []
    for fold in folds:
        print(f"\nHolding out {fold}", flush=True)
        nlp = fit(config, overrides, [part for part in parts if part != fold], fold)
        held_out.append(classifier(nlp).margins(create_corpus(str(fold))(nlp)))
    margins, is_satire = map(np.concatenate, zip(*held_out, strict=True))
    calibration = fit_calibration(margins, is_satire)

    print("\nTraining on every fold. These scores are on training data.", flush=True)
    nlp = fit(config, overrides, parts, folds[0])
    classifier(nlp).calibration = calibration
    output.mkdir(parents=True, exist_ok=True)
    scores = calibration.probabilities(margins)
    nlp.meta["performance"] = validation = score_predictions(is_satire, scores >= classifier(nlp).threshold, scores)
    nlp.to_disk(output / "model")
    srsly.write_json(output / "validation.json", validation)
    print(f"Cross-validation: {validation}\n{calibration}")


def training_parts(corpus: Path) -> list[Path]:
    return [part for part in sorted(corpus.glob("*.spacy")) if part.stem != "test"]


def classifier(nlp: Language) -> ComsenseClassifier:
    return cast(ComsenseClassifier, nlp.get_pipe("comsense_classifier"))


def fit(config: Path, overrides: dict[str, Any], parts: list[Path], dev: Path) -> Language:
    """What `spacy train` does. It takes the last weights, so that `dev` has no say in them."""
    paths = {"paths.train": list(map(str, parts)), "paths.dev": str(dev)}
    nlp = init_nlp(spacy.util.load_config(config, overrides={**overrides, **paths}))
    with tempfile.TemporaryDirectory() as scratch:
        train(nlp, Path(scratch), stdout=sys.stdout, stderr=sys.stderr)
        return spacy.load(Path(scratch) / DIR_MODEL_LAST)


if __name__ == "__main__":
    app()
