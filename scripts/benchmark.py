"""Time the components against their host in one run, on one thread, on articles that nothing was tuned on."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from spacy.tokens import Doc
from spacy.util import minibatch
from threadpoolctl import threadpool_limits

from spacy_presup.candidates import find_candidates
from spacy_presup.windows import MAX_LENGTH

from .cleaning import shuffled
from .report import Rows, report
from .triggers.documents import read_public

COMPONENTS = {
    "nrg_builder": ("nrg_builder", {}),
    "comsense_classifier, with its graph": ("comsense_classifier", {}),
    "the same, whole ILP in HiGHS": ("comsense_classifier", {"solver": "ilp"}),
    "adverb_trigger_detector": ("adverb_trigger_detector", {}),
}


def main(assets: Path, output: Path, articles: int = 40) -> None:
    threadpool_limits(1)
    torch.set_num_threads(1)
    unseen = shuffled(document for part, document in read_public(assets) if part == "test")
    inputs = {
        "headlines": [article.title for article in unseen[: 10 * articles]],
        "articles": [article.text for article in unseen[:articles]],
        "one long text": ["\n\n".join(article.text for article in unseen[articles : 2 * articles])],
    }
    host = spacy.load("en_core_web_sm")
    rows: Rows = {}
    for kind, texts in inputs.items():
        list(host.pipe(inputs["headlines"][:50]))
        start = time.process_time()
        docs = list(host.pipe(texts, batch_size=64))
        host_time = time.process_time() - start
        rows.setdefault("en_core_web_sm, µs a token", {})[kind] = round(1e6 * host_time / sum(map(len, docs)))
        for name, (factory, config) in COMPONENTS.items():
            nlp = spacy.blank("en")
            nlp.add_pipe(factory, config=config)
            nlp(host("Anna left."))
            runs = 1 if config else 3
            rows.setdefault(name, {})[kind] = round(min(timed(nlp.pipe, docs) for _ in range(runs)) / host_time, 3)
        rows.setdefault("the paper's trigger model in PyTorch", {})[kind] = round(
            timed(paper_model, docs) / host_time, 3
        )
    report(output, {"added time, host = 1": rows})


def timed(process: Callable, docs: list[Doc]) -> float:
    copies = [doc.copy() for doc in docs]
    start = time.process_time()
    list(process(copies))
    return time.process_time() - start


@torch.inference_mode()
def paper_model(docs: list[Doc]) -> list[torch.Tensor]:
    """The authors' sizes, in batches of 64 padded to their longest window. Building the inputs is not counted."""
    lstm = torch.nn.LSTM(300 + 50, 300, batch_first=True, bidirectional=True)
    output = torch.nn.Sequential(torch.nn.Linear(600, 64), torch.nn.ReLU(), torch.nn.Linear(64, 2))
    lengths = [
        min(MAX_LENGTH, min(i, 50) + 1 + doc[i].sent.end - i) for doc in docs for i in find_candidates(doc).tolist()
    ]
    inputs = torch.from_numpy(np.random.default_rng(0).normal(size=(64, MAX_LENGTH, 350)).astype(np.float32))
    results = []
    for batch in minibatch(lengths, 64):
        H = lstm(inputs[: len(batch), : max(batch)])[0]
        M = H @ H.mT
        alpha = M.softmax(dim=1) @ M.softmax(dim=2).mean(dim=1)[..., None]
        results.append(output((alpha * H).sum(dim=1)))
    return results


if __name__ == "__main__":
    typer.run(main)
