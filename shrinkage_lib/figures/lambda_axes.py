"""The many horizontal axes that one ridge path is drawn against (lesson 02)."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.lines import Line2D

from ..arrays import Array
from ..numerics.paths import Path
from .results import largest_features, plot_weights
from .style import WIDE, colour


def plot_on_axes(path: Path, positions: dict[str, Array]) -> None:
    """The same weights in one panel for each named way of placing the models."""
    figure, axes = plt.subplots(1, len(positions), figsize=(WIDE[0], 3.3), sharey=True)
    for ax, (label, x) in zip(np.atleast_1d(axes), positions.items()):
        plot_weights(ax, x, path.scaled_coef)
        ax.set_xlabel(label)
    figure.axes[0].set_ylabel("scaled weight")
    shown = largest_features(path.scaled_coef)
    lines = [Line2D([], [], color=colour(rank)) for rank in range(len(shown))]
    names = [path.feature_names[j] for j in shown]
    for text in figure.legend(lines, names, loc="outside right center", handlelength=1).get_texts():
        text.set_parse_math(False)
    figure.suptitle(path.description, x=0.01, ha="left", size=11.5)
