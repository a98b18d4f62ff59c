"""Stand a few rows in for many.

A linear fit sees its data only through the means and through sums of squares and products.
So n rows can be traded for about p that have the same sums, and all later work is small.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array, Indices
from .triangles import TallTable


@dataclass
class Summary:
    """Centred rows with the same XᵀX, Xᵀy and yᵀy as the centred data. Leading axes stack."""

    count: Array  # (...), the rows that it stands for
    x_mean: Array  # (..., p)
    y_mean: Array  # (...)
    X: Array  # (..., m, p)
    y: Array  # (..., m)

    def __getitem__(self, which: Any) -> "Summary":
        return Summary(*(np.asarray(field[which]) for field in vars(self).values()))

    def rss(self, coef: Array, intercept: Array) -> Array:
        """The residual sum of squares (..., k) of models (..., k, p) on the rows summarised."""
        residuals = coef @ self.X.mT
        residuals -= self.y[..., None, :]
        offset = intercept + (coef @ self.x_mean[..., None])[..., 0] - self.y_mean[..., None]
        return np.einsum("...i,...i", residuals, residuals) + self.count[..., None] * offset**2


def is_tall(rows: int, features: int) -> bool:
    """Is there enough to gain by condensing?"""
    return rows > 3 * (features + 2)


def summarise(X: Array, y: Array, rows: Indices | None = None) -> Summary:
    """Summarise all rows, some `rows` (n,), or a stack of samples `rows` (samples, n)."""
    n = len(y) if rows is None else rows.shape[-1]
    if is_tall(n, X.shape[1]):
        table = TallTable(X, y, rows)
        return _read_off(table.triangle(rows), table.origin)
    rows = np.arange(n) if rows is None else rows
    (x_mean, X), (y_mean, y) = _centre(X, rows), _centre(y[:, None], rows)
    return Summary(np.full(rows.shape[:-1], float(n)), x_mean, y_mean[..., 0], X, y[..., 0])


def summarise_folds(X: Array, y: Array, folds: Sequence[Indices]) -> tuple[Summary, ...]:
    """Summaries of each fold, of all folds but each, and of all, in one pass over the rows."""
    table = TallTable(X, y)
    summaries = _read_off(table.triangles_of_folds(folds), table.origin)
    return summaries[: len(folds)], summaries[len(folds) : -1], summaries[-1]


def _centre(table: Array, rows: Indices) -> tuple[Array, Array]:
    """The mean row, and n − 1 rows with the sums of products of the n centred rows.

    Centred rows sum to zero, so one of them is redundant. Reflecting it away leaves no false
    singular value behind, and starting from differences makes a constant column exactly zero.
    """
    n, first, differences = rows.shape[-1], table[rows[..., 0]], table[rows[..., 1:]]
    differences -= first[..., None, :]
    total = np.ones(n - 1) @ differences
    differences -= total[..., None, :] / (n + np.sqrt(n))
    return first + total / n, differences


def restore_row(columns: Array) -> Array:
    """Undo `_centre`'s reflection: from (n − 1, k) back to one row per row of the data."""
    n, total = len(columns) + 1, columns.sum(axis=0)
    return np.vstack([-total / np.sqrt(n), columns - total / (n + np.sqrt(n))])


def _read_off(R: Array, origin: Array) -> Summary:
    """With the ones first in [1, X, y], R's first row holds the means and the rest is centred."""
    root_count, sums, centred = R[..., 0, 0], R[..., 0, 1:], R[..., 1:, 1:]
    mean = origin + sums / root_count[..., None]
    varies = np.einsum("...ij,...ij->...j", centred, centred) > (1e-13 * sums) ** 2
    centred = centred * varies[..., None, :]
    count = np.asarray(np.rint(root_count**2))
    return Summary(count, mean[..., :-1], mean[..., -1], centred[..., :-1], centred[..., -1])
