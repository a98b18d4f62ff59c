"""The exact lasso, LAR and infinitesimal stagewise paths (lessons 03 and 04)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from . import checks
from .paths import PenaltyPath
from .problem import Problem, Scale
from .ridge import GRID_SIZE
from .summary import summarise

KINDS = {"lasso": "lasso", "lar": "LAR", "stagewise": "stagewise (eps → 0)"}


@dataclass(frozen=True, repr=False, eq=False)
class ExactPath(PenaltyPath):
    """A path that is a straight line between its knots, `lambdas`, which fall."""

    def at(self, lambdas: ArrayLike) -> PenaltyPath:
        """The exact models at any penalties."""
        lambdas = checks.penalties(lambdas)
        checks.result_size(penalties=len(lambdas), features=len(self.feature_names))
        scaled_coef, coef, intercept = (
            between_knots(self.lambdas, values, lambdas)
            for values in (self.scaled_coef, self.coef, self.intercept[:, None])
        )
        labels = self.feature_names, self.method, self.scale
        return PenaltyPath(scaled_coef, coef, intercept[:, 0], *labels, lambdas)


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    scale: Scale = "std",
    *,
    names: Sequence[str] | None = None,
) -> PenaltyPath:
    """Minimise ½RSS + λΣ|w| exactly, on centred y and scaled X (n, p).

    Without `lambdas` the result is an `ExactPath`: the knots, where a feature enters or leaves.
    """
    if lambdas is None:
        return lars_path(X, y, "lasso", scale, names=names)
    X, y, names = checks.data(X, y, names)
    return solve_lasso(Problem.of(summarise(X, y), scale), lambdas, scale, names)


def lars_path(
    X: ArrayLike,
    y: ArrayLike,
    kind: str = "lasso",
    scale: Scale = "std",
    *,
    names: Sequence[str] | None = None,
) -> ExactPath:
    """The knots of the "lasso", of least angle regression ("lar") or of "stagewise" as eps → 0.

    For each kind, λ is the largest correlation with the residual, max|zⱼᵀr|.
    """
    checks.one_of(kind, "kind", KINDS)
    X, y, names = checks.data(X, y, names)
    return _exact_path(Problem.of(summarise(X, y), scale), kind, scale, names)


def _exact_path(problem: Problem, kind: str, scale: Scale, names: list[str]) -> ExactPath:
    from .homotopy import knots  # it needs SciPy, which is slow to import

    checks.result_size(knots=min(problem.Z.shape), features=len(names))
    lambdas, weights = knots(problem.Z, problem.y, kind)
    return ExactPath(*problem.fits(weights), names, KINDS[kind], scale, lambdas)


def solve_lasso(
    problem: Problem, lambdas: ArrayLike | None, scale: Scale, names: list[str]
) -> PenaltyPath:
    """The lasso at the given penalties, or on a dense grid that covers its whole path."""
    if lambdas is None:
        exact = _exact_path(problem, "lasso", scale, names)
        return exact.at(dense_penalties(exact, problem.noise_level(exact.scaled_coef[-1])))
    lambdas = checks.penalties(lambdas)
    checks.result_size(penalties=len(lambdas), features=len(names))
    weights = lasso_weights(problem.Z, problem.y, lambdas)
    return PenaltyPath(*problem.fits(weights), names, "lasso", scale, lambdas)


def lasso_weights(Z: Array, y: Array, lambdas: Array) -> Array:
    from .homotopy import knots

    return between_knots(*knots(Z, y, "lasso", stop=float(lambdas.min())), lambdas)


def dense_penalties(path: ExactPath, noise_level: float = 1) -> Array:
    """From the first knot, where all weights are zero, to well below the last."""
    first, last = (path.lambdas[0], path.lambdas[-2]) if len(path) > 1 else (1, 1)
    return np.geomspace(first, 1e-2 * noise_level * last, GRID_SIZE)


def between_knots(knots: Array, values: Array, lambdas: Array) -> Array:
    """Join the rows of `values` by straight lines, and read them at `lambdas`."""
    if len(knots) == 1:
        return np.repeat(values, len(lambdas), axis=0)
    below = np.searchsorted(-knots[1:-1], -lambdas) + 1
    share = np.minimum((lambdas - knots[below]) / (knots[below - 1] - knots[below]), 1)[:, None]
    return share * values[below - 1] + (1 - share) * values[below]
