"""Moving parts that several explorers use."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from ..arrays import Indices
from ..figures.style import INK
from ..numerics.problem import Scale

SCALINGS: tuple[Scale, ...] = ("std", "variance")


def moving_line(ax: Axes, colour: str, **style: Any) -> Line2D:
    return ax.plot([], [], color=colour, animated=True, **style)[0]


def moving_dots(ax: Axes, colour: str, size: float = 8, marker: str = "o", **style: Any) -> Line2D:
    return moving_line(ax, colour, linestyle="", marker=marker, markersize=size, **style)


def moving_bars(ax: Axes, colour: str, thickness: float, **style: Any) -> Line2D:
    """Bars as thick strokes of one line, to be filled by `segments`."""
    return moving_line(ax, colour, linewidth=thickness, solid_capstyle="butt", **style)


def moving_text(ax: Axes, x: float = 0, y: float = 0, **style: Any) -> Text:
    return ax.text(x, y, "", animated=True, parse_math=False, **{"size": 10} | style)


def cursor(ax: Axes, x: float = 1) -> Line2D:
    return ax.axvline(x, color=INK, linewidth=1.2, animated=True)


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
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
