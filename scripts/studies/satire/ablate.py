"""What each part of the graph and its features adds, with neither the encoder nor the screen to make up for it."""

from functools import partial
from pathlib import Path

import typer

from scripts.parallel import in_parallel
from scripts.report import report
from spacy_satire.core.measures import auc

from .classifier import Comsense
from .systems import LEXICAL
from .texts import Corpus, labels_of, read_corpus

WHOLE = LEXICAL.but({"max_steps": 600, "optimizer.L2": 5e-5})  # as configs/comsense_bundled.cfg has them
VARIANTS = {
    "everything": WHOLE,
    "no graph": WHOLE.but(model__graph_weight=0.0),
    "no latent categories": WHOLE.but(
        model__entity_categories=1, model__action_categories=1, model__quote_categories=1
    ),
    "no sentences": WHOLE.but(model__sentence_categories=0, model__graph_weight=1.0),
    "no word vectors": WHOLE.but(model__vectors__weight=0.0),
    "no contrast": WHOLE.but(model__lexical__contrast=0.0),
    "no outlet cap": WHOLE.but({"batcher.outlet_cap": None}),
    "no excerpts": WHOLE.but(excerpts=0.0),
    "no lone quotes": WHOLE.but(lone_quotes=False),
}
_MEASURED = {"articles": "dev", "openings": "dev.openings", "quotes": "dev.quotes"}


def main(corpus: Path, output: Path) -> None:
    """Train each variant on CORPUS's train part, and give its AUC on dev."""
    texts = read_corpus(corpus, "train", "dev")
    rows = in_parallel(partial(_measure, texts), list(VARIANTS.values()), "models")
    report(output, {"AUC": dict(zip(VARIANTS, rows, strict=True))})


def _measure(corpus: Corpus, variant: Comsense) -> dict[str, float]:
    margins = variant(corpus["train"], 0)
    return {name: auc(labels_of(corpus[part]), margins(corpus[part])) for name, part in _MEASURED.items()}


if __name__ == "__main__":
    typer.run(main)
