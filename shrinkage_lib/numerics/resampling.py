"""Fit many random samples of the rows, to see how much the answer moves (lesson 05)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..display import MOST_ROWS, ShownAsTable, Table, spread
from ..progress import progress
from . import checks
from .methods import BuiltIn, Method, fix_grid
from .problem import Fits
from .summary import Summary, summarise
from .triangles import block_slices


@dataclass(frozen=True, repr=False, eq=False)
class Resamples(ShownAsTable):
    """One path for each sample, all on the same `grid` (k,) of penalties or steps."""

    scaled_coef: Array  # (repeats, k, p)
    coef: Array  # (repeats, k, p)
    intercept: Array  # (repeats, k)
    train_mse: Array  # (repeats, k)
    test_mse: Array  # (repeats, k), on the rows not drawn
    rows: Indices  # (repeats, size)
    grid: Array | Indices
    grid_name: str
    feature_names: list[str]
    description: str

    def table(self) -> Table:
        train, test = self.train_mse.mean(axis=0), self.test_mse.mean(axis=0)
        repeats, size = self.rows.shape
        return Table(
            [self.grid_name, "mean train_mse", "mean test_mse"],
            [[self.grid[i].item(), train[i], test[i]] for i in spread(len(self.grid), MOST_ROWS)],
            f"{self.description}: {repeats} samples of {size} rows",
        )


def resample(
    X: ArrayLike,
    y: ArrayLike,
    method: Method = "ridge",
    size: int | None = None,
    repeats: int = 1000,
    seed: int | None = 0,
    *,
    names: Sequence[str] | None = None,
    **path_options: Any,
) -> Resamples:
    """Draw `size` rows without replacement, fit them, and test on the rest; `repeats` times.

    `size` defaults to 100, or to half the rows if that is less. Each sample is scaled on its own.
    """
    X, y, names = checks.data(X, y, names)
    n, p = X.shape
    size = max(min(100, n // 2), 2) if size is None else checks.whole_number(size, "size", 2)
    if size >= n:
        raise ValueError(f"size must leave some of the {n} rows to test on, but is {size}")
    repeats = checks.whole_number(repeats, "repeats", 1)
    checks.result_size(repeats=repeats, rows=size)
    whole = summarise(X, y)
    fitter = fix_grid(method, X, y, _typical_sample(whole, size), names, path_options)
    path, k = fitter.path, len(fitter.path)
    checks.result_size(repeats=repeats, models=k, features=p)

    rows = _draw(checks.generator(seed), n, size, repeats)
    scaled_coef, coef = np.empty((repeats, k, p)), np.empty((repeats, k, p))
    intercept, train, test = np.empty((3, repeats, k))
    for batch in progress(block_slices(repeats, (size + k) * p), "samples"):
        samples = summarise(X, y, rows[batch])
        if isinstance(fitter, BuiltIn):
            fits = fitter.refit_summary(samples)
        else:
            fits = Fits(*map(np.array, zip(*(fitter.refit(X, y, drawn) for drawn in rows[batch]))))
        scaled_coef[batch], coef[batch], intercept[batch] = fits
        train[batch] = samples.rss(fits.coef, fits.intercept)
        test[batch] = whole.rss(fits.coef, fits.intercept) - train[batch]

    # Where a sample holds nearly all of the error, as with an outlier, that subtraction is unsafe.
    for i in progress(np.flatnonzero((test < 1e-4 * train).any(axis=1)), "samples"):
        test[i] = summarise(X, y, np.delete(np.arange(n), rows[i])).rss(coef[i], intercept[i])
    train, test = train / size, test / (n - size)
    labels = path.grid, path.grid_name, names, path.description
    return Resamples(scaled_coef, coef, intercept, train, test, rows, *labels)


def _typical_sample(whole: Summary, size: int) -> Summary:
    """All rows, weighted down to count as `size`: its default grid suits a sample."""
    share = np.sqrt(size / whole.count)
    return replace(whole, count=np.array(float(size)), X=share * whole.X, y=share * whole.y)


def _draw(rng: np.random.Generator, n: int, size: int, repeats: int) -> Indices:
    """Samples without replacement: draw with it, then redraw each repeat until none is left."""
    if 4 * size > n:  # repeats would be too common
        return np.array([rng.permutation(n)[:size] for _ in range(repeats)])
    rows = rng.integers(n, size=(repeats, size), dtype=np.int32)
    while True:
        rows.sort()
        repeated = rows[:, 1:] == rows[:, :-1]
        if not repeated.any():
            return rows.astype(int)
        rows[:, 1:][repeated] = rng.integers(n, size=np.count_nonzero(repeated))
