"""The controls. Each has a `value`, which is passed to the explorer's update function."""

import math
from typing import Any

import ipywidgets as widgets
from traitlets import Int

LABEL_STYLE = {"description_width": "initial"}


def _slider_options(label: str) -> dict[str, Any]:
    layout = widgets.Layout(flex="1 1 270px", max_width="440px", margin="2px 12px 2px 2px")
    return {"description": label, "style": LABEL_STYLE, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float) -> widgets.Widget:
    """Whole numbers if `step` is an int."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value, min=low, max=high, step=step, **_slider_options(label))


class LogSlider(widgets.FloatLogSlider):
    """Keeps the value that it is given. The browser would snap 5000 to a notch, and report 5012."""

    def get_state(self, *args: Any, **options: Any) -> dict[str, Any]:
        """Send each value behind a step that puts a notch exactly on it."""
        state = super().get_state(*args, **options)
        if "value" not in state:
            return state
        distance = math.log10(self.value) - self.min
        notches = round(distance / self.step)
        state.pop("step", None)
        return {"step": distance / notches if notches else self.step} | state

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a value from the browser, unless it is our own with a rounding error."""
        if not math.isclose(sync_data.get("value", math.nan), self.value):
            super().set_state(sync_data)


def log_slider(
    label: str, value: float, low: float, high: float, form: str = ".3"
) -> widgets.Widget:
    ends = {"min": math.log10(low), "max": math.log10(high), "step": 0.02}
    return LogSlider(value, readout_format=form, **ends, **_slider_options(label))


def choice(label: str, options: dict[str, Any], value: Any) -> widgets.Widget:
    return widgets.ToggleButtons(
        options=list(options.items()),
        value=value,
        description=label,
        style=LABEL_STYLE | {"button_width": "auto"},
        layout=widgets.Layout(display="flex", margin="2px 12px 2px 2px"),
    )


def scaling_switch(value: str) -> widgets.Widget:
    return choice("divide by", {"std": "std", "variance": "variance"}, value)


def switch(label: str, value: bool = False) -> widgets.Widget:
    layout = widgets.Layout(width="auto", margin="2px 16px 2px 2px")
    return widgets.Checkbox(value, description=label, indent=False, layout=layout)


def button(label: str, **options: Any) -> widgets.Button:
    return widgets.Button(description=label, layout=widgets.Layout(width="auto"), **options)


def row(*children: widgets.Widget) -> widgets.Box:
    return widgets.Box(children, layout=widgets.Layout(flex_flow="row wrap", align_items="center"))


class Redraw(widgets.Button, widgets.ValueWidget):
    """A button whose value, a count of its clicks, serves as a random seed."""

    value = Int(0)

    def __init__(self, label: str) -> None:
        super().__init__(description=label, layout=widgets.Layout(width="auto"))
        self.on_click(lambda _: setattr(self, "value", self.value + 1))
