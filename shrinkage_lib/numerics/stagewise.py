"""Forward stagewise regression with steps of a fixed size (lesson 04)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..progress import progress
from . import checks
from .paths import Path
from .problem import Problem, Scale
from .ridge import least_squares, spectrum_of
from .summary import summarise

STEP_BUDGET = 20_000


@dataclass(frozen=True, repr=False, eq=False)
class StagewisePath(Path):
    """Row i is the model after i steps of size `eps`, so row 0 is the constant model.

    `first_undo` is the first step that took back the one before it, or None.
    """

    steps: Indices
    eps: float
    first_undo: int | None
    _problem: Problem = field(kw_only=True)
    grid_name = "steps"

    @property
    def grid(self) -> Indices:
        return self.steps

    @property
    def most_shrunken_first(self) -> Indices:
        return self.steps

    @cached_property
    def status(self) -> Literal["converged", "oscillated", "ran out"]:
        """It "converged" if what it lacks of least squares is slight beside signal and noise."""
        Z, y = self._problem.Z, self._problem.y
        best = least_squares(spectrum_of(Z, y))
        signal, noise = (
            np.linalg.norm(Z @ best),
            self._problem.noise_level(best) * np.linalg.norm(y),
        )
        if np.linalg.norm(Z @ (best - self.scaled_coef[-1])) <= min(0.01 * signal, 0.1 * noise):
            return "converged"
        return "ran out" if self.first_undo is None else "oscillated"

    @property
    def description(self) -> str:
        return f"stagewise, eps={self.eps:.3g}, scale={self.scale!r}"

    @property
    def remark(self) -> str:
        return f"It {self.status} within {self.steps[-1]} steps."


def stagewise_path(
    X: ArrayLike,
    y: ArrayLike,
    eps: float | None = None,
    n_steps: int | None = None,
    scale: Scale = "std",
    *,
    names: Sequence[str] | None = None,
) -> StagewisePath:
    """From zero, move one weight by ±eps at a time: the move that leaves the lowest RSS.

    Of equal moves the first wins, in the order −eps, +eps for each feature. Without `n_steps` it
    stops when it starts to oscillate, or after a budget of 20,000 steps.
    """
    X, y, names = checks.data(X, y, names)
    return solve_stagewise(Problem.of(summarise(X, y), scale), eps, n_steps, scale, names)


def solve_stagewise(
    problem: Problem, eps: float | None, n_steps: int | None, scale: Scale, names: list[str]
) -> StagewisePath:
    Z, y = problem.Z, problem.y
    eps = _default_eps(problem) if eps is None else checks.positive(eps, "eps")
    if n_steps is None:
        budget = min(STEP_BUDGET, checks.MOST_NUMBERS // (10 * len(names)))
    else:
        budget = checks.whole_number(n_steps, "n_steps", 0)
        checks.result_size(steps=budget + 1, features=len(names))
    moves, first_undo = _moves(Z, y, eps, budget)
    n_steps = len(moves) if n_steps is None else budget
    fits = problem.fits(_weights(moves, eps, n_steps, len(names)))
    steps = np.arange(n_steps + 1)
    return StagewisePath(*fits, names, "stagewise", scale, steps, eps, first_undo, _problem=problem)


def stagewise_weights(Z: Array, y: Array, eps: float, n_steps: int) -> Array:
    return _weights(_moves(Z, y, eps, n_steps)[0], eps, n_steps, Z.shape[1])


def _moves(Z: Array, y: Array, eps: float, budget: int) -> tuple[list[int], int | None]:
    """The moves up to the first undo, and its step. Move 2j lowers weight j; 2j + 1 raises it."""
    if not (y.any() and Z.any()):
        return [], None
    squares = np.repeat(np.einsum("ij,ij->j", Z, Z), 2)
    # A move lowers RSS by 2 eps × gain.
    gains = _both_signs(y @ Z) - eps / 2 * squares
    gains -= 1e-14 * np.sqrt(squares * (y @ y)) * np.arange(len(gains))  # rounding breaks no ties
    gains[squares == 0] = -np.inf
    effects: list[Array | None] = [None] * len(gains)  # of a move on the gains, found when needed
    moves: list[int] = []
    undo, best_move = -1, gains.argmax
    for start in progress(range(0, budget, 1000), "thousands of steps"):
        for _ in range(min(1000, budget - start)):
            move = int(best_move())
            moves.append(move)
            if move == undo:  # back where it was, so these two moves now repeat for ever
                return moves, len(moves)
            if (effect := effects[move]) is None:
                step = eps if move % 2 else -eps
                effect = effects[move] = _both_signs(step * Z[:, move // 2] @ Z)
            gains -= effect
            undo = move ^ 1
    return moves, None


def _both_signs(values: Array) -> Array:
    return (values[:, None] * [-1.0, 1.0]).ravel()


def _weights(moves: list[int], eps: float, n_steps: int, features: int) -> Array:
    """Add up the moves, repeating the last two if there are fewer than `n_steps`."""
    counts = np.zeros((n_steps + 1, features))
    if moves:
        taken = np.concatenate([moves, np.resize(moves[-2:], n_steps - len(moves))]).astype(int)
        counts[np.arange(1, n_steps + 1), taken // 2] = 2 * (taken % 2) - 1
    np.cumsum(counts, axis=0, out=counts)  # whole numbers, so that a zero is exactly zero
    counts *= eps
    return counts


def _default_eps(problem: Problem) -> float:
    """A 500th of the weight that the strongest feature would get alone, were it the longest.

    Data with little noise gets up to ten times less, as coarse steps would be its main error.
    """
    Z, y = problem.Z, problem.y
    if not (strongest := np.abs(y @ Z).max()):
        return 1.0
    noise = problem.noise_level(least_squares(spectrum_of(Z, y)))
    return float(strongest / np.einsum("ij,ij->j", Z, Z).max() / 500 * np.clip(30 * noise, 0.1, 1))
