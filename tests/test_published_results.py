"""The library against the book, R's lars, Efron et al., ESL and 60-digit arithmetic."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from slow_ways import relative_error

import shrinkage_lib as sl

REFERENCE = Path(__file__).parent / "reference"
abalone, diabetes, tecator = sl.datasets.abalone(), sl.datasets.diabetes(), sl.datasets.tecator()


@pytest.mark.parametrize("kind", ["lar", "lasso", "stagewise"])
@pytest.mark.parametrize("data", [abalone, diabetes], ids=lambda data: data.name)
def test_exact_paths_match_r(data, kind):
    right = pd.read_csv(REFERENCE / f"{data.name}-paths.csv").query("kind == @kind")
    path = sl.lars_path(data.X, data.y, kind)
    assert_allclose(path.lambdas, right["lambda"], rtol=1e-9)
    assert_allclose(path.intercept, right["intercept"], rtol=1e-9)
    assert_allclose(path.coef, right[data.feature_names], rtol=1e-8)


def test_ill_conditioned_fits_keep_their_digits():
    right = pd.read_csv(REFERENCE / "tecator-ridge.csv").to_numpy()
    together = sl.ridge_path(tecator.X, tecator.y, right[:, 0]).scaled_coef
    for (lam, *weights), found in zip(right, together):
        assert relative_error(found, weights) < 1e-8
        alone = sl.ridge_path(tecator.X, tecator.y, [lam]).scaled_coef[0]
        assert relative_error(alone, weights) < 1e-8
    for kind in ["lar", "lasso", "stagewise"]:
        end = sl.lars_path(tecator.X, tecator.y, kind).scaled_coef[-1]
        assert relative_error(end, right[0, 1:]) < 1e-8


def test_the_books_ridge():
    path = sl.ridge_path(abalone.X, abalone.y, [np.exp(-10)], "variance")
    right = [0.04304419, -0.02274163, 0.13214088, 0.02075182]
    right += [2.22403745, -0.99895298, -0.11725424, 0.16622922]
    assert_allclose(path.scaled_coef[0], right, atol=1e-8)


@pytest.mark.parametrize(
    "eps, n_steps, last_row, first_undo, rss",
    [
        (0.01, 200, [0.05, 0, 0.09, 0.03, 0.31, -0.64, 0, 0.36], 157, 21158.6),
        (0.001, 5000, [0.043, -0.011, 0.12, 0.022, 2.023, -0.963, -0.105, 0.187], 3936, 20503.5),
    ],
)
def test_the_books_stagewise(eps, n_steps, last_row, first_undo, rss):
    path = sl.stagewise_path(abalone.X, abalone.y, eps, n_steps, "variance")
    assert_allclose(path.scaled_coef[-1], last_row)
    assert (path.first_undo, path.status) == (first_undo, "oscillated")
    assert path.rss(abalone.X, abalone.y)[-1] == pytest.approx(rss, abs=0.05)


def test_the_books_first_weight_alternates():
    path = sl.stagewise_path(abalone.X, abalone.y, 0.01, 200, "variance")
    assert_allclose(path.scaled_coef[-4:, 0], [0.04, 0.05, 0.04, 0.05])


def test_the_books_least_squares():
    X, y = abalone.X, abalone.y
    path = sl.ridge_path(X, y, [0])
    rss = path.rss(X, y)[0]
    assert rss == pytest.approx(20494.55, abs=0.005)
    assert np.corrcoef(path[0].predict(X), y)[0, 1] == pytest.approx(0.72656, abs=5e-6)
    se = np.sqrt(rss / (len(y) - 9) * np.diag(np.linalg.inv(np.cov(X.T) * (len(y) - 1))))
    assert_allclose((path.coef[0] / se)[[1, 6]], [-0.86, -7.48], atol=0.005)


def local_rss(width, rows):
    fit = sl.local_regression(abalone.X[:99], abalone.y[:99], abalone.X[rows], width, False)
    return np.sum((fit - abalone.y[rows]) ** 2)


def test_the_books_local_regression():
    train, test = slice(0, 99), slice(100, 199)
    found = [local_rss(width, rows) for width in (1, 10) for rows in (train, test)]
    assert_allclose(found, [429.891, 573.526, 549.118, 517.571], atol=5e-4)
    assert local_rss(1e6, test) == pytest.approx(518.636, abs=5e-4)
    assert local_rss(0.1, train) < 100 and local_rss(0.1, test) > 10_000


def test_efrons_order_of_entry():
    lar, lasso, stagewise = (
        sl.lars_path(diabetes.X, diabetes.y, kind) for kind in ["lar", "lasso", "stagewise"]
    )
    entry = (lar.coef != 0).argmax(axis=0)
    assert list(entry.argsort() + 1) == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]
    assert [len(path) - 1 for path in (lar, lasso, stagewise)] == [10, 12, 13]
    assert list(lasso.coef[-4:, 6] != 0) == [True, False, False, True]


def test_esl_table_3_3():
    data, train = sl.datasets.prostate(), sl.datasets.prostate_training_rows()
    X, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0, ddof=1), data.y
    right = [
        [2.465, 0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267, 0.521],
        [2.468, 0.533, 0.169, 0, 0.002, 0.094, 0, 0, 0, 0.479],
    ]
    path = sl.lasso_path(X[train], y[train], [0, 14.02])
    found = np.c_[path.intercept, path.coef, path.rss(X[~train], y[~train]) / 30]
    assert_allclose(found, right, atol=6e-4)


def test_lesson_02s_translations_of_lambda():
    # glmnet 4.1.6 on abalone, at lambda = 100 std(y) / n for ridge and 100 / n for the lasso.
    ridge = [0.038515, 1.451172, 8.795814, 13.209519, 2.005868, -11.08882, -2.616108, 14.867503]
    lasso = [0.024906, 0, 10.131904, 11.453406, 2.273176, -13.145342, -0.040641, 15.895324]
    for fit, theirs in [(sl.ridge_path, ridge), (sl.lasso_path, lasso)]:
        assert_allclose(fit(abalone.X, abalone.y, [100]).coef[0], theirs, atol=1e-6)
    # statsmodels 0.15 on standardised prostate, at alpha = 10 / n.
    ridge = [0.551539, 0.253795, -0.113535, 0.119122, 0.273324, -0.030732, 0.04804, 0.089524]
    lasso = [0.566782, 0.193632, 0, 0.018128, 0.203747, 0, 0, 0.020639]
    prostate = sl.datasets.prostate()
    for fit, theirs in [(sl.ridge_path, ridge), (sl.lasso_path, lasso)]:
        assert_allclose(fit(prostate.X, prostate.y, [10]).scaled_coef[0], theirs, atol=1e-6)
