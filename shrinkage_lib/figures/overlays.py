"""Two paths in one picture."""

import numpy as np
from matplotlib.axes import Axes

from ..numerics.paths import Path
from .parts import EndLabels, axes_or_new, zero_line
from .results import largest_features
from .style import PALETTE, colour


def plot_by_bound(under: Path, over: Path | None = None, ax: Axes | None = None) -> Axes:
    """Weights against t = Σ|w|, which any path has: `under` as wide bands, `over` as lines."""
    ax, shown = axes_or_new(ax), largest_features(under.scaled_coef)
    for path, width, alpha in [(under, 6, 0.25), (over, 1.6, 1)]:
        if path is not None:
            bound = np.abs(path.scaled_coef).sum(axis=1)
            for rank, j in enumerate(shown):
                ax.plot(bound, path.scaled_coef[:, j], color=colour(rank), lw=width, alpha=alpha)
    zero_line(ax)
    ax.margins(x=0)
    ax.set(xlabel="t = Σ|w|", ylabel="scaled weight")
    if over is not None:
        ax.set_title(f"Thin: {over.method}. Wide: {under.description}")
    names = [under.feature_names[j] for j in shown]
    EndLabels(ax, names, PALETTE, "right").place(under.scaled_coef[-1, shown])
    return ax
