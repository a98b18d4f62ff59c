"""Moving parts that several explorers use."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from ..arrays import Array, Indices
from ..display import spread
from ..figures.parts import EndLabels, log_axis, short
from ..figures.results import largest_features, plot_weights
from ..figures.style import INK, PALE, PALETTE, colour
from ..numerics.paths import PenaltyPath
from ..numerics.problem import Fits, Problem, Scale
from ..numerics.ridge import ridge_weights
from ..numerics.summary import summarise

SCALINGS: tuple[Scale, ...] = ("std", "variance")


def moving_line(ax: Axes, colour: str, **style: Any) -> Line2D:
    return ax.plot([], [], color=colour, animated=True, **style)[0]


def moving_dots(ax: Axes, colour: str, size: float = 8, marker: str = "o", **style: Any) -> Line2D:
    return moving_line(ax, colour, linestyle="", marker=marker, markersize=size, **style)


def moving_bars(ax: Axes, colour: str, thickness: float, **style: Any) -> Line2D:
    """Bars as thick strokes of one line, to be filled by `segments`."""
    return moving_line(ax, colour, linewidth=thickness, solid_capstyle="butt", **style)


def moving_text(ax: Axes, x: float = 0, y: float = 0, **style: Any) -> Text:
    return ax.text(x, y, "", animated=True, parse_math=False, size=10, **style)


def cursor(ax: Axes, height: float = 1) -> Line2D:
    return ax.axvline(ax.get_xlim()[0], 0, height, color=INK, linewidth=1.2, animated=True)


def moving_axis(axis: Axis, label: str) -> None:
    """Let an axis's limits change. Its label stays put, whatever the width of the numbers."""
    axis.set_animated(True)
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    offset, turn = ((0, -26), 0) if axis.axis_name == "x" else ((-42, 0), 90)  # type: ignore[attr-defined]
    anchor = (0, 0.5) if turn else (0.5, 0)
    place = {"xycoords": "axes fraction", "textcoords": "offset points"}
    axis.axes.annotate(label, anchor, offset, rotation=turn, ha="center", va="center", **place)  # type: ignore[arg-type]


def thinned(count: int, most: int = 300) -> Indices:
    """Positions to draw, out of more than the screen has pixels for."""
    return np.array(spread(count, most))


def ridge_on_samples(X: Array, y: Array, rows: Indices, lambdas: list[float]) -> Fits:
    """Ridge, under std scaling, on each of the samples `rows` (samples, n)."""
    problem = Problem.of(summarise(X, y, rows), "std")
    return problem.fits(ridge_weights(problem.Z, problem.y, np.array(lambdas)))


def feature_rows(ax: Axes, names: list[str]) -> None:
    """A row for each feature, named in its colour. The browser sets the names, in any script."""
    ax.set(ylim=(len(names) - 0.4, -0.6), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.axvline(0, color=PALE, linewidth=1, zorder=0)
    for rank, name in enumerate(names):
        place = {"transform": ax.get_yaxis_transform(), "ha": "right", "va": "center"}
        moving_text(ax, -0.02, rank, color=colour(rank), **place).set_text(short(name))


def penalty_axis(ax: Axes, lambdas: Array) -> None:
    log_axis(ax, ticks=6)
    ax.set(xlim=(lambdas.min(), lambdas.max()), xlabel="penalty λ (log scale)")


class PathPanel:
    """A path against λ, with a cursor and a dot on each line."""

    def __init__(self, ax: Axes, path: PenaltyPath, title: str) -> None:
        order, self.shown = np.argsort(path.lambdas), largest_features(path.scaled_coef)
        plot_weights(ax, path.lambdas[order], path.scaled_coef[order])
        penalty_axis(ax, path.lambdas)
        names = [path.feature_names[j] for j in self.shown]
        # The browser may have a font for names that Matplotlib lacks one for.
        labels = EndLabels(ax, names, PALETTE, "left", animated=not "".join(names).isascii())
        labels.place(path.scaled_coef[order[0], self.shown])
        ax.set_title(title)
        self.cursor = cursor(ax)
        self.dots = [moving_dots(ax, tint, 6) for tint in PALETTE[: len(names)]]

    def move(self, lam: float, weights: Array) -> None:
        self.cursor.set_xdata([lam, lam])
        for dot, j in zip(self.dots, self.shown):
            dot.set_data([lam], [weights[j]])
