"""The 0-1 integer linear program, for one graph under one label. Only this module knows HiGHS.

    x[v, i]      vertex v has category i. With the label fixed, this is its one-vertex pattern too.
    z[e, i, j]   the two-vertex pattern (i, j) fires on edge e = (u, v)

    maximise     sum of unary * x + sum of pair * z
    subject to   sum over i of x[v, i] = 1
                 sum over j of z[e, i, j] = x[u, i]
                 sum over i of z[e, i, j] = x[v, j]

So a pattern fires if and only if its categories hold. Whole x makes z whole, so only x is declared integer.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.sparse import csc_array

from .potentials import Floats, Ints

TIME_LIMIT = 60.0  # seconds; news articles take milliseconds


def solve_ilp(unary: Floats, pair: Floats, edges: Ints) -> Ints:
    """The best category for each vertex, given `unary` (vertex, category) and `pair` (edge, category, category)."""
    import highspy  # here, because most articles never need it

    n_vertices, width = unary.shape
    x = np.arange(unary.size).reshape(unary.shape)
    z = unary.size + np.arange(pair.size).reshape(pair.shape)
    one_category = np.arange(n_vertices)
    agreement = n_vertices + np.arange(2 * len(edges) * width).reshape(2, len(edges), width)
    blocks = [
        (one_category[:, None], x, 1.0),
        (agreement[0][:, :, None], z, 1.0),
        (agreement[1][:, None, :], z, 1.0),
        (agreement, x[edges.T], -1.0),
    ]
    rows, columns, values = np.concatenate([np.reshape(np.broadcast_arrays(*b), (3, -1)) for b in blocks], axis=1)
    bounds = np.concatenate([np.ones(n_vertices), np.zeros(agreement.size)])
    scores = np.concatenate([unary.ravel(), pair.ravel()])
    allowed = np.isfinite(scores)
    matrix = csc_array((values, (rows.astype(int), columns.astype(int))), shape=(len(bounds), len(scores)))

    lp = highspy.HighsLp()
    lp.num_row_, lp.num_col_ = matrix.shape
    lp.sense_ = highspy.ObjSense.kMaximize
    # The solver's tolerances are absolute, and the scores of a long article's patterns are small.
    lp.col_cost_ = np.where(allowed, scores, 0.0) * (1e3 / (np.abs(scores[allowed]).max() or 1.0))
    lp.col_lower_, lp.col_upper_ = np.zeros(len(scores)), allowed.astype(float)
    lp.row_lower_ = lp.row_upper_ = bounds
    lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_ = matrix.indptr, matrix.indices, matrix.data
    lp.integrality_ = [highspy.HighsVarType.kInteger] * x.size + [highspy.HighsVarType.kContinuous] * z.size

    solver = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": TIME_LIMIT}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.passModel(lp)
    # HiGHS keeps one pool of workers for each calling thread, and refuses to change its size. On a thread of its own,
    # our size of 1 clashes with no other use of HiGHS in the program.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(solver.run).result()
    status = solver.getModelStatus()
    if status != highspy.HighsModelStatus.kOptimal:
        raise RuntimeError(
            f"HiGHS found no proven optimum for a graph of {n_vertices} vertices and {len(edges)} edges "
            f"({solver.modelStatusToString(status)}), so this text has no score. Split it into shorter texts."
        )
    return np.reshape(solver.getSolution().col_value[: x.size], x.shape).argmax(axis=1)
