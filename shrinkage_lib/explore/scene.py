"""A figure in two layers: a sharp PNG of what stays, and an SVG of what moves.

An artist moves if it is marked `animated`. Redrawing a few lines as SVG takes a millisecond or
two, where rasterising and compressing a whole figure takes a hundred.
"""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image
from threadpoolctl import ThreadpoolController

from ..figures.style import GREY, settings
from .svg import elements

Update = Callable[..., str]  # moves the artists to the controls' values, and returns a read-out
Draw = Callable[[Figure], Update]

SHARP_DPI = 200
SVG_DPI = 72
_THREADS = ThreadpoolController()


class Scene:
    def __init__(self, draw: Draw, size: tuple[float, float], values: dict[str, Any]) -> None:
        with _drawing():
            self.figure = Figure(figsize=size, dpi=SHARP_DPI, layout="constrained")
            canvas = FigureCanvasAgg(self.figure)
            self._update = draw(self.figure)
            self._update(**values)
            canvas.draw()  # lays the figure out, and skips what is animated
            self.figure.set_layout_engine("none")
            self.background = _png(canvas.buffer_rgba())

            self.moving = sorted(self.figure.findobj(Artist.get_animated), key=Artist.get_zorder)
            readout = self._update(**values)  # again, now that the axes have their final size
            for artist in self.moving:
                self.figure.draw_artist(artist)
            self.still = _png(canvas.buffer_rgba(), _caption(readout, size[0]))
        # Every label holds on to the renderer, so the way to free its pixels is to shrink it.
        RendererAgg.__init__(canvas.get_renderer(), 1, 1, SHARP_DPI)
        FigureCanvasAgg(self.figure)
        self.figure.set_dpi(SVG_DPI)
        self._axis_layers: dict[Axis, tuple[tuple[float, ...], str]] = {}

    def frame(self, values: dict[str, Any]) -> tuple[str, str]:
        """The moving layer for these values, and the read-out."""
        with _drawing():
            readout = self._update(**values)
            axes = [self._axis_layer(axis) for axis in self.moving if isinstance(axis, Axis)]
            rest = self._svg([artist for artist in self.moving if not isinstance(artist, Axis)])
        width, height = self.figure.bbox.size
        style = "display:block;width:100%;stroke-linejoin:round"
        return (
            f'<svg viewBox="0 0 {width:g} {height:g}" style="{style}">{"".join(axes)}{rest}</svg>',
            readout,
        )

    def _axis_layer(self, axis: Axis) -> str:
        """Ticks are slow to draw, so they are redrawn only when their limits change."""
        limits = tuple(axis.get_view_interval())
        if self._axis_layers.get(axis, [None])[0] != limits:
            self._axis_layers[axis] = limits, self._svg([axis])
        return self._axis_layers[axis][1]

    def _svg(self, artists: list[Any]) -> str:
        return elements(artists, *self.figure.bbox.size)


@contextmanager
def _drawing() -> Iterator[None]:
    """The course's style, and one thread: a second would only wait for the browser's core."""
    style: dict[Any, Any] = settings() | {"svg.fonttype": "none"}  # in the browser's fonts
    before = {name: mpl.rcParams[name] for name in style}
    mpl.rcParams.update(style)  # `rc_context` copies every setting, which takes a millisecond
    try:
        with warnings.catch_warnings(), _THREADS.limit(limits=1, user_api="blas"):
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            yield
    finally:
        mpl.rcParams.update(before)


def _caption(readout: str, width: float) -> Any:
    """A strip of pixels that stands in for the read-out where there is no kernel."""
    lines = [line for part in readout.splitlines() for line in textwrap.wrap(part, 115)]
    lines.append("A still picture. Run this cell in Jupyter to get the controls.")
    strip = Figure(figsize=(width, 0.2 * len(lines) + 0.1), dpi=SHARP_DPI)
    strip.text(0.01, 0.5, "\n".join(lines), va="center", size=9.5, color=GREY, parse_math=False)
    canvas = FigureCanvasAgg(strip)
    canvas.draw()
    return canvas.buffer_rgba()


def _png(*strips: Any) -> bytes:
    """The strips of pixels, one under another."""
    parts = [Image.fromarray(np.asarray(strip)) for strip in strips]
    image, top = Image.new("RGB", (parts[0].width, sum(part.height for part in parts))), 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    image.save(file := io.BytesIO(), "png", compress_level=2)
    return file.getvalue()
