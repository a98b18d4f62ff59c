"""A method with its grid fixed, so that refits on other rows line up with one another."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array, Indices
from . import checks
from .lasso import ExactPath, dense_penalties, lasso_path, lasso_weights, solve_lasso
from .paths import Path
from .problem import Fits, Problem
from .ridge import ridge_path, ridge_weights, solve_ridge
from .stagewise import StagewisePath, solve_stagewise, stagewise_path, stagewise_weights
from .summary import Summary, summarise

Method = str | Callable[..., Path]
BY_NAME: dict[str, Callable[..., Path]] = {
    "ridge": ridge_path,
    "lasso": lasso_path,
    "stagewise": stagewise_path,
}


@dataclass
class BuiltIn:
    """One of the library's methods. It can work from summaries, a whole stack at a time."""

    path: Path
    weights: Callable[[Problem], Array]

    def refit(self, X: Array, y: Array, rows: Indices | None = None) -> Fits:
        return self.refit_summary(summarise(X, y, rows))

    def refit_summary(self, summary: Summary) -> Fits:
        problem = Problem.of(summary, self.path.scale)
        return problem.fits(self.weights(problem))


@dataclass
class Custom:
    """The caller's own function of X and y."""

    path: Path
    function: Callable[..., Path]

    def refit(self, X: Array, y: Array, rows: Indices | None = None) -> Fits:
        if rows is not None:
            X, y = X[rows], y[rows]
        path = self.function(X, y)
        if isinstance(path, ExactPath):
            path = path.at(self.path.grid)
        elif not self._lines_up(path):
            self.function = self._with_grid_fixed()
            path = self.function(X, y)
            if not self._lines_up(path):
                raise ValueError(_MOVING_GRID)
        return Fits(path.scaled_coef, path.coef, path.intercept)

    def _lines_up(self, path: Path) -> bool:
        ours, theirs = _grid_options(self.path), _grid_options(path)
        return all(np.array_equal(ours[name], theirs.get(name, [])) for name in ours)

    def _with_grid_fixed(self) -> Callable[..., Path]:
        options = _grid_options(self.path)
        try:
            inspect.signature(self.function).bind_partial(**options)
        except TypeError:
            raise ValueError(_MOVING_GRID) from None
        return partial(self.function, **options)


_MOVING_GRID = (
    "method returns a different grid on different rows, so the errors cannot be lined up. "
    "Fix the grid inside it, or let it take lambdas (or eps and n_steps)"
)


def _grid_options(path: Path) -> dict[str, Any]:
    if isinstance(path, StagewisePath):
        return {"eps": path.eps, "n_steps": len(path) - 1}
    return {"lambdas": path.grid}


def fix_grid(
    method: Method, X: Array, y: Array, summary: Summary, names: list[str], options: dict[str, Any]
) -> BuiltIn | Custom:
    """Fit once, and keep that fit's grid. The library's own methods need only the `summary`."""
    method = next((name for name, known in BY_NAME.items() if method is known), method)
    if callable(method):
        return _custom(partial(method, **options), X, y, names)

    checks.one_of(method, "method", BY_NAME)
    allowed = ["eps", "n_steps", "scale"] if method == "stagewise" else ["lambdas", "scale"]
    if unknown := [option for option in options if option not in allowed]:
        raise ValueError(f"method {method!r} takes the options {allowed}, not {unknown}")
    scale = options.get("scale", "std")
    problem = Problem.of(summary, scale)

    if method == "ridge":
        ridge = solve_ridge(problem, options.get("lambdas"), scale, names)[0]
        return BuiltIn(ridge, lambda new: ridge_weights(new.Z, new.y, ridge.lambdas))
    path: Path
    if method == "lasso":
        path = solve_lasso(problem, options.get("lambdas"), scale, names)
        solve = partial(lasso_weights, **_grid_options(path))
    else:
        path = solve_stagewise(problem, options.get("eps"), options.get("n_steps"), scale, names)
        solve = partial(stagewise_weights, **_grid_options(path))
    return BuiltIn(path, lambda new: new.solve_each(solve))


def _custom(function: Callable[..., Path], X: Array, y: Array, names: list[str]) -> Custom:
    path = function(X.copy(), y.copy())  # copies, in case it writes to them
    if not isinstance(path, Path):
        raise ValueError(f"method must return a path, but returned {type(path).__name__}")
    if path.coef.shape[1] != len(names):
        raise ValueError(f"method must fit all {len(names)} features, not {path.coef.shape[1]}")
    if isinstance(path, ExactPath):
        path = path.at(dense_penalties(path))
    if path.feature_names == checks.default_names(len(names)):
        path = replace(path, feature_names=names)
    return Custom(path, function)
