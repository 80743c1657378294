"""Cuts texts down to a few sentences, so that neither length nor a stock opening gives the label away."""

from itertools import compress

import numpy as np

from spacy_satire.comsense.features.instance import Bag, Edges, Instance, run_lengths

TOKENS = (20, 250)  # the least and the most that an excerpt aims at


def random_excerpt(instance: Instance) -> Instance:
    """Half are openings, with or without the headline. It draws on NumPy's global generator, which spaCy seeds."""
    sentences = instance.spans["sentence"]
    if len(sentences) < 2:
        return instance
    first = np.random.randint(2 if np.random.random() < 0.5 else len(sentences))
    return excerpt(instance, first, np.random.uniform(*TOKENS))


def openings(instance: Instance) -> list[Instance]:
    """For calibration: the first sentence, which is mostly a headline, and two lengths of what follows it."""
    last = len(instance.spans["sentence"]) - 1
    return [
        excerpt(instance, min(first, last), n) if last > 0 else instance for first, n in ((0, 1), (1, 20), (1, 100))
    ]


def excerpt(instance: Instance, first: int, tokens: float) -> Instance:
    """Whole sentences from number `first`, until they have so many tokens, with their part of the graph."""
    sentences = instance.spans["sentence"]
    start = sentences[first][0]
    end = max(span[1] for span in sentences if span[0] < start + tokens)
    kept = {
        name: np.array([start <= span[0] < end for span in spans], dtype=bool) for name, spans in instance.spans.items()
    }
    kept_edges = {name: kept[name][edges.ends[:, 1]] for name, edges in instance.edges.items()}
    for name, edges in instance.edges.items():
        kept["entity"][edges.ends[kept_edges[name], 0]] = True
    numbers = {name: is_kept.cumsum(dtype=np.int32) - 1 for name, is_kept in kept.items()}

    def cut_bag(name: str, bag: Bag) -> Bag:
        stays = kept[name][bag.vertices]
        return Bag(bag.keys[stays], numbers[name][bag.vertices[stays]], run_lengths(bag.keys[stays]))

    def cut_edges(name: str, edges: Edges) -> Edges:
        entities, others = edges.ends[kept_edges[name]].T
        ends = np.stack([numbers["entity"][entities], numbers[name][others]], axis=1)
        return Edges(ends, edges.roles[kept_edges[name]], list(compress(edges.spans, kept_edges[name])))

    return Instance(
        spans={name: list(compress(spans, kept[name])) for name, spans in instance.spans.items()},
        bags={name: cut_bag(name, bag) for name, bag in instance.bags.items()},
        edges={name: cut_edges(name, edges) for name, edges in instance.edges.items()},
        words=instance.words,
    )
