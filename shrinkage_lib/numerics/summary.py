"""Stand a few rows in for many.

A linear fit sees its data only through the means and through sums of squares and products.
So n rows can be traded for about p that have the same sums, and all later work is small.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add
from typing import Any, Literal

import numpy as np

from ..arrays import Array, Indices
from ..progress import progress

BLOCK = 2**17  # numbers handled at a time: few enough to stay in the processor's cache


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
        origin = _typical_row(X, y, rows)
        return _read_off(_condense([partial(_blocks, X, y, rows, origin)])[0], origin)
    rows = np.arange(n) if rows is None else rows
    (x_mean, X), (y_mean, y) = _centre(X, rows), _centre(y[:, None], rows)
    return Summary(np.full(rows.shape[:-1], float(n)), x_mean, y_mean[..., 0], X, y[..., 0])


def summarise_folds(X: Array, y: Array, folds: Sequence[Indices]) -> tuple[Summary, ...]:
    """Summaries of each fold, of all folds but each, and of all, in one pass over the rows.

    Training sums are added up from the other folds. Subtracting a fold from the total would be
    quicker still, and would lose every digit to one outlier.
    """
    origin = _typical_row(X, y, None)
    each = _condense([partial(_blocks, X, y, rows, origin) for rows in folds])

    def all_but(fold: int) -> list[Array]:
        return [np.concatenate([each[:fold], each[fold + 1 :]]).reshape(-1, each.shape[-1])]

    rest = _condense([partial(all_but, fold) for fold in range(len(folds) + 1)])  # last: all folds
    summaries = _read_off(np.concatenate([each, rest]), origin)
    return summaries[: len(folds)], summaries[len(folds) : -1], summaries[-1]


def block_slices(rows: int, width: int, least: int = 1) -> list[slice]:
    """Cut `rows` rows of `width` numbers into blocks of at least `least` rows."""
    size = max(BLOCK // width, least)
    return [slice(start, start + size) for start in range(0, rows, size)]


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


def _typical_row(X: Array, y: Array, rows: Indices | None) -> Array:
    """A rough median of [X, y]. Measuring from it keeps digits that a large mean would take."""
    n = len(y) if rows is None else rows.size
    few: Indices = np.arange(0, n, max(n // 8, 1))
    few = few if rows is None else rows.take(few)
    return np.sort(np.concatenate([X[few], y[few, None]], axis=1), axis=0)[len(few) // 2]


def _blocks(X: Array, y: Array, rows: Indices | None, origin: Array) -> Iterator[Array]:
    """The table [1, X, y], measured from `origin`, a block of rows at a time."""
    width = len(origin) + 1
    parts = block_slices(len(y) if rows is None else rows.shape[-1], width, least=4 * width)
    for part in parts if len(parts) == 1 else progress(parts, "rows"):
        if rows is None:
            features, target = X[part], y[part]
        else:  # take is quicker than indexing, but would first copy an X stored by columns
            which = rows[..., part]
            features, target = X.take(which, 0) if X.flags.c_contiguous else X[which], y[which]
        # NumPy loops quickly only along long runs of memory, so a narrow table goes by columns.
        order: Literal["F", "C"] = "F" if width < 32 else "C"
        block = np.empty((target.size, width), order=order)
        block[:, 0] = 1
        np.subtract(features.reshape(target.size, -1), origin[:-1], block[:, 1:-1], order=order)
        np.subtract(target.ravel(), origin[-1], block[:, -1])
        yield block.reshape(*target.shape, width)


def _condense(tables: Sequence[Callable[[], Iterable[Array]]]) -> Array:
    """For each table A, given as its blocks, the triangular R with RᵀR = AᵀA."""
    grams = np.array(
        [reduce(add, (b.mT @ b for b in blocks())) for blocks in progress(tables, "folds")]
    )
    width = grams.shape[-1]
    squares = grams.diagonal(0, -2, -1)[..., None, :]
    grams = grams + np.eye(width) * (squares == 0)  # an all-zero column is no cause for alarm
    if is_well_conditioned(grams, margin=width * squares):
        return np.linalg.cholesky(grams).mT * (squares > 0)
    return np.array([_triangle(blocks(), grams.shape[1:]) for blocks in progress(tables, "folds")])


def is_well_conditioned(grams: Array, margin: Array) -> bool:
    """Are all eigenvalues above 10⁻⁷ × margin? Then forming AᵀA leaves nine digits or more."""
    try:
        np.linalg.cholesky(grams - 1e-7 * margin * np.eye(grams.shape[-1]))
    except np.linalg.LinAlgError:
        return False
    return True


def _triangle(blocks: Iterable[Array], shape: tuple[int, ...]) -> Array:
    """The same R by QR, which is slower and does not square the condition number."""
    R = np.zeros(shape)
    for block in blocks:
        R = np.asarray(np.linalg.qr(np.concatenate([R, block], axis=-2), mode="r"))
    return R


def _read_off(R: Array, origin: Array) -> Summary:
    """With the ones first in [1, X, y], R's first row holds the means and the rest is centred."""
    root_count, sums, centred = R[..., 0, 0], R[..., 0, 1:], R[..., 1:, 1:]
    mean = origin + sums / root_count[..., None]
    varies = np.einsum("...ij,...ij->...j", centred, centred) > (1e-13 * sums) ** 2
    centred = centred * varies[..., None, :]
    count = np.asarray(np.rint(root_count**2))
    return Summary(count, mean[..., :-1], mean[..., -1], centred[..., :-1], centred[..., -1])
