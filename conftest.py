"""Lesson 07 needs pages that the project cannot ship, and no test may download them."""

import os
from pathlib import Path

import pytest

from shrinkage_lib.lego.pages import VARIABLE


def pytest_runtest_setup(item: pytest.Item) -> None:
    is_lesson_07 = item.path.match("07_*.ipynb")
    if (is_lesson_07 or item.get_closest_marker("auction_pages")) and not os.environ.get(VARIABLE):
        reason = f"{VARIABLE} does not name a folder with the book's auction pages"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "auction_pages: needs the book's six auction pages")
    if os.environ.get(VARIABLE):  # notebooks run in their own folders
        os.environ[VARIABLE] = str(Path(os.environ[VARIABLE]).expanduser().resolve())
