from itertools import product

import highspy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_satire.comsense.inference import ilp
from spacy_satire.comsense.inference.folding import fold
from spacy_satire.comsense.inference.potentials import Potentials
from spacy_satire.comsense.inference.solve import infer

seeded = settings(max_examples=60, derandomize=True, deadline=None)
seeds = st.integers(0, 2**32)


def random_graph(seed, size, extra_edges=0, scale=1.0, whole_numbers=False):
    """A forest plus extra edges, which make cycles and parallel edges. Whole numbers make ties."""
    rng = np.random.default_rng(seed)
    edges = [(rng.integers(v), v) for v in range(1, size) if rng.random() < 0.9]
    edges += [rng.choice(size, 2, replace=False) for _ in range(extra_edges if size > 1 else 0)]
    unary, pair = rng.normal(size=(size, 2, 3)), rng.normal(size=(len(edges), 2, 3, 3))
    if whole_numbers:
        unary, pair = unary.round(), pair.round()
    for vertex, count in enumerate(rng.choice([1, 2, 3, 3], size)):
        unary[vertex, :, count:] = -np.inf
    edges = rng.permuted(np.array(edges, dtype=int).reshape(-1, 2), axis=1)
    return Potentials(unary * scale, pair * scale, edges, np.zeros(size, dtype=int), 1)


def side_by_side(graphs):
    starts = np.cumsum([0] + [len(g.unary) for g in graphs])
    return Potentials(
        np.concatenate([g.unary for g in graphs]),
        np.concatenate([g.pair for g in graphs]),
        np.concatenate([g.edges + start for g, start in zip(graphs, starts, strict=False)]),
        np.repeat(np.arange(len(graphs)), np.diff(starts)),
        len(graphs),
    )


def brute_force(graph):
    size = len(graph.unary)
    choices = np.array(list(product(range(3), repeat=size)), dtype=int).reshape(3**size, size)
    totals = np.zeros((len(choices), 2))
    for vertex in range(size):
        totals += graph.unary[vertex].T[choices[:, vertex]]
    for (u, v), table in zip(graph.edges, graph.pair, strict=True):
        totals += table[:, choices[:, u], choices[:, v]].T
    return totals.max(axis=0)


@pytest.mark.parametrize("extra_edges", [0, 2, 14], ids=["forest", "few cycles", "dense"])
@seeded
@given(seeds, st.integers(0, 7), st.sampled_from([1e-5, 1.0, 1e3]), st.booleans())
def test_folding_the_whole_ilp_and_brute_force_agree(extra_edges, seed, size, scale, whole_numbers):
    graph = random_graph(seed, size, extra_edges, scale, whole_numbers)
    best = brute_force(graph)
    for solver in "fold", "ilp":
        assert graph.totals(infer(graph, solver))[0] == pytest.approx(best, abs=1e-9 * scale)


@pytest.mark.parametrize("seed", range(5))
def test_folding_and_the_whole_ilp_agree_on_large_graphs(seed):
    graph = random_graph(seed, 120, extra_edges=30)
    rest, _ = fold(graph)
    assert 0 < len(rest.edges) < len(graph.edges) / 2  # both folding and HiGHS have work
    assert graph.totals(infer(graph)) == pytest.approx(graph.totals(infer(graph, "ilp")))


@seeded
@given(seeds)
def test_categories_do_not_depend_on_the_batch_even_with_ties(seed):
    graphs = [random_graph(seed + i, size, 4, whole_numbers=True) for i, size in enumerate([9, 0, 1, 14])]
    alone = np.concatenate([infer(graph) for graph in graphs])
    assert infer(side_by_side(graphs)).tolist() == alone.tolist()


def test_a_long_cycle_folds_away_in_few_rounds():
    size = 5000
    edges = np.stack([np.arange(size), np.roll(np.arange(size), 1)], axis=1)
    graph = Potentials(np.zeros((size, 2, 2)), np.zeros((size, 2, 2, 2)), edges, np.zeros(size, dtype=int), 1)
    rest, folds = fold(graph)
    assert len(rest.edges) == 0
    assert len(folds) < 100


def test_an_unproven_optimum_is_an_error(monkeypatch):
    monkeypatch.setattr(ilp, "TIME_LIMIT", 0.0)
    with pytest.raises(RuntimeError, match="no proven optimum"):
        infer(random_graph(0, 60, extra_edges=400))


def test_highs_gets_one_thread_whatever_else_in_the_program_uses_it(monkeypatch):
    def solve_another_problem():
        solver = highspy.Highs()
        solver.silent()
        solver.setOptionValue("threads", 2)
        solver.maximize(solver.addVariable(0, 1))
        return solver.getModelStatus()

    threads, run = [], highspy.Highs.run
    graph = random_graph(0, 6, extra_edges=14)
    assert solve_another_problem() == highspy.HighsModelStatus.kOptimal
    with monkeypatch.context() as patch:
        patch.setattr(highspy.Highs, "run", lambda solver: threads.append(solver.getOptions().threads) or run(solver))
        assert graph.totals(infer(graph, "ilp"))[0] == pytest.approx(brute_force(graph))
    assert threads == [1, 1]
    assert solve_another_problem() == highspy.HighsModelStatus.kOptimal
