"""Plain versions of the library's methods, and awkward data to compare them on."""

import numpy as np

import shrinkage_lib as sl

BOOK_LAMBDAS = np.exp(np.arange(30) - 10.0)


def scaled(X, scale="std"):
    centred = X - X[0]
    centred = centred - centred.mean(axis=0)
    std = centred.std(axis=0)
    divisor = {"std": std, "variance": std**2, None: np.ones_like(std)}[scale]
    divisor = np.where(std > 0, divisor, np.inf)
    return centred / divisor, divisor


def ridge(X, y, lam, scale="std"):
    """Intercept and coefficients, by least squares on the table with √λ I below it."""
    Z, divisor = scaled(X, scale)
    p = Z.shape[1]
    table, target = np.vstack([Z, np.sqrt(lam) * np.eye(p)]), np.r_[y - y.mean(), np.zeros(p)]
    coef = np.linalg.lstsq(table, target, rcond=1e-12)[0] / divisor
    return y.mean() - X.mean(axis=0) @ coef, coef


def ridge_mse(X, y, train, test, lambdas, scale="std"):
    fits = [ridge(X[train], y[train], lam, scale) for lam in lambdas]
    return np.array([np.mean((b + X[test] @ w - y[test]) ** 2) for b, w in fits])


def stagewise(Z, y, eps, n_steps):
    path = [np.zeros(Z.shape[1])]
    moves = [sign * eps * row for row in np.eye(Z.shape[1]) for sign in (-1, 1)]
    for _ in range(n_steps):
        path.append(min((path[-1] + m for m in moves), key=lambda w: np.sum((y - Z @ w) ** 2)))
    return np.array(path)


def lasso_violation(X, y, path):
    """The worst breach of the lasso's optimality conditions, as a share of the largest λ."""
    Z, centred, w = scaled(X, path.scale)[0], y - y.mean(), path.scaled_coef
    correlations, lam = (centred - w @ Z.T) @ Z, path.lambdas[:, None]
    breach = np.where(w != 0, np.abs(correlations - lam * np.sign(w)), np.abs(correlations) - lam)
    return breach.max() / max(np.abs(centred @ Z).max(), 1e-6)


def relative_error(found, right):
    return np.linalg.norm(found - right) / np.linalg.norm(right)


def random_data(seed, n=120, p=5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1)) + rng.normal(size=p)
    return X, X @ rng.normal(size=p) + rng.normal(size=n) + 3


def awkward_data():
    """Named data sets that break shortcuts."""
    X, y = random_data(0, 300)
    row = np.arange(300) == 7
    tecator = sl.datasets.tecator()
    wide, wide_y = random_data(1, 25, 60)
    return {
        "plain": (X, y),
        "short": (X[:14], y[:14]),
        "wide": (wide, wide_y),
        "wide, a row twice": (np.vstack([wide, wide[:1]]), np.r_[wide_y, 0]),
        "tecator": (tecator.X, tecator.y),
        "tecator, wide": (tecator.X[:40], tecator.y[:40]),
        "dependent": (np.c_[X, X[:, 0] + X[:, 1]], y),
        "nearly dependent": (np.c_[X, X[:, 0] + 1e-5 * np.sin(np.arange(300))], y),
        "constant column": (np.c_[X, np.full(300, 14.62)], y),
        "one-row indicator": (np.c_[X, row], y),
        "outlier in X": (X + 1e7 * np.outer(row, [1, 0, 0, 0, 0]), y),
        "outlying row": (X + 1e5 * row[:, None], y),
        "outlier in y": (X, y + 1e9 * row),
        "large means": (X + 1e6, y + 1e6),
        "almost no noise": (X, X.sum(axis=1) + 1e-5 * y),
    }
