"""Still figures. Lessons show their computations, and leave the drawing to these functions."""

from .overlays import plot_by_bound
from .parts import log_axis
from .results import plot_path, plot_validation, plot_weights
from .style import use_style

__all__ = ["log_axis", "plot_by_bound", "plot_path", "plot_validation", "plot_weights", "use_style"]
