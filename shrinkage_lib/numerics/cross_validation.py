"""Choose the amount of shrinkage by the error on rows held out (lesson 06)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..display import ShownAsTable, Table
from ..progress import progress
from . import checks
from .folds import is_partition, make_splits
from .methods import BuiltIn, Method, fix_grid
from .paths import Model, Path
from .stagewise import StagewisePath
from .summary import is_tall, summarise, summarise_folds
from .triangles import block_slices

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Validation(ShownAsTable):
    """The held-out error `mse` (k,) of each model on `path`, and its standard error `se` (k,).

    `path` is fitted on all rows. `whole_range` says that the grid was chosen to run from the
    constant model to least squares, so that nothing lies beyond its ends.
    """

    path: Path
    mse: Array
    se: Array
    whole_range: bool

    @property
    def lambdas(self) -> Array:
        return self.path.lambdas  # type: ignore[attr-defined]

    @property
    def steps(self) -> Indices:
        return self.path.steps  # type: ignore[attr-defined]

    def _most_shrunken_within(self, limit: np.floating) -> int:
        order = self.path.most_shrunken_first
        return int(order[np.argmax(self.mse[order] <= limit)])

    @property
    def best_index(self) -> int:
        return self._most_shrunken_within(self.mse.min())

    @property
    def one_se_limit(self) -> np.floating:
        """The lowest error plus its standard error."""
        return self.mse.min() + np.nan_to_num(self.se[self.best_index])

    @property
    def one_se_index(self) -> int:
        return self._most_shrunken_within(self.one_se_limit)

    @property
    def best(self) -> Model:
        """The model with the lowest held-out error."""
        return self.path[self.best_index]

    @property
    def one_se(self) -> Model:
        """The most shrunken model within one standard error of the best."""
        return self.path[self.one_se_index]

    @property
    def at_edge(self) -> bool:
        """Is the best model at an end of the grid, with better ones perhaps beyond it?"""
        path, best = self.path, self.best_index
        most, least = path.most_shrunken_first[[0, -1]]
        if isinstance(path, StagewisePath):
            return bool(best == least) and path.status == "ran out"
        more_possible = best == most and path.coef[best].any()
        less_possible = best == least and path.grid[best] > 0
        return bool(more_possible or less_possible) and not self.whole_range

    @property
    def remark(self) -> str:
        most, least = self.path.most_shrunken_first[[0, -1]]
        if self.at_edge:
            return "The best model is at the edge of the grid: a better one may lie beyond it."
        if self.best_index == most:
            return "No model does better than the constant one."
        return "No shrinkage does better than the least." if self.best_index == least else ""

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the error curve, its standard error and the two choices."""
        from ..figures import plot_validation

        return plot_validation(self, ax)

    def table(self) -> Table:
        path, choices = self.path, {"best": self.best_index, "one_se": self.one_se_index}
        return Table(
            ["model", path.grid_name, "mse", "se", "features in use"],
            [
                [name, path.grid[i].item(), self.mse[i], self.se[i], np.count_nonzero(path.coef[i])]
                for name, i in choices.items()
            ],
            f"Cross-validation of {path.description}. {self.remark}".strip(),
        )


@dataclass(frozen=True, repr=False, eq=False)
class FoldValidation(Validation):
    """A `Validation` that keeps each fold's error, `fold_mse` (folds, k), and its rows."""

    fold_mse: Array
    held_out: list[Indices]


def standard_error(by_fold: Array, shares: Array) -> Array:
    """Of the mean over folds (the first axis), each weighted by its share of the rows."""
    deviations = by_fold - shares @ by_fold
    return np.sqrt(shares @ deviations**2 / (len(shares) - 1 or np.nan))


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    method: Method = "ridge",
    cv: Any = None,
    groups: ArrayLike | None = None,
    seed: int | None = 0,
    *,
    names: Sequence[str] | None = None,
    **path_options: Any,
) -> FoldValidation:
    """Fit `method` on each split's training rows, scaling included, and test it on the rest.

    `cv` is a number of shuffled folds (10 by default), a scikit-learn splitter, or a list of
    (train, test) row numbers. Shuffled folds never split one of the `groups`.
    """
    X, y, names = checks.data(X, y, names)
    n, p = X.shape
    splits = make_splits(X, y, cv, groups, seed)
    held_out = [split.test for split in splits]
    one_pass = is_tall(n // len(splits), p) and is_partition(splits, n)
    if one_pass:
        tests, trains, whole = summarise_folds(X, y, held_out)
    else:
        whole = summarise(X, y)
    fitter = fix_grid(method, X, y, whole, names, path_options)
    checks.result_size(folds=len(splits), models=len(fitter.path))

    if one_pass and isinstance(fitter, BuiltIn):
        batches = block_slices(len(splits), fitter.path.coef.size)
        rss = [
            tests[b].rss(*fitter.refit_summary(trains[b])[1:]) for b in progress(batches, "folds")
        ]
    else:
        rss = [
            summarise(X, y, split.test).rss(*fitter.refit(X, y, split.training_rows(n))[1:])
            for split in progress(splits, "folds")
        ]

    sizes = np.array([len(rows) for rows in held_out])
    fold_mse, shares = np.vstack(rss) / sizes[:, None], sizes / sizes.sum()
    mse = shares @ fold_mse
    se = standard_error(fold_mse, shares)
    whole_range = isinstance(fitter, BuiltIn) and path_options.get("lambdas") is None
    return FoldValidation(fitter.path, mse, se, whole_range, fold_mse, held_out)
