"""Pictures of the library's results. They serve `path.plot()` and `cv.plot()`."""

from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..numerics.cross_validation import Validation
from ..numerics.lasso import ExactPath
from ..numerics.paths import Path
from .parts import EndLabels, axes_or_new, log_axis, many_lines, number, zero_line
from .style import BLUE, GREEN, PALE, PALETTE, RED, colour, settings


def plot_path(path: Path, ax: Axes | None = None) -> Axes:
    """Each feature's scaled weight against λ, or against the step."""
    if isinstance(path, ExactPath) and len(path) > 1:
        # Straight pieces bend on a logarithmic axis, so they need points between the knots.
        between = np.geomspace(1.5 * path.lambdas[0], path.lambdas[-2] / 10, 200)
        path = path.at(np.union1d(between, path.lambdas[:-1]))
    with mpl.rc_context(settings()):
        ax = axes_or_new(ax)
        order = np.argsort(path.grid)
        side = "right" if path.grid_name == "steps" else "left"
        _grid_axis(ax, path)
        plot_weights(ax, path.grid[order], path.scaled_coef[order], path.feature_names, side)
        ax.set_title(path.description)
    return ax


def plot_weights(
    ax: Axes, x: Any, weights: Array, names: list[str] | None = None, side: str = "left"
) -> None:
    """A line for each column of `weights`. Of many, the largest get a colour and a name."""
    largest = largest_features(weights)
    marker = "o" if len(weights) < 3 else ""
    if len(largest) < weights.shape[1]:
        others = np.delete(weights, largest, axis=1)
        ax.plot(*many_lines(x, others.T[others.any(axis=0)]), color=PALE, linewidth=0.7)
    for rank, j in enumerate(largest):
        ax.plot(x, weights[:, j], color=colour(rank), marker=marker)
    zero_line(ax)
    ax.margins(x=0)
    if names is not None:
        ends = weights[-1 if side == "right" else 0, largest]
        EndLabels(ax, [names[j] for j in largest], PALETTE, side).place(ends)
        ax.set_ylabel("scaled weight")


def largest_features(weights: Array) -> list[int]:
    """As many features as there are colours, in their own order."""
    return sorted(np.argsort(-np.abs(weights).max(axis=0), kind="stable")[: len(PALETTE)].tolist())


def plot_validation(cv: Validation, ax: Axes | None = None) -> Axes:
    """The held-out error with a band of one standard error, and the two choices."""
    grid, order = cv.path.grid, np.argsort(cv.path.grid)
    with mpl.rc_context(settings()):
        ax = axes_or_new(ax)
        _grid_axis(ax, cv.path)
        low, high = (cv.mse - cv.se)[order], (cv.mse + cv.se)[order]
        ax.fill_between(grid[order], low, high, color=BLUE, alpha=0.15, lw=0, label="± 1 se")
        ax.plot(grid[order], cv.mse[order], color=BLUE)
        ax.hlines(
            float(cv.one_se_limit),
            grid.min(),
            grid.max(),
            color=GREEN,
            linestyle=":",
            linewidth=1.2,
        )
        for name, i, tint, marker in [
            ("best", cv.best_index, RED, "o"),
            ("one se", cv.one_se_index, GREEN, "s"),
        ]:
            value = grid[i] if cv.path.grid_name == "steps" else number(grid[i])
            label = f"{name}: {cv.path.grid_name} = {value}"
            ax.plot(grid[i], cv.mse[i], marker, color=tint, markersize=8, label=label)
        ax.set(ylabel="held-out MSE", title=cv.path.description)
        ax.legend()
    return ax


def _grid_axis(ax: Axes, path: Path) -> None:
    grid = path.grid
    if path.grid_name == "steps":
        ax.set_xlabel("step")
    elif grid.min() > 0:
        log_axis(ax)
        ax.set_xlabel("penalty λ (log scale)")
    else:  # a logarithmic axis has no place for λ = 0
        ax.set_xscale("symlog", linthresh=np.min(grid[grid > 0], initial=max(grid.max(), 1)))
        ax.set_xlabel("penalty λ")
