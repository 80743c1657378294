"""Train the rankers of nrg_builder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import typer
from scipy.optimize import minimize
from sklearn.feature_extraction.text import CountVectorizer
from spacy.tokens import Doc

from scripts.data.convert_graph import read_part
from scripts.studies.graph.measures import gold_sources, overlaps
from spacy_satire.core.parse import Parse
from spacy_satire.core.weights import WEIGHTS_NAME, pack
from spacy_satire.nrg.build import build_graph
from spacy_satire.nrg.people.chains import Chain
from spacy_satire.nrg.rankers import Option, Rankers, Tables
from spacy_satire.nrg.roles.propositions import NO_ROLE

# Given a Doc, its parse, what a choice is about and the options' values: which are right, or None if unknown.
Judge = Callable[[Doc, Parse, Any, list[Any]], list[bool] | None]
Choice = tuple[list[list[str]], list[bool]]


def judge_speaker(doc: Doc, parse: Parse, quote: tuple[int, int], values: list[Any]) -> list[bool]:
    sources = gold_sources(doc, quote)
    spans = [None if v.source is None else parse.offsets.chars(*parse.noun_phrase(v.source)) for v in values]
    return [not sources if span is None else any(overlaps(span, s) for s in sources) for span in spans]


def judge_gap(doc: Doc, parse: Parse, pronoun: int, values: list[Chain | None]) -> list[bool] | None:
    gold = doc.user_data["gold"]
    if parse.offsets.starts[pronoun] != gold["pronoun"]:
        return None

    def is_named(chain: Chain | None, start: int, end: int) -> bool:
        mentions = chain.mentions if chain else []
        return any(overlaps(parse.offsets.chars(m.head, m.head + 1), (start, end)) for m in mentions)

    return [all(is_named(chain, start, end) == truth for start, end, truth in gold["names"]) for chain in values]


def judge_gum(doc: Doc, parse: Parse, pronoun: int, values: list[Chain | None]) -> list[bool] | None:
    at = parse.offsets.starts[pronoun]
    gold = next((chain for chain in doc.user_data["gold"] if any(head == at for _, _, head in chain)), None)
    if gold is None:
        return None

    def is_in_chain(token: int) -> bool:
        return any(
            start <= parse.offsets.starts[token] < min(end, head + 25) and head <= parse.offsets.starts[token]
            for start, end, head in gold
        )

    return [bool(chain and is_in_chain(chain.mentions[0].head)) for chain in values]


def judge_role(doc: Doc, parse: Parse, about: tuple[int, tuple[int, int]], values: list[str]) -> list[bool] | None:
    verb, span = about
    arguments = dict(doc.user_data["gold"]).get(parse.offsets.starts[verb])
    if arguments is None:
        return None
    start, end = parse.offsets.chars(*span)
    labels = {label for label, head in arguments if start <= head < end}
    if not labels:  # one of the roles that we do not name, for which A2 is the stand-in
        labels = {NO_ROLE if NO_ROLE in values else "A2"}
    return [value in labels for value in values]


# For each task: its corpora, its L2 penalty, and how often to collect its choices again under the new weights.
TASKS: dict[str, tuple[dict[str, Judge], float, int]] = {
    "role": ({"ewt": judge_role}, 2.0, 1),
    "speaker": ({"polnear": judge_speaker}, 2.0, 2),
    "pronoun": ({"gap": judge_gap, "gum": judge_gum}, 5.0, 2),
}


def main(corpus: Path, output: Path, parts: str = "train,dev") -> None:
    """Write OUTPUT/nrg_builder/weights.zip. To choose settings, train with --parts train and evaluate on dev."""
    tables: Tables = {}
    for task, (judges, penalty, rounds) in TASKS.items():
        data = [
            (doc, Parse(doc), judge)
            for name, judge in judges.items()
            for part in parts.split(",")
            for doc in read_part(corpus, name, part)
        ]
        for _ in range(rounds):
            choices = [choice for item in data for choice in Recorder(tables, task, *item).collect()]
            tables |= fit(choices, penalty)
        print(f"{task}: {len(choices)} choices", flush=True)
    (output / "nrg_builder").mkdir(parents=True, exist_ok=True)
    (output / "nrg_builder" / WEIGHTS_NAME).write_bytes(pack(Rankers(tables).to_weights()))


class Recorder(Rankers):
    """Builds a graph, and keeps each choice of one task that has both right and wrong options."""

    def __init__(self, tables: Tables, task: str, doc: Doc, parse: Parse, judge: Judge) -> None:
        super().__init__(tables)
        self.task, self.doc, self.parse, self.judge = task, doc, parse, judge
        self.choices: list[Choice] = []

    def collect(self) -> list[Choice]:
        build_graph(self.parse, self)
        return self.choices

    def choose(self, about: Any, options: Sequence[Option]) -> Any:
        if options[0].table.startswith(self.task):
            right = self.judge(self.doc, self.parse, about, [option.value for option in options])
            if right and any(right) and not all(right):
                self.choices.append(([[f"{o.table}|{f}" for f in o.features] for o in options], right))
        return super().choose(about, options)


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
