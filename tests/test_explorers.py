"""nbval moves no slider. These tests move every control, and check the data that is plotted."""

import gc
import itertools
import weakref

import ipywidgets as widgets
import numpy as np
import pytest
import slow_ways
from matplotlib.lines import Line2D
from numpy.testing import assert_allclose
from slow_ways import random_data

import shrinkage_lib as sl
from shrinkage_lib.datasets import Dataset
from shrinkage_lib.explore.controls import slider
from shrinkage_lib.explore.explorer import MOST_ALIVE, Explorer

NAMES = [
    pytest.param(name, marks=[pytest.mark.auction_pages] * (name == "lego_cleaning"))
    for name in sl.explore.__all__
]
abalone, diabetes = sl.datasets.abalone(), sl.datasets.diabetes()


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [10**control.min, 10**control.max]
    if hasattr(control, "min"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        return [value for _, value in control.options]
    return [False, True] if isinstance(control, widgets.Checkbox) else [1, 2]


def moving(explorer, panel=None):
    """The points of each moving line, in the order of drawing."""
    place = explorer.scene.figure if panel is None else explorer.scene.figure.axes[panel]
    lines = place.findobj(Line2D) if panel is None else place.lines
    return [line.get_xydata().copy() for line in lines if line.get_animated()]


@pytest.mark.parametrize("name", NAMES)
def test_every_control_changes_the_plotted_data(name):
    explorer = getattr(sl.explore, name)()
    for label, control in explorer.controls.items():
        start, pictures = control.value, set()
        for value in ends(control):
            control.value = value
            pictures.add(np.vstack(moving(explorer)).tobytes())
        assert len(pictures) == len(ends(control)), label
        control.value = start


def visit_corners(explorer):
    for corner in itertools.product(*map(ends, explorer.controls.values())):
        explorer.set(**dict(zip(explorer.controls, corner)))
        points = np.vstack(moving(explorer))
        assert np.isfinite(points).any() and not np.isinf(points).any()
        assert explorer.readout and "nan" not in explorer.readout.split()


@pytest.mark.parametrize("name", NAMES)
def test_every_corner_of_the_controls_draws(name):
    visit_corners(getattr(sl.explore, name)())


ODD_NAMES = ["price ($) in $1000", "<b>x</b>", "=A1", "面积", r"$\bad{$"]


@pytest.mark.parametrize(
    "name", ["ridge", "lasso", "lambda_axes", "stagewise", "stagewise_vs_lasso", "cloud"]
)
@pytest.mark.parametrize("shape", [(60, 5), (30, 1), (20, 40)])
def test_explorers_take_other_data_and_names_stay_text(name, shape):
    X, y = random_data(0, *shape)
    names = [*ODD_NAMES, *map(str, range(40))][: shape[1]]
    explorer = getattr(sl.explore, name)(Dataset(X, 1000 * y, names))
    visit_corners(explorer)
    assert "<b>" not in explorer._front.value


def test_stagewise_presets_plot_the_books_runs():
    explorer = sl.explore.stagewise().set(scale="std", eps=0.1, n_steps=10)
    for preset, n_steps, last_row in zip(
        explorer.presets.values(),
        [200, 5000],
        [
            [0.05, 0, 0.09, 0.03, 0.31, -0.64, 0, 0.36],
            [0.043, -0.011, 0.12, 0.022, 2.023, -0.963, -0.105, 0.187],
        ],
    ):
        preset.click()
        assert_allclose(
            [line[-1] for line in moving(explorer, 0)[:8]], np.c_[[n_steps] * 8, last_row]
        )
    assert moving(explorer, 1)[0][-1, 1] == pytest.approx(20503.5, abs=0.05)
    assert set(moving(explorer, 2)[0][:, 1].round(6)) in ({0, 1}, {0, -1})


def test_the_gap_to_the_lasso_is_one_step_until_the_turn():
    t, gap = moving(sl.explore.stagewise_vs_lasso().set(eps=0.002, n_steps=10_000), 1)[0].T
    assert gap[t < 6.1].max() < 0.003 and gap.max() == pytest.approx(0.43, abs=0.01)


@pytest.mark.parametrize("lam", [0.1, 1e6])
def test_the_ridge_cursor_marks_ridge(lam):
    explorer, Z = sl.explore.ridge().set(lam=lam), slow_ways.scaled(abalone.X)[0]
    weights = slow_ways.ridge(abalone.X, abalone.y, lam)[1] * abalone.X.std(axis=0)
    assert_allclose(np.vstack(moving(explorer, 0)[1:]), np.c_[[lam] * 8, weights])
    squares = np.linalg.svdvals(Z) ** 2
    assert_allclose(moving(explorer, 1)[0][1::3, 1], squares / (squares + lam))


def test_the_lasso_bars_are_the_lasso():
    explorer = sl.explore.lasso().set(lam=2000)
    right = sl.lasso_path(diabetes.X, diabetes.y, [2000]).scaled_coef[0]
    assert_allclose([bar[1, 0] for bar in moving(explorer, 1)], right)
    assert "5 of 10 features are in: sex, bmi, bp, s3, s5" in explorer.readout


@pytest.mark.parametrize("scale, df", [("variance", 7.42), ("std", 5.5)])
def test_the_cursor_reads_the_same_model_on_every_axis(scale, df):
    explorer = sl.explore.lambda_axes().set(index=15, scale=scale)
    norms = np.linalg.norm(
        sl.ridge_path(abalone.X, abalone.y, [np.e**5, 0], scale).scaled_coef, axis=1
    )
    places = [moving(explorer, panel)[-1][0, 0] for panel in range(3)]
    assert_allclose(places, [15, df, norms[0] / norms[1]], atol=0.005)


def test_the_geometry_finds_the_best_point_within_the_bound():
    explorer, rng = sl.explore.geometry(), np.random.default_rng(0)
    angles = np.linspace(0, 2 * np.pi, 40_001)
    rays = np.c_[np.cos(angles), np.sin(angles)]
    for _ in range(10):
        point, rho = rng.uniform(1, 2.5, 2) * rng.choice([-1, 1], 2), rng.uniform(-0.9, 0.9)
        explorer.set(bound=0.8, correlation=rho, w1=point[0], w2=point[1])
        for panel, norm in enumerate([2, 1]):
            edge = 0.8 * rays / np.linalg.norm(rays, norm, axis=1, keepdims=True)
            rss = np.einsum("ij,jk,ik->i", edge - point, [[1, rho], [rho, 1]], edge - point)
            assert_allclose(moving(explorer, panel)[-1][0], edge[rss.argmin()], atol=1e-3)


def test_least_squares_scatters_along_the_sum_of_the_weights():
    plain, ridge, _ = moving(sl.explore.correlated_pair().set(correlation=0.99), 1)
    assert np.corrcoef(plain.T)[0, 1] < -0.95 and ridge.std() < plain.std() / 4
    assert plain.sum(axis=1).mean() == pytest.approx(2, abs=0.15)


def test_the_cloud_plots_ridge_on_each_sample():
    explorer = sl.explore.cloud().set(lam=2, size=60, seed=3)
    rows = sl.resample(abalone.X, abalone.y, size=60, repeats=50, seed=3).rows[7]
    right = slow_ways.ridge(abalone.X[rows], abalone.y[rows], 2)[1] * abalone.X[rows].std(axis=0)
    assert_allclose([line[3 * 7, 0] for line in moving(explorer, 0)[:8]], right)


def test_curve_fits_match_plain_fits():
    x, y = sl.simulated.sample(15)
    grid, fit = moving(sl.explore.wiggle().set(lam=0.5), 0)[0].T
    intercept, coef = slow_ways.ridge(sl.simulated.powers(x), y, 0.5)
    assert_allclose(fit, intercept + sl.simulated.powers(grid) @ coef)
    x, y = sl.simulated.sample(40)
    grid, fit = moving(sl.explore.kernel_width().set(width=10), 0)[0].T
    assert_allclose(fit, np.polyval(np.polyfit(x, y, 1), grid), atol=0.01)


def test_noise_moves_the_variance_and_not_the_bias():
    explorer = sl.explore.decomposition()
    quiet, loud = (np.array(moving(explorer.set(noise_std=s), 1)[:4])[..., 1] for s in (0.2, 0.6))
    assert_allclose(loud[:3], quiet[:3] * [[1], [9], [9]])
    assert_allclose(loud[:3].sum(axis=0), loud[3])


def test_split_schemes_hold_out_what_they_say():
    explorer, data = sl.explore.splits(), sl.lego.SimulatedMarket().data()
    rows, split = moving(explorer.set(scheme="k-fold", folds=7), 0)[0][::3].astype(int).T
    assert sorted(rows) == list(range(len(data.y))) and split.max() == 7
    rows, split = moving(explorer.set(scheme="sets", folds=15), 0)[0][::3].astype(int).T
    assert len(set(zip(data.groups[rows], split))) == 6
    lambdas, rmse = moving(explorer, 1)[0].T
    assert_allclose(
        rmse**2, sl.cross_validate(data.X, data.y, groups=data.groups, lambdas=lambdas).mse
    )


def test_the_price_is_the_models_prediction():
    data = sl.lego.SimulatedMarket().data()
    explorer = sl.explore.price_a_set().set(year=2009, pieces=500, new=False, list_price=90, lam=3)
    intercept, coef = slow_ways.ridge(data.X, data.y, 3)
    assert_allclose(
        moving(explorer, 0)[0][[1, 4], 0], [data.y.mean(), intercept + coef @ [2009, 500, 0, 90]]
    )


def test_an_error_in_a_callback_is_raised_and_shown():
    def draw(figure):
        return lambda x: f"{1 / x}"

    explorer = Explorer("faulty", draw, {"x": slider("x", 1, 0, 2, 1)})
    with pytest.raises(ZeroDivisionError):
        explorer.controls["x"].value = 0
    assert "Error" in explorer._front.value


def test_running_a_cell_again_and_again_frees_old_figures():
    first = sl.explore.wiggle()
    figure = weakref.ref(first.scene.figure)
    for _ in range(MOST_ALIVE):
        sl.explore.wiggle()
    gc.collect()
    assert figure() is None and "Run its cell again" in first._front.value
