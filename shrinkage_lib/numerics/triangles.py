"""Reduce the tall table A = [1, X, y] to a small triangle R with RᵀR = AᵀA."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import add
from typing import Literal

import numpy as np

from ..arrays import Array, Indices
from ..progress import progress

BLOCK = 2**17  # numbers handled at a time: few enough to stay in the processor's cache


class TallTable:
    """[1, X, y], measured from a typical row, which keeps digits that a large mean would take."""

    def __init__(self, X: Array, y: Array, rows: Indices | None = None) -> None:
        self.X, self.y, self.width = X, y, X.shape[1] + 2
        n = len(y) if rows is None else rows.size
        few: Indices = np.arange(0, n, max(n // 8, 1))
        few = few if rows is None else rows.take(few)
        self.origin = np.sort(np.concatenate([X[few], y[few, None]], axis=1), axis=0)[len(few) // 2]
        self._whole: Array | None = None

    def triangle(self, rows: Indices | None) -> Array:
        """R for all rows, for some `rows` (n,), or for each of the samples `rows` (samples, n)."""
        R = _by_cholesky(self._gram(rows))
        return _by_qr(self._blocks(rows)) if R is None else R

    def triangles_of_folds(self, folds: Sequence[Indices]) -> Array:
        """R for each fold, then for all folds but each, and last for all folds.

        Training sums are added up from the other folds. Subtracting a fold from the total would
        lose every digit to one outlier.
        """
        each = np.array([self._gram(rows) for rows in progress(folds, "folds")])
        others = np.zeros((len(folds) + 1, self.width, self.width))
        others[1:] += each.cumsum(axis=0)  # the folds before
        others[:-2] += each[:0:-1].cumsum(axis=0)[::-1]  # and the folds after
        if (R := _by_cholesky(np.concatenate([each, others]))) is not None:
            return R
        parts = [_by_qr(self._blocks(rows)) for rows in progress(folds, "folds")]
        rests = [parts[:i] + parts[i + 1 :] for i in range(len(folds) + 1)]
        return np.array(parts + [_by_qr([np.vstack(rest)]) for rest in progress(rests, "folds")])

    def _gram(self, rows: Indices | None) -> Array:
        return reduce(add, (block.mT @ block for block in self._blocks(rows)))

    def _blocks(self, rows: Indices | None) -> Iterator[Array]:
        """Those rows of the table, a block at a time. Each block may overwrite the one before."""
        X, y = self.X, self.y
        if rows is not None and len(y) * self.width <= BLOCK:  # a small table is built just once
            if self._whole is None:
                self._whole = np.ascontiguousarray(next(self._blocks(None)))
            yield self._whole.take(rows, axis=0)
            return

        n = len(y) if rows is None else rows.shape[-1]
        # NumPy loops quickly only along long runs of memory, so a narrow table goes by columns.
        order: Literal["F", "C"] = "F" if self.width < 32 else "C"
        block = np.empty((0, 0))
        for part in progress(block_slices(n, self.width, least=4 * self.width), "rows"):
            if rows is None:
                features, target = X[part], y[part]
            else:  # take is quicker than indexing, but would first copy an X stored by columns
                which = rows[..., part]
                features, target = X.take(which, 0) if X.flags.c_contiguous else X[which], y[which]
            if len(block) != target.size:
                block = np.empty((target.size, self.width), order=order)
                block[:, 0] = 1
            features = features.reshape(target.size, -1)
            np.subtract(features, self.origin[:-1], block[:, 1:-1], order=order)
            np.subtract(target.ravel(), self.origin[-1], block[:, -1])
            yield block.reshape(*target.shape, self.width)


def block_slices(rows: int, width: int, least: int = 1) -> list[slice]:
    """Cut `rows` rows of `width` numbers into blocks of at least `least` rows."""
    size = max(BLOCK // width, least)
    return [slice(start, start + size) for start in range(0, rows, size)]


def is_well_conditioned(grams: Array, margin: Array) -> bool:
    """Are all eigenvalues above 10⁻⁷ × margin? Then forming AᵀA leaves nine digits or more."""
    try:
        np.linalg.cholesky(grams - 1e-7 * margin * np.eye(grams.shape[-1]))
    except np.linalg.LinAlgError:
        return False
    return True


def _by_cholesky(grams: Array) -> Array | None:
    """R from AᵀA, or None if that would lose digits."""
    width, squares = grams.shape[-1], grams.diagonal(0, -2, -1)[..., None, :]
    if not squares.all():  # an all-zero column is no cause for alarm
        grams = grams + np.eye(width) * (squares == 0)
    if not is_well_conditioned(grams, margin=width * squares):
        return None
    return np.linalg.cholesky(grams).mT * (squares > 0)


def _by_qr(blocks: Iterable[Array]) -> Array:
    """R from A itself, which is slower and does not square the condition number."""
    R: Array | None = None
    for block in blocks:
        stacked = block if R is None else np.concatenate([R, block], axis=-2)
        R = np.asarray(np.linalg.qr(stacked, mode="r"))
    assert R is not None
    missing = R.shape[-1] - R.shape[-2]  # with fewer rows than columns, R is not yet square
    return np.pad(R, [(0, 0)] * (R.ndim - 2) + [(0, missing), (0, 0)])
