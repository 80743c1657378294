"""The latent structural SVM loss."""

import numpy as np

from spacy_satire.comsense.inference.potentials import Floats, Ints, Potentials


def structured_hinge(
    problem: Potentials, categories: Ints, is_satire: np.ndarray, satire_cost: float, squared: bool = False
) -> tuple[float, tuple[Floats, Floats]]:
    """The mean slack, and its subgradient with respect to `unary` and `pair`.

    A text's slack is `max over (y, h) of [f(h, y) + (y != gold)] - max over h of f(h, gold)`, multiplied by
    `satire_cost` if it is satire. With two labels, `categories`, the best h under each, settles both maxima.
    `squared` takes half the square of each slack.
    """
    signs = np.where(is_satire, 1.0, -1.0)
    costs = np.where(is_satire, satire_cost, 1.0) / problem.n_graphs
    slack = np.maximum(0, 1 - signs * problem.margins(categories))
    d_totals = (signs * costs * (slack if squared else slack > 0))[:, None] * np.array([1.0, -1.0])
    d_unary, d_pair = np.zeros_like(problem.unary), np.zeros_like(problem.pair)
    in_unary, in_pair = problem.chosen(categories)
    d_unary[in_unary] = d_totals[problem.graph]
    d_pair[in_pair] = d_totals[problem.graph[problem.edges[:, 0]]]
    return float(costs @ (slack**2 / 2 if squared else slack)), (d_unary, d_pair)
