"""Train the rankers of nrg_builder."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import typer
from scipy.optimize import minimize
from sklearn.feature_extraction.text import CountVectorizer
from spacy.tokens import Doc

from scripts.data.convert_graph import read_part
from spacy_satire.core.parse import Parse
from spacy_satire.core.weights import WEIGHTS_NAME, pack
from spacy_satire.nrg.build import build_graph
from spacy_satire.nrg.rankers import Option, Rankers, Tables

from . import judges
from .excerpts import excerpts_of
from .judges import Judge

Choice = tuple[list[list[str]], list[bool]]  # each option's features, and whether it is right

_OF_SPEAKERS: dict[str, Judge] = {"quotation": judges.judge_quotation, "entity": judges.judge_entity}
_OF_ATTRIBUTIONS: dict[str, Judge] = {
    "source": judges.judge_source,
    "reporting": judges.judge_reporting,
    "content": judges.judge_content,
}
JUDGES: dict[str, dict[str, Judge]] = {  # by corpus, then by task
    "ewt": {"role": judges.judge_role},
    "gap": {"pronoun": judges.judge_gap},
    "gum": {"pronoun": judges.judge_gum},
    "polnear": _OF_ATTRIBUTIONS | _OF_SPEAKERS,
    "allsides": _OF_SPEAKERS,
}
PENALTIES = {
    "role": 2.0,
    "pronoun": 5.0,
    "quotation": 3.0,
    "source": 2.0,
    "reporting": 1.0,
    "content": 2.0,
    "entity": 3.0,
}
ROUNDS = 3  # A ranker's options depend on the choices before it, so they are collected again under the new weights.


def main(corpus: Path, output: Path, parts: str = "train,dev") -> None:
    """Write OUTPUT/nrg_builder/weights.zip. To choose settings, train with --parts train and evaluate on dev."""
    texts = [
        (doc, Parse(doc), of_corpus)
        for name, of_corpus in JUDGES.items()
        for part in parts.split(",")
        for doc in read_part(corpus, name, part)
    ]
    of_excerpts: dict[str, Judge] = {"entity": judges.judge_entity}
    texts += [(excerpt, Parse(excerpt), of_excerpts) for doc, _, _ in texts for excerpt in excerpts_of(doc)]
    tables: Tables = {}
    for number in range(1, ROUNDS + 1):
        choices: dict[str, list[Choice]] = defaultdict(list)
        for doc, parse, of_corpus in texts:
            build_graph(parse, Recorder(tables, doc, parse, of_corpus, choices))
        for task, of_task in choices.items():
            tables |= fit(of_task, PENALTIES[task])
        print(
            f"Round {number} of {ROUNDS}, choices:", {task: len(found) for task, found in choices.items()}, flush=True
        )
    (output / "nrg_builder").mkdir(parents=True, exist_ok=True)
    (output / "nrg_builder" / WEIGHTS_NAME).write_bytes(pack(Rankers(tables).to_weights()))


class Recorder(Rankers):
    """Adds to `choices`, by task, each one of a text that has both right and wrong options."""

    def __init__(
        self, tables: Tables, doc: Doc, parse: Parse, judges: dict[str, Judge], choices: dict[str, list[Choice]]
    ) -> None:
        super().__init__(tables)
        self.doc, self.parse, self.judges, self.choices = doc, parse, judges, choices

    def weigh(self, about: Any, options: Sequence[Option]) -> list[float]:
        task = options[0].table.split()[0]
        if task in self.judges:
            right = self.judges[task](self.doc, self.parse, about, [option.value for option in options])
            if right and any(right) and not all(right):
                self.choices[task].append(([[f"{o.table}|{f}" for f in o.features] for o in options], right))
        return super().weigh(about, options)


def fit(choices: list[Choice], penalty: float) -> Tables:
    """Maximise the softmax probability of the right options."""
    vectorizer = CountVectorizer(analyzer=list, min_df=2, dtype=np.float64)
    X = vectorizer.fit_transform(features for options, _ in choices for features in options)
    right = np.concatenate([are_right for _, are_right in choices])
    group = np.repeat(np.arange(len(choices)), [len(options) for options, _ in choices])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(X @ weights, -200, 200))
        total, wanted = np.bincount(group, odds), np.bincount(group, odds * right)
        gradient = X.T @ (odds / total[group] - odds * right / wanted[group])
        return np.log(total / wanted).sum() + penalty / 2 * weights @ weights, gradient + penalty * weights

    weights = minimize(loss, np.zeros(X.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    tables: Tables = defaultdict(dict)
    for name, weight in zip(vectorizer.get_feature_names_out(), weights.round(3).tolist(), strict=True):
        table, _, feature = name.partition("|")
        if abs(weight) >= 0.02:
            tables[table][feature] = weight
    return dict(tables)


if __name__ == "__main__":
    typer.run(main)
