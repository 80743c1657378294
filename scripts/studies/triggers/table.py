"""The paper's table of accuracies, on a mined corpus, at a size that two cores can train."""

import random
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import Adam, Model, chain, fix_random_seed, reduce_max, reduce_mean, set_dropout_rate

from scripts.parallel import in_parallel
from scripts.report import report
from scripts.studies.cnn import KimFilters
from spacy_presup.detector.candidates import DEFAULT_ADVERBS
from spacy_presup.detector.layers.bilstm import wrap_ragged
from spacy_presup.detector.layers.weighted_pooling import weighted_pooling
from spacy_presup.detector.loss import NEGATIVE, cross_entropy
from spacy_presup.detector.miner.samples import Sample, marked
from spacy_presup.detector.window_model import build_bilstm_encoder, build_window_model, embed_windows
from spacy_presup.detector.windows import Window, read_windows
from spacy_satire.core.parse import Parse

from .stats import mean_with_interval, positives, read_part

SETS = ("all", "all-same-dep", *DEFAULT_ADVERBS)
SYSTEMS = ("LogReg", "CNN", "LSTM", "WP")
BATCH_SIZE = 64
MAX_EPOCHS = 4
CHECKPOINTS = 4
DEV_SAMPLES = 1500


class Part(NamedTuple):
    windows: list[Window]
    labels: np.ndarray


def main(corpus: Path, output: Path, units: int = 64, steps: int = 400) -> None:
    """Each network takes STEPS batches, or 4 epochs if that is fewer, and keeps its best checkpoint on dev."""
    limits = {"train": steps * BATCH_SIZE, "dev": DEV_SAMPLES}
    data: dict[str, list[Part]] = {name: [] for name in SETS}
    for part in "train", "dev", "test":
        docs = read_part(corpus, part)
        samples = {name: marked(docs, name) for name in SETS}
        for name, chosen in samples.items():
            if part in limits and len(chosen) > limits[part]:
                chosen = sorted(random.Random(0).sample(chosen, limits[part]))
            data[name].append(Part(windows_of(docs, chosen), positives(chosen)))
    sets = [name for name in SETS if all(0 < part.labels.sum() < len(part.labels) for part in data[name])]

    right = {}
    for name in sets:
        train, _, test = data[name]
        right["MFC", name] = test.labels == (train.labels.mean() > 0.5)
        right["Main-verb rule", name] = test.labels == [docs[s.doc][s.governor].dep_ == "ROOT" for s in samples[name]]
    jobs = list(product(SYSTEMS, (True, False), sets))
    results = in_parallel(lambda job: run(job[0], job[1], data[job[2]], units, steps), jobs, "models")
    for (system, use_tags, name), is_right in zip(jobs, results, strict=True):
        right[f"{system} {'+' if use_tags else '-'}POS", name] = is_right
    for pos in "+POS", "-POS":
        for name in sets:
            right[f"WP less LSTM {pos}", name] = right[f"WP {pos}", name].astype(float) - right[f"LSTM {pos}", name]

    rows = {"training samples": {name: str(len(data[name][0].labels)) for name in sets}}
    rows["test samples"] = {name: str(len(samples[name])) for name in sets}
    for (system, name), values in right.items():
        rows.setdefault(system, {})[name] = mean_with_interval(values.astype(float), samples[name])
    report(output, {"accuracy": rows})


def windows_of(docs: list[Doc], samples: list[Sample]) -> list[Window]:
    governors: dict[int, list[int]] = {}
    for sample in samples:
        governors.setdefault(sample.doc, []).append(sample.governor)
    return [
        window for doc, indices in governors.items() for window in read_windows(Parse(docs[doc]), np.array(indices))
    ]


def run(system: str, use_tags: bool, parts: list[Part], units: int, steps: int) -> np.ndarray:
    """Whether each test sample was classified rightly."""
    train, dev, test = parts
    if system == "LogReg":
        return logistic_regression(use_tags, train, dev, test) == test.labels
    fix_random_seed(0)
    model = build_network(system, use_tags, units)
    model.initialize(X=[train.windows])
    set_dropout_rate(model, 0.25)
    optimizer = Adam(0.002, L2=0.0)
    order = np.concatenate([np.random.permutation(len(train.labels)) for _ in range(MAX_EPOCHS)])
    checkpoints = []
    for between_checkpoints in np.array_split(order[: steps * BATCH_SIZE], CHECKPOINTS):
        for batch in minibatch(between_checkpoints, BATCH_SIZE):
            logits, backprop = model.begin_update([[train.windows[i] for i in batch]])
            backprop(cross_entropy(logits, np.where(train.labels[batch], 0, NEGATIVE), 1.0)[1])
            model.finish_update(optimizer)
        checkpoints.append(((predict(model, dev) == dev.labels).mean(), model.to_bytes()))
    return predict(model.from_bytes(max(checkpoints)[1]), test) == test.labels


def predict(model: Model, part: Part) -> np.ndarray:
    return np.concatenate([model.predict([batch])[:, 0] > 0 for batch in minibatch(part.windows, 128)])


def build_network(system: str, use_tags: bool, units: int) -> Model:
    if system == "CNN":
        embed = embed_windows(use_tags)
        filters = KimFilters(embed.get_dim("nO"), 2 * units // 3)  # as many outputs as the BiLSTM, near enough
        return build_window_model(chain(embed, wrap_ragged(filters)), reduce_max(), 64, second_head=False)
    pooling = weighted_pooling() if system == "WP" else reduce_mean()
    return build_window_model(build_bilstm_encoder(units, use_tags), pooling, 64, second_head=False)


def logistic_regression(use_tags: bool, train: Part, dev: Part, test: Part) -> np.ndarray:
    def grams(window: Window) -> list[str]:
        columns = [[word.lower() for word in window.words], *[window.tags] * use_tags]
        return [" ".join(c[i : i + n]) for c in columns for n in (1, 2) for i in range(len(c) - n + 1)]

    vectorizer = CountVectorizer(analyzer=grams, min_df=2, binary=True)
    X, X_dev = vectorizer.fit_transform(train.windows), vectorizer.transform(dev.windows)
    models = [LogisticRegression(C=c, solver="liblinear").fit(X, train.labels) for c in (0.003, 0.03, 0.3)]
    return max(models, key=lambda model: model.score(X_dev, dev.labels)).predict(vectorizer.transform(test.windows))
