"""Ridge's leave-one-out error from a single fit (lesson 06)."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..progress import progress
from . import checks
from .cross_validation import Validation
from .problem import Problem, Scale
from .ridge import Spectrum, solve_ridge, spectrum_of
from .summary import restore_row, summarise
from .triangles import block_slices

LEAST_SLACK = 1e-4  # dividing by a smaller 1 − leverage would magnify rounding too much


def ridge_loo(
    X: ArrayLike,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    scale: Scale = "std",
    *,
    names: Sequence[str] | None = None,
) -> Validation:
    """Leave out each row in turn: its error is its residual / (1 − its leverage).

    The scaling comes from all rows and is held fixed. The intercept is refitted.
    """
    X, y, names = checks.data(X, y, names)
    problem = Problem.of(summarise(X, y), scale)
    path, spectrum = solve_ridge(problem, lambdas, scale, names)
    errors_of = _tall_errors if spectrum.Ut is None else _wide_errors
    total, total_of_squares = np.zeros((2, len(path)))
    for errors in errors_of(X, y, problem, spectrum, path.lambdas):
        errors *= errors
        total += errors.sum(axis=1)
        total_of_squares += np.vecdot(errors, errors)
    n = len(y)
    mse = total / n
    se = np.sqrt(np.maximum(total_of_squares / n - mse**2, 0) / (n - 1))
    return Validation(path, mse, se, whole_range=lambdas is None)


def _tall_errors(
    X: Array, y: Array, problem: Problem, spectrum: Spectrum, lambdas: Array
) -> Iterator[Array]:
    """The errors (k, rows), a block of rows at a time."""
    inverse = spectrum.inverse(lambdas)
    weights, to_directions = inverse * spectrum.loadings, spectrum.basis / problem.divisor
    blocks = block_slices(len(y), 4 * (X.shape[1] + len(lambdas)), least=X.shape[1])
    for block in progress(blocks, "rows"):
        scores = to_directions @ (X[block] - problem.x_mean).T
        errors = weights @ scores
        errors -= (y[block] - problem.y_mean) * problem.y.any()
        slack = inverse @ np.square(scores, out=scores)
        np.subtract(1 - 1 / len(y), slack, out=slack)
        if slack.min() < LEAST_SLACK:
            for i in progress(np.flatnonzero(slack.min(axis=0) < LEAST_SLACK), "refits"):
                errors[:, i], slack[:, i] = _refit(X, y, problem, lambdas, block.start + i), 1
        errors /= slack
        yield errors


def _wide_errors(
    X: Array, y: Array, problem: Problem, spectrum: Spectrum, lambdas: Array
) -> Iterator[Array]:
    """Residual and 1 − leverage both vanish with λ here, so λ is cancelled from their ratio."""
    assert spectrum.Ut is not None
    squares = spectrum.real_squares
    if squares.min() == 0 and lambdas.min() <= 1e-12 * squares.max():
        # Dependent rows and next to no penalty: the ratio is 0 / 0.
        for i in progress(range(len(y)), "refits"):
            yield _refit(X, y, problem, lambdas, i)[:, None]
        return
    Ut = restore_row(spectrum.Ut.T).T
    inverse = 1 / (squares + lambdas[:, None])
    yield (inverse * spectrum.loadings) @ Ut / (inverse @ Ut**2)


def _refit(X: Array, y: Array, problem: Problem, lambdas: Array, i: int) -> Array:
    """Row i's error the slow way: without it, on the scaling of all rows."""
    rest = summarise(X, y, np.delete(np.arange(len(y)), i))
    unscaled = Problem.of(rest, None)
    spectrum = spectrum_of(unscaled.Z / problem.divisor, unscaled.y, lambdas.min())
    return spectrum.weights(lambdas) @ ((X[i] - rest.x_mean) / problem.divisor) + rest.y_mean - y[i]
