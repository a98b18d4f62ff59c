"""Small pieces that many figures share."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, NullLocator
from numpy.typing import ArrayLike

from ..arrays import Array
from .style import PALE, SMALL

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def axes_or_new(ax: Axes | None) -> Axes:
    import matplotlib.pyplot as plt

    return ax or plt.subplots(figsize=SMALL, layout="constrained")[1]


def number(amount: float | np.floating) -> str:
    """Three figures, as a person writes them: 0.0123, 1230, 1.23×10⁶."""
    value = float(f"{amount:.3g}") + 0.0
    if value == 0 or 1e-3 <= abs(value) < 1e4 or not math.isfinite(value):
        return f"{value:g}".replace("-", "−")
    mantissa, exponent = f"{value:.2e}".split("e")
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if float(mantissa) == 1 else f"{number(float(mantissa))}×{power}"


def log_axis(ax: Axes, which: Literal["x", "y"] = "x", ticks: int = 7) -> None:
    """A logarithmic axis with plain labels, which draw far sooner than Matplotlib's own."""
    ax.set(**{f"{which}scale": "log"})
    axis: Axis = getattr(ax, f"{which}axis")
    axis.set_major_locator(LogLocator(numticks=ticks))
    axis.set_major_formatter(lambda value, _: number(value))
    axis.set_minor_locator(NullLocator())


def zero_line(ax: Axes) -> None:
    ax.axhline(0, color=PALE, linewidth=1, zorder=0)


def padded(values: ArrayLike, share: float = 0.06) -> tuple[float, float]:
    """Limits that hold the values, with a margin."""
    low, high = np.asarray(values).min().item(), np.asarray(values).max().item()
    margin = share * (high - low) or 1
    return low - margin, high + margin


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> tuple[Array, Array]:
    """Many strokes as the data of one line, broken by NaN."""
    *ends, gap = (np.ravel(part) for part in np.broadcast_arrays(x0, y0, x1, y1, np.nan))
    return np.c_[ends[0], ends[2], gap].ravel(), np.c_[ends[1], ends[3], gap].ravel()


def many_lines(x: ArrayLike, rows: Array) -> tuple[Array, Array]:
    """A curve over x for each of the rows, as the data of one line, broken by NaN."""
    return np.tile(np.append(x, np.nan), len(rows)), np.c_[rows, np.full(len(rows), np.nan)].ravel()


def short(name: str, most: int = 22) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


class EndLabels:
    """Names beside the ends of lines, in place of a legend, nudged apart so that none overlap."""

    def __init__(
        self, ax: Axes, names: Sequence[str], colours: Sequence[str], side: str, **text: Any
    ) -> None:
        self.ax = ax
        x, align = (1.015, "left") if side == "right" else (-0.015, "right")
        if side == "left":
            ax.yaxis.tick_right()
            ax.yaxis.set_label_position("right")
            ax.spines["left"].set_visible(False)
            ax.spines["right"].set_visible(True)
        text |= {"ha": align, "va": "center", "size": 10, "parse_math": False}
        self.texts = [
            ax.text(x, 0.5, short(name), color=colour, transform=ax.transAxes, **text)
            for name, colour in zip(names, colours)
        ]

    def place(self, heights: ArrayLike) -> None:
        """Put each name as near as it can be to its height, given in data units."""
        scale = self.ax.yaxis.get_transform().transform
        low, high = scale(np.array(self.ax.get_ylim()))
        wanted = (scale(np.asarray(heights, dtype=float)) - low) / (high - low)
        inches = self.ax.bbox.height / self.ax.figure.dpi
        order, gap = np.argsort(wanted, kind="stable"), 0.18 / inches
        # Take out the room that the names need, make what is left rise, and put the room back.
        room = gap * np.arange(len(order))
        left = wanted[order] - room
        rising = (np.maximum.accumulate(left) + np.minimum.accumulate(left[::-1])[::-1]) / 2
        for i, height in zip(order, rising.clip(0, max(1 - room[-1], 0)) + room):
            self.texts[i].set_y(height)
