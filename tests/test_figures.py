"""`path.plot()` and `cv.plot()`, checked by their data."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.font_manager import fontManager
from numpy.testing import assert_allclose
from slow_ways import random_data

import shrinkage_lib as sl
from shrinkage_lib.figures.style import CHINESE_FONTS

X, y = random_data(0, 50, 3)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize(
    "path",
    [sl.ridge_path(X, y, [5, 0, 1]), sl.stagewise_path(X, y, 0.1, 30), sl.ridge_path(X, y, [0])],
)
def test_a_path_is_drawn_in_order(path):
    ax, order = path.plot(), path.grid.argsort()
    ax.figure.canvas.draw()
    for line, weights in zip(ax.lines, path.scaled_coef[order].T):
        assert_allclose(line.get_xydata(), np.c_[path.grid[order], weights])


def test_an_exact_path_is_exact_between_its_knots():
    lambdas, weights = sl.lasso_path(X, y).plot().lines[0].get_data()
    assert_allclose(weights, sl.lasso_path(X, y, lambdas).scaled_coef[:, 0])


def test_a_wide_path_names_only_its_largest_weights():
    path = sl.lasso_path(*random_data(0, 30, 500))
    labels = [text.get_text() for text in path.plot().texts]
    assert len(labels) == 10 and f"x{np.abs(path.scaled_coef).max(axis=0).argmax()}" in labels


@pytest.mark.parametrize("method", ["ridge", "lasso", "stagewise"])
def test_the_error_curve_marks_both_choices(method):
    cv = sl.cross_validate(X, y, method)
    curve, best, one_se = (line.get_xydata() for line in cv.plot().lines)
    assert_allclose(curve[:, 1], cv.mse[cv.path.grid.argsort()])
    assert best[0, 1] == cv.mse.min() and one_se[0, 0] == cv.path.grid[cv.one_se_index]


@pytest.mark.filterwarnings("error")
def test_names_stay_text_and_chinese_has_glyphs():
    if not set(CHINESE_FONTS) & {font.name for font in fontManager.ttflist}:
        pytest.skip("Matplotlib knows no Chinese font on this system")
    names = [r"$\bad{$", "price ($) in $1000", "面积"]
    ax = sl.ridge_path(X, y, names=names).plot()
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.texts] == names
