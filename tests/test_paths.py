"""Each path against a plain version of it, scikit-learn, or its optimality conditions."""

import numpy as np
import pytest
import slow_ways
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from slow_ways import awkward_data, lasso_violation, random_data, relative_error, scaled

import shrinkage_lib as sl

AWKWARD = awkward_data()


@pytest.mark.parametrize("scale", ["std", "variance", None])
@pytest.mark.parametrize("shape", [(200, 6), (12, 6), (15, 40)])
def test_ridge_and_lasso_match_scikit_learn(shape, scale):
    X, y = random_data(0, *shape)
    Z, lambdas = scaled(X, scale)[0], [3.0, 40.0, 0.5]
    ridge, lasso = sl.ridge_path(X, y, lambdas, scale), sl.lasso_path(X, y, lambdas, scale)
    for i, lam in enumerate(lambdas):
        peers = Ridge(lam), Lasso(lam / len(y), tol=1e-13, max_iter=10**6)
        for path, peer in zip([ridge, lasso], peers):
            peer.fit(Z, y)
            assert_allclose(path.scaled_coef[i], peer.coef_, atol=1e-8)
            assert_allclose(path[i].predict(X), peer.predict(Z), atol=1e-8)
            assert_allclose(path.predict(X)[:, i], peer.predict(Z), atol=1e-8)


@pytest.mark.parametrize("lam", [0, 1e-6, 1, 1000])
@pytest.mark.parametrize("name", AWKWARD)
def test_ridge_on_awkward_data(name, lam):
    X, y = AWKWARD[name]
    assert relative_error(sl.ridge_path(X, y, [lam]).coef[0], slow_ways.ridge(X, y, lam)[1]) < 1e-8


def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix():
    X, y = AWKWARD["dependent"]
    Z = scaled(X)[0]
    trace = np.trace(Z @ np.linalg.solve(Z.T @ Z + 50 * np.eye(6), Z.T))
    assert_allclose(sl.ridge_path(X, y, [0, 50]).df, [5, trace])


@pytest.mark.parametrize("name", AWKWARD)
def test_lasso_is_optimal_on_awkward_data(name):
    X, y = AWKWARD[name]
    path = sl.lasso_path(X, y)
    assert (np.diff(path.lambdas) < 0).all() and path.lambdas[-1] == 0
    assert lasso_violation(X, y, path) < 1e-8
    halfway = (path.lambdas[1:] + path.lambdas[:-1]) / 2
    assert lasso_violation(X, y, sl.lasso_path(X, y, halfway)) < 1e-8


def tied_data(seed):
    """Small whole numbers, with copied and summed columns: ties and dependence abound."""
    rng = np.random.default_rng(seed)
    n, p = rng.integers(3, 30), rng.integers(1, 16)
    X = rng.integers(-1, 2, size=(n, p)) if seed % 2 else rng.choice([-1, 1], size=(n, p))
    if seed % 3 == 0:
        X = np.c_[X, X @ rng.integers(-1, 2, size=(p, 3)), X[:, :2]]
    y = X @ rng.integers(-1, 2, size=X.shape[1]) + (seed % 5 > 1) * rng.integers(-1, 2, size=n)
    if seed % 7 == 0:
        X = np.c_[X, X[:, :3] + 10.0 ** -rng.integers(3, 15) * rng.normal(size=X[:, :3].shape)]
    return X.astype(float), y.astype(float)


def check_exact_paths(seed):
    X, y = tied_data(seed)
    scale = None if seed % 4 < 2 else "std"
    lasso = sl.lasso_path(X, y, scale=scale)
    assert lasso_violation(X, y, lasso) < 1e-8
    assert lasso_violation(X, y, lasso.at(np.linspace(0, lasso.lambdas[0], 23))) < 1e-8
    Z = scaled(X, scale)[0]
    for kind in ["lar", "stagewise"]:
        path = sl.lars_path(X, y, kind, scale)
        correlations = (y - y.mean() - path.scaled_coef @ Z.T) @ Z
        slack = 1e-7 * max(path.lambdas[0], 1)
        assert_allclose(np.abs(correlations).max(axis=1), path.lambdas, atol=slack)
    moves = np.diff(path.scaled_coef, axis=0)
    assert (moves * correlations[:-1] >= -slack * (1 + np.abs(moves))).all()


def test_exact_paths_with_ties_and_dependent_columns():
    for seed in range(500):
        check_exact_paths(seed)


@pytest.mark.parametrize("scale", ["std", "variance", None])
@pytest.mark.parametrize("shape", [(80, 4), (10, 25)])
def test_stagewise_takes_the_steps_of_the_plain_search(shape, scale):
    X, y = random_data(3, *shape)
    right = slow_ways.stagewise(scaled(X, scale)[0], y - y.mean(), 0.05, 250)
    path = sl.stagewise_path(X, y, 0.05, 250, scale)
    assert_allclose(path.scaled_coef, right, atol=1e-12)
    assert_array_equal(path.steps, np.arange(251))


def test_stagewise_gives_a_tie_to_the_first_feature():
    X, y = random_data(0, 500, 3)
    assert not sl.stagewise_path(np.c_[X, X], y, 0.01, 900).coef[:, 3:].any()


def test_stagewise_tends_to_its_exact_limit():
    data = sl.datasets.diabetes()
    limit = sl.lars_path(data.X, data.y, "stagewise").scaled_coef
    steps = sl.stagewise_path(data.X, data.y, eps=0.01, n_steps=30_000).scaled_coef
    assert max(np.abs(steps - knot).max(axis=1).min() for knot in limit[:-1]) < 0.15


def test_stagewise_says_how_it_ended():
    abalone, tecator = sl.datasets.abalone(), sl.datasets.tecator()
    assert sl.stagewise_path(abalone.X, abalone.y).status == "converged"
    assert sl.stagewise_path(abalone.X, abalone.y, eps=0.3).status == "oscillated"
    assert "ran out" in repr(sl.stagewise_path(abalone.X, abalone.y, n_steps=50))
    assert sl.stagewise_path(tecator.X, tecator.y).status != "converged"


def test_one_dominant_feature_does_not_hide_the_others_from_stagewise():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 4))
    y = X @ [1000, 1, 1, 1] + 0.1 * rng.normal(size=60)
    assert_allclose(sl.stagewise_path(X, y).coef[-1], [1000, 1, 1, 1], atol=0.2)
    assert sl.stagewise_path(X, y, eps=2).status == "oscillated"


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize("scale", ["std", "variance", None])
@pytest.mark.parametrize("fit", [sl.ridge_path, sl.lasso_path, sl.stagewise_path])
def test_defaults_run_from_the_constant_model_to_least_squares(fit, scale, unit):
    X, y = random_data(1)
    X, y = X * unit, y / unit
    path, least_squares = fit(X, y, scale=scale), slow_ways.ridge(X, y, 0)[1]
    assert np.linalg.norm(path.coef[0]) < 1e-3 * np.linalg.norm(least_squares)
    assert relative_error(path.coef[-1], least_squares) < 0.02
