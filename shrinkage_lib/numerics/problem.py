"""The centred and scaled problem that every method solves, and the way back to original units."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from ..arrays import Array
from ..progress import progress
from . import checks
from .summary import Summary

Scale = Literal["std", "variance"] | None
ROUNDING = np.finfo(float).eps


class Fits(NamedTuple):
    scaled_coef: Array  # (..., k, p)
    coef: Array  # (..., k, p)
    intercept: Array  # (..., k)


@dataclass
class Problem:
    """Find weights w with Zw close to y. Leading axes, if any, make a stack of problems."""

    Z: Array  # (..., m, p)
    y: Array  # (..., m)
    x_mean: Array  # (..., p)
    y_mean: Array  # (...)
    divisor: Array  # (..., p); infinite for a constant feature, which makes its column zero

    @classmethod
    def of(cls, rows: Summary, scale: Scale) -> Self:
        checks.one_of(scale, "scale", ("std", "variance", None))
        x_std = np.sqrt(np.einsum("...ij,...ij->...j", rows.X, rows.X) / rows.count[..., None])
        y_std = np.sqrt(np.vecdot(rows.y, rows.y) / rows.count)
        divisor = x_std if scale == "std" else x_std**2 if scale == "variance" else 1.0
        divisor = np.where(_varies(x_std, rows.x_mean), divisor, np.inf)
        y = rows.y * _varies(y_std, rows.y_mean)[..., None]
        return cls(rows.X / divisor[..., None, :], y, rows.x_mean, rows.y_mean, divisor)

    def fits(self, weights: Array) -> Fits:
        """Weights (..., k, p) on the scaled features, as models in original units."""
        coef = weights / self.divisor[..., None, :]
        return Fits(weights, coef, self.y_mean[..., None] - (coef @ self.x_mean[..., None])[..., 0])

    def solve_each(self, solve: Callable[[Array, Array], Array]) -> Array:
        """Apply `solve(Z, y)` to this problem, or to each problem of the stack."""
        if self.Z.ndim == 2:
            return solve(self.Z, self.y)
        return np.array([solve(Z, y) for Z, y in progress(list(zip(self.Z, self.y)), "fits")])

    def noise_level(self, least_squares: Array) -> float:
        """The size of the residual against y's. The cleaner the data, the less penalty is best."""
        rows, features = len(self.Z), np.isfinite(self.divisor).sum()
        if rows <= features or not self.y.any():  # a perfect fit that says nothing about noise
            return 1.0
        residual = self.y - self.Z @ least_squares
        return max(float(np.linalg.norm(residual) / np.linalg.norm(self.y)), 1e-7)


def _varies(std: Array, mean: Array) -> np.ndarray:
    """Values that differ in the last digit alone, as 0.1 + 0.2 does from 0.3, are constant."""
    return std > 2 * ROUNDING * np.abs(mean)
