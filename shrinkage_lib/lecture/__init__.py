"""Lecture mode: the cells of a lesson that are tagged `lecture`, one screen at a time, in Voilà."""

from .screens import as_screens
from .server import present

__all__ = ["as_screens", "present"]
