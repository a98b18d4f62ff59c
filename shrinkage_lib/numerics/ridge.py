"""Ridge regression, for all penalties from one decomposition (lesson 01)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from . import checks
from .paths import PenaltyPath
from .problem import ROUNDING, Problem, Scale
from .summary import summarise
from .triangles import is_well_conditioned

GRID_SIZE = 100


@dataclass(frozen=True, repr=False, eq=False)
class RidgePath(PenaltyPath):
    """A ridge path, with its effective degrees of freedom `df` (k,), the intercept not counted."""

    df: Array


def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    lambdas: ArrayLike | None = None,
    scale: Scale = "std",
    *,
    names: Sequence[str] | None = None,
) -> RidgePath:
    """Minimise RSS + λΣw² for each λ, on centred y and scaled X (n, p).

    At λ = 0 the answer is least squares: the one of least norm, if there are many.
    """
    X, y, names = checks.data(X, y, names)
    return solve_ridge(Problem.of(summarise(X, y), scale), lambdas, scale, names)[0]


@dataclass
class Spectrum:
    """The SVD Z = U diag(s) Vᵀ as ridge needs it. Leading axes stack, as in `Problem`.

    Ridge's weights are Σⱼ directionⱼ × loadingⱼ / (sⱼ² + λ). For tall Z the directions are the
    rows of Vᵀ. For wide Z they are the rows of UᵀZ, so nothing of size p × p is formed.
    """

    squares: Array  # (..., r): s², infinite where Z has no such direction
    loadings: Array  # (..., r)
    basis: Array  # (..., r, p): the directions; or (..., r, m), to be multiplied by `through`
    through: Array | None = None
    Ut: Array | None = None  # (..., r, m), for wide Z

    def inverse(self, lambdas: Array) -> Array:
        """1 / (s² + λ), of shape (..., k, r)."""
        return 1 / (self.squares[..., None, :] + lambdas[:, None])

    def weights(self, lambdas: Array) -> Array:
        weights = (self.inverse(lambdas) * self.loadings[..., None, :]) @ self.basis
        return weights if self.through is None else weights @ self.through

    @property
    def real_squares(self) -> Array:
        return np.where(np.isinf(self.squares), 0, self.squares.clip(0))

    def stretched_directions(self) -> Array:
        """The rows of diag(s) Vᵀ."""
        if self.Ut is None:
            return np.sqrt(self.real_squares)[..., None] * self.basis
        return self.basis if self.through is None else self.basis @ self.through


def spectrum_of(Z: Array, y: Array, least_penalty: float | np.floating = 0) -> Spectrum:
    """Decompose by way of ZᵀZ or ZZᵀ where that is safe, and by the slower SVD elsewhere."""
    gram, size = _gram(Z)
    if is_well_conditioned(gram, margin=size - 1e7 * least_penalty):
        return _by_eigenvalues(Z, y, gram)
    return _by_svd(Z, y)


def ridge_weights(Z: Array, y: Array, lambdas: Array) -> Array:
    """`spectrum_of(Z, y).weights(lambdas)`, with one more way round the SVD.

    Where ZᵀZ leaves only five digits, solving once more for the error doubles them.
    """
    gram, size = _gram(Z)
    if is_well_conditioned(gram, margin=size - 1e7 * lambdas.min()):
        return _by_eigenvalues(Z, y, gram).weights(lambdas)
    # Dependent columns of a tall Z are left to the SVD, which shares their weight out exactly.
    least_margin = -np.inf if _is_wide(Z) else 1e-7 * size
    if not is_well_conditioned(gram, np.maximum(1e-4 * size - 1e7 * lambdas.min(), least_margin)):
        return _by_svd(Z, y).weights(lambdas)

    spectrum, y, lam = _by_eigenvalues(Z, y, gram), y[..., None, :], lambdas[:, None]
    basis, inverse = spectrum.basis, spectrum.inverse(lambdas)
    rough = (inverse * spectrum.loadings[..., None, :]) @ basis
    if _is_wide(Z):
        weights = rough @ Z
        unmet = y - weights @ Z.mT - lam * rough
        return weights + (unmet @ basis.mT * inverse) @ basis @ Z
    unmet = (y - rough @ Z.mT) @ Z - lam * rough
    return rough + (unmet @ basis.mT * inverse) @ basis


def _is_wide(Z: Array) -> bool:
    return Z.shape[-2] <= Z.shape[-1]


def _gram(Z: Array) -> tuple[Array, Array]:
    """The smaller of ZᵀZ and ZZᵀ, and its trace."""
    gram = Z @ Z.mT if _is_wide(Z) else Z.mT @ Z
    return gram, gram.trace(0, -2, -1)[..., None, None]


def _by_eigenvalues(Z: Array, y: Array, gram: Array) -> Spectrum:
    squares, vectors = np.linalg.eigh(gram)
    if _is_wide(Z):
        return Spectrum(squares, (y[..., None, :] @ vectors)[..., 0, :], vectors.mT, Z, vectors.mT)
    loadings = (y[..., None, :] @ Z @ vectors)[..., 0, :]
    return Spectrum(squares, loadings, vectors.mT * (gram.diagonal(0, -2, -1) > 0)[..., None, :])


def _by_svd(Z: Array, y: Array) -> Spectrum:
    norms = np.linalg.norm(Z, axis=-2, keepdims=True)
    order = np.argsort(-norms, axis=-1)  # largest first, or small columns would lose their digits
    V, s, Ut = _svd_of_transpose(np.take_along_axis(Z, order, axis=-1))
    Vt = np.take_along_axis(V.mT, np.argsort(order, axis=-1), axis=-1) * (norms > 0)
    # A singular value is rounding alone if it is tiny beside the columns that it mixes.
    noise = 8 * max(Z.shape[-2:]) * ROUNDING * np.linalg.norm(Vt * norms, axis=-1)
    real = (s > noise) & (np.linalg.norm(Vt, axis=-1) > 0.5)
    loadings = (Ut @ y[..., None])[..., 0]
    if _is_wide(Z):
        return Spectrum(np.where(real, s**2, np.inf), loadings, s[..., None] * Vt, None, Ut)
    return Spectrum(np.where(real, s**2, np.inf), s * loadings, Vt)


def _svd_of_transpose(Z: Array) -> tuple[Array, Array, Array]:
    """LAPACK is quicker on a tall matrix than on its transpose."""
    if _is_wide(Z):
        return np.linalg.svd(Z.mT, full_matrices=False)
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    return Vt.mT, s, U.mT


def solve_ridge(
    problem: Problem, lambdas: ArrayLike | None, scale: Scale, names: list[str]
) -> tuple[RidgePath, Spectrum]:
    if lambdas is None:
        checks.result_size(penalties=GRID_SIZE, features=len(names))
        spectrum = spectrum_of(problem.Z, problem.y)
        lambdas = _default_penalties(problem, spectrum)
    else:
        lambdas = checks.penalties(lambdas)
        checks.result_size(penalties=len(lambdas), features=len(names))
        spectrum = spectrum_of(problem.Z, problem.y, lambdas.min())
    fits = problem.fits(spectrum.weights(lambdas))
    df = spectrum.inverse(lambdas) @ spectrum.real_squares
    return RidgePath(*fits, names, "ridge", scale, lambdas, df), spectrum


def least_squares(spectrum: Spectrum) -> Array:
    return spectrum.weights(np.zeros(1))[0]


def _default_penalties(problem: Problem, spectrum: Spectrum) -> Array:
    """From far above the largest s², where all is shrunk away, to far below the smallest."""
    squares = spectrum.squares[np.isfinite(spectrum.squares)]
    if squares.size == 0:
        squares = np.ones(1)
    lowest = 1e-3 * squares.min() * problem.noise_level(least_squares(spectrum))
    return np.geomspace(1e4 * squares.max(), lowest, GRID_SIZE)
