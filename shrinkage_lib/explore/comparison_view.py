"""Lesson 08: the picture of a comparison."""

import numpy as np
from matplotlib.figure import Figure

from ..figures.parts import number, padded
from ..figures.results import largest_features
from ..figures.style import GREY, METHOD_COLOURS, PALETTE
from ..numerics.comparison import BASELINE, METHODS, Comparison
from .common import feature_rows, moving_bars
from .scene import Draw, Update


def drawing_of(result: Comparison) -> Draw:
    """Every method's error; and one method's weights, with how often each feature is used."""
    weights = np.array([model.scaled_coef for model in result.models.values()])
    shown, names = largest_features(weights[1:]), result.models["ridge"].feature_names
    tints = PALETTE[: len(shown)]

    def draw(figure: Figure) -> Update:
        error_ax, weight_ax, chosen_ax = figure.subplots(1, 3, width_ratios=[1.3, 1.2, 0.8])
        for row, method in enumerate(result.fold_mse):
            tint = METHOD_COLOURS.get(method, GREY)
            error_ax.errorbar(result.mse(method), row, xerr=result.se(method), fmt="o", color=tint)
        error_ax.set_yticks(range(len(result.fold_mse)), result.fold_mse)
        error_ax.set(ylim=(len(METHODS) + 0.6, -0.6), title="Nested MSE ± 1 se", xlim=(0, None))
        error_ax.locator_params("x", nbins=3)
        reach = 2 * max(result.mse(method) + result.se(method) for method in METHODS)
        if result.mse(BASELINE) > reach > 0:  # or the methods would be squeezed against zero
            error_ax.set_xlim(0, reach)
            label = f"{number(result.mse(BASELINE))} →"
            error_ax.text(reach, len(METHODS), label, color=GREY, ha="right", va="center")

        # Least squares can be wild. The scale is set by the other three.
        limits = padded(np.append(weights[1:, shown], 0), 0.15)
        weight_ax.set(xlim=limits, title="Weights", xlabel="std scaling")
        weight_ax.locator_params("x", nbins=3)
        feature_rows(weight_ax, [names[j] for j in shown])
        chosen_ax.set(xlim=(0, 1.05), ylim=weight_ax.get_ylim(), yticks=[], title="How often used")
        chosen_ax.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
        chosen_ax.set_xlabel("in halves, at one se")
        bars = [(moving_bars(weight_ax, c, 12), moving_bars(chosen_ax, c, 12)) for c in tints]

        def update(method: str) -> str:
            model = result.models[method]
            chosen = result.chosen.get(method, model.coef != 0)
            for rank, (j, (weight_bar, chosen_bar)) in enumerate(zip(shown, bars)):
                weight_bar.set_data([0, model.scaled_coef[j]], [rank, rank])
                chosen_bar.set_data([0, chosen[j]], [rank, rank])
            some = f" The {len(shown)} largest are shown." if len(shown) < len(names) else ""
            if any(not limits[0] <= weight <= limits[1] for weight in model.scaled_coef[shown]):
                some += " Some bars run off the scale."
            return (
                f"{result.verdict}\nShown: {model.description}, with "
                f"{np.count_nonzero(model.coef)} of {len(names)} features.{some}"
            )

        return update

    return draw
