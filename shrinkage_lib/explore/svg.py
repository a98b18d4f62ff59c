"""Matplotlib's SVG renderer, trimmed for pictures that last a sixtieth of a second."""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_text_size = lru_cache(1024)(text_to_path.get_text_width_height_descent)


class _Renderer(RendererSVG):
    def open_group(self, s: str, gid: str | None = None) -> None:
        """No groups: they are half the elements, and their ids would repeat across a page."""

    def close_group(self, s: str) -> None:
        pass

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        """Matplotlib remembers sizes only for the life of a renderer."""
        return _text_size(s, prop.copy(), ismath)


def elements(artists: Iterable[Artist], width: float, height: float) -> str:
    """The artists as the inside of an `<svg>` of this size in points."""
    renderer = _Renderer(width, height, text := io.StringIO(), metadata=_NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # Matplotlib's header holds a style rule that would reach the whole page.
    body = text.getvalue().split("</defs>", 1)[1].rsplit("</svg>", 1)[0]
    # Verdana is as wide as DejaVu Sans, which Windows and macOS lack.
    return re.sub(r'(<text [^>]*font-family: [^;"]+)', r"\1, Verdana, sans-serif", body)
