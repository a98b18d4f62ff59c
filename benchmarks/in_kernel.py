"""What the benchmarks run inside a notebook's kernel."""

import random
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
from matplotlib.artist import Artist

from shrinkage_lib.explore.controls import row
from shrinkage_lib.explore.explorer import STYLE, Explorer


def with_interact(explorer: Explorer) -> widgets.Widget:
    """The explorer's controls, figure and read-out, with `interact` in place of its mechanism."""

    def redraw(**values: Any) -> None:
        figure = plt.figure(figsize=explorer.size, layout="constrained")
        readout = explorer.draw(figure)(**values)
        for artist in figure.findobj(Artist.get_animated):
            artist.set_animated(False)
        plt.show()
        print(readout)

    for control in explorer.controls.values():
        control.unobserve(explorer._refresh, "value")
    peer = widgets.interactive(redraw, **explorer.controls)
    # Laid out alike, so that the same click gives the same value on both sides.
    panel = row(*explorer.controls.values(), *explorer.presets.values()).add_class("sl-controls")
    peer.children, peer.layout = [widgets.HTML(STYLE), panel, peer.out], explorer.widget.layout
    return peer.add_class("interact")


def move_at_random(explorer: Explorer, moves: int) -> None:
    """Move the controls in turn, each to a random value."""
    rng, controls = random.Random(0), list(explorer.controls.values())
    for control in (controls * moves)[:moves]:
        if hasattr(control, "options"):
            control.index = (control.index + 1) % len(control.options)
        elif isinstance(control, widgets.FloatLogSlider):
            control.value = control.base ** rng.uniform(control.min, control.max)
        elif hasattr(control, "max"):
            notch = rng.randint(0, round((control.max - control.min) / control.step))
            control.value = control.min + notch * control.step
        elif isinstance(control, widgets.Button):
            control.click()
        else:
            control.value = not control.value
