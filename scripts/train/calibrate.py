"""Calibrate the model that scripts.train.compare kept, on the margins of every outlet while it was held out."""

from pathlib import Path

import spacy
import typer

from .classifier import Fitted
from .compare import calibrate, read_margins
from .systems import PRIOR
from .texts import folds_of, labels_of, read_corpus


def main(corpus: Path, run: Path, output: Path) -> None:
    samples, margins = read_corpus(corpus), read_margins(run)[0]
    parts = [*folds_of(samples), "test"]
    has_quotes = len({label for part in parts for label in labels_of(samples[f"{part}.quotes"])}) == 2
    articles = calibrate(samples, margins, parts)._replace(prior=PRIOR)
    quotes = calibrate(samples, margins, parts, quotes=True)._replace(prior=PRIOR) if has_quotes else None
    fitted = Fitted(spacy.load(run / "model"))
    fitted.classifier.set_calibration(articles, quotes)
    fitted.nlp.to_disk(output)
    print(f"Articles: {articles}\nQuotes: {quotes}")


if __name__ == "__main__":
    typer.run(main)
