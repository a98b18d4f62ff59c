"""The one mechanism behind every explorer: controls above a `Scene` that follows them."""

import gc
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from ..display import as_html
from ..figures.style import WIDE
from .controls import button, row
from .scene import Draw, Scene

MOST_ALIVE = 3  # of one kind; Jupyter never frees a widget, however often its cell is run again
RETIRED = "Newer copies have replaced this explorer. Run its cell again for the controls."
_alive: defaultdict[str, deque["Explorer"]] = defaultdict(deque)
STYLE = """<style>
.sl-picture { contain: layout; }
.sl-picture svg { text-rendering: geometricPrecision; }
.sl-readout {
    height: 4.2em; line-height: 1.4; padding-top: 4px; box-sizing: content-box;
    overflow: auto; white-space: pre-line;
}
.sl-controls .widget-readout { min-width: 4.5em; max-width: 4.5em; text-align: left; }
.sl-controls .noUi-origin { transition: none !important; }
.sl-controls .widget-toggle-buttons > div { margin-left: 4px; }
.sl-controls .jupyter-button.mod-active { background: #0072B2; color: white; box-shadow: none; }
</style>"""


class Explorer:
    """A figure with live controls. Last in a cell, it shows itself.

    `draw(figure)` draws once, marks what moves as `animated`, and returns `update(**values)`.
    `presets` become buttons that set several controls at once.
    """

    def __init__(
        self,
        name: str,
        draw: Draw,
        controls: dict[str, widgets.Widget],
        presets: dict[str, dict[str, Any]] | None = None,
        size: tuple[float, float] = WIDE,
        above: Sequence[widgets.Widget] = (),
        below: Sequence[widgets.Widget] = (),
    ) -> None:
        self.name, self.controls, self.size = name, controls, size
        self.presets = {label: self._preset(label, to) for label, to in (presets or {}).items()}
        self._setting, self._svg = False, ""

        # Both layers share one cell of a grid. The read-out rides with the SVG: one message a move.
        cell = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self._back = widgets.Image(layout=widgets.Layout(align_self="flex-start", **cell))
        self._front = widgets.HTML(layout=widgets.Layout(**cell))
        grid = widgets.Layout(grid_template_columns="minmax(0, 1fr)", margin="4px 0 0 0")
        picture = widgets.GridBox([self._back, self._front], layout=grid).add_class("sl-picture")
        panel = row(*controls.values(), *self.presets.values()).add_class("sl-controls")
        layout = widgets.Layout(max_width=f"{100 * size[0]:g}px")
        style = widgets.HTML(STYLE, layout=widgets.Layout(display="none"))
        self._lasting = style, picture
        self.widget = widgets.VBox([style, *above, panel, picture, *below], layout=layout)
        self.widget.add_class("sl-explorer")

        if len(_alive[name]) == MOST_ALIVE:  # first, so that the new figure can have its memory
            _alive[name].popleft()._retire()
        self.show(draw)
        for control in controls.values():
            control.observe(self._refresh, "value")
        _alive[name].append(self)

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> "Explorer":
        """Move some controls, by name, and redraw once."""
        if not hasattr(self, "scene"):
            raise ValueError(RETIRED)
        if unknown := [name for name in values if name not in self.controls]:
            raise ValueError(f"this explorer's controls are {list(self.controls)}, not {unknown}")
        self._setting = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._setting = False
        self._refresh()
        return self

    def show(self, draw: Draw) -> None:
        """Draw a new figure, fixed parts and all."""
        self.draw, self.scene = draw, Scene(draw, self.size, self.values)
        self._back.value = self.scene.background
        self._refresh()

    def _refresh(self, _change: Any = None) -> None:
        if self._setting:
            return
        try:
            self._svg, self.readout = self.scene.frame(self.values)
        except Exception as error:  # Jupyter would hide it in a log, and the picture would lie
            self._send(f"Error: the picture is out of date. {error}")
            raise
        self._send(self.readout)

    def _send(self, readout: str) -> None:
        self._front.value = (
            f'<div style="position:relative">{self._svg}'
            f'<div class="sl-readout">{as_html(readout)}</div></div>'
        )

    def _preset(self, label: str, values: dict[str, Any]) -> widgets.Button:
        preset = button(label)
        preset.on_click(lambda _: self.set(**values))
        return preset

    def _retire(self) -> None:
        """Keep the picture, and free the figure and data behind it."""
        for control in self.controls.values():
            control.unobserve(self._refresh, "value")
        self.widget.children = self._lasting
        self._send(RETIRED)
        del self.scene, self.draw
        gc.collect()  # a figure is full of cycles, and Python is in no hurry to look for them

    def __repr__(self) -> str:
        return f"Explorer: {self.name}"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The widget for a live kernel, and a picture for a reader without one."""
        if not hasattr(self, "scene"):
            return {"text/plain": repr(self)}
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        bundle = {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": self.scene.still,
            "text/plain": repr(self),
        }
        return bundle, {"image/png": {"width": round(100 * self.size[0])}}
