"""The pictures in the docs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure


def _save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata={"Software": None})


def plot_reliability(curves: dict[str, np.ndarray], path: Path) -> None:
    figure = Figure((5.2, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
    for name, (mass, score, satire) in curves.items():
        is_ours = name == "ours"
        style = {"linewidth": 2.2 if is_ours else 1, "alpha": 1 if is_ours else 0.55}
        (line,) = axes.plot(score, satire, label=name, **style)  # type: ignore[arg-type]
        axes.scatter(score, satire, 600 * mass + 5, color=line.get_color(), alpha=0.45)
    axes.set(xlabel="Score", ylabel="Share that is satire", title="Unseen outlets, balanced; area is share of texts")
    axes.legend(frameon=False, loc="lower right")
    _save(figure, path)


def plot_sweep(sweep: dict[str, dict[tuple[int, int], float]], path: Path) -> None:
    figure = Figure((8, 3.2), layout="constrained")
    for axes, (test, results) in zip(figure.subplots(1, len(sweep), sharey=True), sweep.items(), strict=True):
        for entities in sorted({key[0] for key in results}):
            quotes = sorted(key[1] for key in results if key[0] == entities)
            axes.plot(quotes, [results[entities, q] for q in quotes], marker="o", label=str(entities))
            axes.set(xticks=quotes, xlabel="Quote categories", ylabel="F1", title=f"DIST, {test}")
    figure.axes[0].legend(title="Entity categories", frameon=False, ncols=3)
    _save(figure, path)


def plot_heat_maps(
    panels: dict[str, dict[str, np.ndarray]], labels: Sequence[str], columns: Sequence[str], path: Path
) -> None:
    """Each row of a panel is a table of label by column."""
    figure = Figure((8.4, 7), layout="constrained")
    grid = figure.subplots(len(panels), len(labels), sharey="row", height_ratios=list(map(len, panels.values())))
    for row, (title, tables), colours in zip(grid, panels.items(), ("Reds", "Blues", "Greens"), strict=True):
        values = np.stack(list(tables.values()))
        for i, (axes, label) in enumerate(zip(row, labels, strict=True)):
            axes.imshow(values[:, i], cmap=colours, vmin=0, vmax=1.5 * values.max(), aspect="auto")
            for (y, x), value in np.ndenumerate(values[:, i]):
                axes.text(x, y, f"{value:.0%}" if value else "", ha="center", va="center", size=8)
            axes.set_xticks(range(len(columns)), columns, size=8)
            axes.set_yticks(range(len(tables)), tables, size=9)
            axes.set_title(f"{title}: {label}", size=9)
    _save(figure, path)
