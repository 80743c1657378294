"""Each component on parsed Docs, by processor time on one thread."""

from collections.abc import Callable
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from scripts.report import Rows
from spacy_satire.comsense.features.extract import extract_articles
from spacy_satire.comsense.inference.solve import infer

from .clock import seconds
from .rivals import coreferee_annotator, paper_trigger_model

PIPELINES = {
    "graph": ["nrg_builder"],
    "satire, with its graph": ["comsense_classifier"],
    "graph, then satire": ["nrg_builder", "comsense_classifier"],
}


GIVEN_THE_GRAPH = {
    "finder, given the graph": ["presupposition_finder"],
    "detector, given the graph": ["adverb_trigger_detector"],
    "finder and detector, given the graph": ["presupposition_finder", "adverb_trigger_detector"],
}


def pipeline_of(factories: list[str]) -> Language:
    nlp = spacy.blank("en")
    for factory in factories:
        nlp.add_pipe(factory)
    return nlp


def best_of(runs: int, work: Callable[[list[Doc]], Any], docs: list[Doc]) -> float:
    return min(seconds(work, [doc.copy() for doc in docs]) for _ in range(runs))


@threadpool_limits.wrap(limits=1)
def measure(inputs: dict[str, list[str]]) -> dict[str, Rows]:
    host = spacy.load("en_core_web_sm")
    list(host.pipe(inputs["headlines"][:200]))
    pipelines = {name: pipeline_of(factories) for name, factories in PIPELINES.items()}
    after_the_graph = {name: pipeline_of(factories) for name, factories in GIVEN_THE_GRAPH.items()}
    coreferee = coreferee_annotator(host, host(inputs["articles"][0]))
    classifier: Any = pipelines["satire, with its graph"].get_pipe("comsense_classifier")
    costs: Rows = {}
    added: Rows = {}
    faster: Rows = {}
    for kind, texts in inputs.items():
        docs: list[Doc] = []
        times = {"en_core_web_sm": seconds(docs.extend, host.pipe(texts, batch_size=64))}
        times |= {name: best_of(3, nlp.pipe, docs) for name, nlp in pipelines.items()}
        with_graphs = list(pipelines["graph"].pipe(doc.copy() for doc in docs))
        times |= {name: best_of(3, nlp.pipe, with_graphs) for name, nlp in after_the_graph.items()}
        for name, taken in times.items():
            costs.setdefault(name, {})[kind] = round(1e6 * taken / sum(map(len, docs)), 1)
            added.setdefault(name, {})[kind] = round(taken / times["en_core_web_sm"], 3)

        problem = classifier.model.predict(extract_articles([classifier.analyse(doc)[0] for doc in docs]))
        optima: list[np.ndarray] = []
        fold, whole = (
            seconds(lambda s, p=problem, o=optima: o.append(p.totals(infer(p, s))), s) for s in ("fold", "ilp")
        )
        if not np.allclose(optima[0], optima[1], atol=1e-6):
            raise SystemExit(f"The two solvers found different optima on {kind}.")
        ratios = {
            "graph, against coreferee": best_of(1, lambda copies: map(coreferee.annotate, copies), docs)
            / times["graph"],
            "inference, against the whole ILP": whole / fold,
            "detector, against the paper's model": best_of(1, paper_trigger_model, docs)
            / times["detector, given the graph"],
        }
        for name, ratio in ratios.items():
            faster.setdefault(name, {})[kind] = round(ratio, 1)
    return {"µs a token": costs, "added time, host = 1": added, "times as fast": faster}
