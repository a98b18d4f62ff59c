"""Compare the methods on one table by nested cross-validation (lesson 08)."""

import csv
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..display import ShownAsTable, Table, as_cell
from ..progress import progress
from . import checks
from .cross_validation import FoldValidation, cross_validate, standard_error
from .folds import group_numbers, make_splits
from .lasso import lasso_path
from .paths import Model
from .ridge import ridge_path
from .stagewise import StagewisePath, stagewise_path

METHODS = ["least squares", "ridge", "lasso", "stagewise"]
BASELINE = "mean only"
INNER_FOLDS, HALVES = 5, 50


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(ShownAsTable):
    """Each method's errors on the outer folds, and its model from all rows."""

    fold_mse: dict[str, Array]  # (folds,) for each method, and for predicting the mean
    fold_shares: Array  # (folds,): each fold's share of the rows
    test_to_train: float  # the mean number of rows held out, over the mean number trained on
    models: dict[str, Model]
    chosen: dict[str, Array]  # (p,): the share of random halves whose one-se model uses it

    def mse(self, method: str) -> float:
        return float(self.fold_shares @ self.fold_mse[method])

    def se(self, method: str) -> float:
        return float(standard_error(self.fold_mse[method], self.fold_shares))

    @property
    def leader(self) -> str:
        return min(self.fold_mse, key=self.mse)

    def behind(self, method: str) -> tuple[float, float]:
        """How much higher its MSE is than the leader's, and the 95% margin of that difference.

        Folds share training rows, so the margin is widened as Nadeau and Bengio (2003) advise.
        """
        from scipy.special import stdtrit

        differences = self.fold_mse[method] - self.fold_mse[self.leader]
        folds = len(differences)
        widening = stdtrit(folds - 1, 0.975) * np.sqrt(1 + folds * self.test_to_train)
        margin = widening * standard_error(differences, self.fold_shares)
        return float(self.fold_shares @ differences), float(margin)

    @property
    def contenders(self) -> list[str]:
        """The leader, and every method that is not clearly behind it."""
        rounding = 1e-12 * self.mse(BASELINE)
        return [m for m in self.fold_mse if np.subtract(*self.behind(m)) <= rounding]

    @property
    def verdict(self) -> str:
        if self.mse(self.leader) >= 0.99 * self.mse(BASELINE):
            return "No method is clearly best, and none improves on predicting the mean."
        if BASELINE in self.contenders:
            saving = 1 - self.mse(self.leader) / self.mse(BASELINE)
            return (
                f"No method is clearly best. The lowest error is {saving:.0%} below that of "
                "predicting the mean, and the folds vary too much to call even that clear."
            )
        if len(self.contenders) > 1:
            tied = ", ".join(self.contenders[:-1]) + f" and {self.contenders[-1]}"
            return f"No method is clearly best: these folds cannot separate {tied}."
        return f"{self.leader.capitalize()} is clearly best on these folds."

    def table(self) -> Table:
        rows = [[m, self.mse(m), self.se(m), *self.behind(m)] for m in self.fold_mse]
        return Table(["method", "mse", "se", "lag", "margin"], rows, self.verdict)

    def coefficients(self) -> Table:
        """The four models in original units."""
        terms = ["(intercept)", *self.models["ridge"].feature_names]
        columns = [[model.intercept, *model.coef.tolist()] for model in self.models.values()]
        return Table(["term", *self.models], list(zip(terms, *columns)), "In original units")

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write `coefficients()` as CSV. A file that exists is kept, unless `overwrite`."""
        table = self.coefficients()
        try:  # the byte-order mark tells Excel that the names are UTF-8
            with open(path, "w" if overwrite else "x", encoding="utf-8-sig", newline="") as file:
                rows = ([as_cell(term), *values] for term, *values in table.rows)
                csv.writer(file).writerows([table.header, *rows])
        except FileExistsError:
            message = f"{path} exists and was kept. Choose another name, or ask to overwrite it."
            raise FileExistsError(message) from None


def compare(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    cv: Any = None,
    seed: int | None = 0,
    *,
    names: Sequence[str] | None = None,
    track: Callable[[Sequence[Any], str], Iterable[Any]] = progress,
) -> Comparison:
    """Least squares, ridge, the lasso and stagewise, each tuned inside every outer fold.

    `cv` makes the outer folds, as in `cross_validate`. No split, inner or outer, divides one of
    the `groups`. `track(items, label)` yields the items and reports progress.
    """
    X, y, names = checks.data(X, y, names)
    units = np.arange(len(y)) if groups is None else group_numbers(groups, len(y))
    if len(y) < 6 or units.max() < 2:
        found = f"{len(y)} rows" if len(y) < 6 else f"{units.max() + 1} groups"
        raise ValueError(f"nested cross-validation needs 6 rows and 3 groups, but has {found}")
    splits = make_splits(X, y, cv, groups, seed)
    if len(splits) < 2:
        raise ValueError("cv must give at least 2 splits, or the errors have no uncertainty")

    errors: dict[str, list[float]] = {name: [] for name in [*METHODS, BASELINE]}
    for split in track(splits, "outer folds"):
        train, test = split.training_rows(len(y)), split.test
        for name, model in _tuned(X[train], y[train], units[train], seed, names)[0].items():
            errors[name].append(np.mean((model.predict(X[test]) - y[test]) ** 2))
        errors[BASELINE].append(np.mean((y[train].mean() - y[test]) ** 2))

    models, validations = _tuned(X, y, units, seed, names)
    lam, stagewise = validations["lasso"].one_se.lam, validations["stagewise"]
    assert isinstance(stagewise.path, StagewisePath) and lam is not None
    eps, steps = stagewise.path.eps, stagewise.one_se_index

    rng, count = checks.generator(seed), units.max() + 1
    used: dict[str, list[Any]] = {"lasso": [], "stagewise": []}
    for _ in track(range(HALVES), "random halves"):
        half = np.isin(units, rng.choice(count, (count + 1) // 2, replace=False))
        # RSS grows with the rows, so λ must too.
        used["lasso"].append(lasso_path(X[half], y[half], [lam * half.mean()]).coef[0] != 0)
        used["stagewise"].append(stagewise_path(X[half], y[half], eps, steps).coef[-1] != 0)

    sizes = np.array([len(split.test) for split in splits])
    return Comparison(
        {name: np.array(values) for name, values in errors.items()},
        sizes / sizes.sum(),
        sizes.sum() / sum(len(split.training_rows(len(y))) for split in splits),
        models,
        {name: np.mean(values, axis=0) for name, values in used.items()},
    )


def _tuned(
    X: Array, y: Array, units: Indices, seed: int | None, names: list[str]
) -> tuple[dict[str, Model], dict[str, FoldValidation]]:
    """Each method's best model on these rows, and the cross-validations that chose them."""
    try:
        splits = make_splits(X, y, min(INNER_FOLDS, len(np.unique(units))), units, seed)
    except ValueError:
        raise ValueError(
            "an outer fold leaves too few rows or groups to choose a penalty by inner folds"
        ) from None
    pairs = [(split.training_rows(len(y)), split.test) for split in splits]
    validations = {m: cross_validate(X, y, m, pairs, names=names) for m in METHODS[1:]}
    plain = replace(ridge_path(X, y, [0], names=names)[0], description="least squares")
    return {"least squares": plain} | {m: cv.best for m, cv in validations.items()}, validations
