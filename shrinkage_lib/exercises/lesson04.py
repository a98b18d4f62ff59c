"""Exercises of lesson 04: stagewise."""

import numpy as np

import shrinkage_lib as sl

from .exercise import Exercise, Trials, scaled_rows, simulated_rows


def fewest_steps() -> float:
    least_squares = np.array([0.043, -0.023, 0.132, 0.021, 2.224, -0.999, -0.117, 0.166])
    return round(np.abs(least_squares).sum() / 0.001)


def first_undo(path: np.ndarray) -> int:
    for step in range(2, len(path)):
        if np.allclose(path[step], path[step - 2]):
            return step
    return 0


def _paths() -> Trials:
    X, y = simulated_rows(0, 50, 3)
    return {
        "a path that oscillates early": (sl.stagewise_path(X, y, 0.2, 40).scaled_coef,),
        "a path that oscillates late": (sl.stagewise_path(X, y, 0.02, 400).scaled_coef,),
        "a path that never turns back": (sl.stagewise_path(X, y, 0.01, 9).scaled_coef,),
    }


def largest_useful_eps(Z: np.ndarray, y: np.ndarray) -> float:
    return np.max(2 * np.abs(Z.T @ y) / np.sum(Z**2, axis=0))


def _unequal_columns(seed: int, n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    Z, y = scaled_rows(seed, n, p)
    return Z * np.geomspace(0.3, 4, p), y


def _tables() -> Trials:
    Z, y = _unequal_columns(1, 40, 4)
    return {
        "standardised columns": scaled_rows(0, 30, 3),
        "columns of unequal length": (Z, y),
        "the same with y negated": (Z, -y),
    }


def boost(Z: np.ndarray, y: np.ndarray, rate: float, n_steps: int) -> np.ndarray:
    w, squared_lengths = np.zeros(Z.shape[1]), np.sum(Z**2, axis=0)
    for _ in range(n_steps):
        correlations = Z.T @ (y - Z @ w)
        j = np.argmax(correlations**2 / squared_lengths)
        w[j] += rate * correlations[j] / squared_lengths[j]
    return w


def _boost_by_correlation(Z: np.ndarray, y: np.ndarray, rate: float, n_steps: int) -> np.ndarray:
    w = np.zeros(Z.shape[1])
    for _ in range(n_steps):
        j = np.argmax(np.abs(Z.T @ (y - Z @ w)))
        w[j] += rate * Z[:, j] @ (y - Z @ w) / (Z[:, j] @ Z[:, j])
    return w


EXERCISES = [
    Exercise(
        "04-fewest-steps",
        fewest_steps,
        hint="One step changes one weight by eps. How far must each weight travel from zero?",
        reasoning=(
            "Each weight must travel its own size, whatever its sign, and they move one at a time. "
            "So it takes at least Σ|w| / eps = 3725 steps. Detours only add to that."
        ),
        slips={
            "That moves only the largest weight. The others need steps of their own.": 2224,
            "You added the weights with their signs. A negative weight takes steps too.": 1447,
            "That is the distance Σ|w|. How many steps of 0.001 cover it?": 3.725,
        },
        tolerance=0.005,
    ),
    Exercise(
        "04-which-moves",
        "c",
        hint="Work out 2|zᵀr| − eps‖z‖² for each of the three.",
        reasoning=(
            "The scores are 2 × 90 − 0.1 × 1000 = 80 for a, 2 × 40 − 0.1 × 10 = 79 for b, and "
            "2 × 60 − 0.1 × 100 = 110 for c. Feature c wins, and moves down, as its correlation is "
            "negative."
        ),
        slips={
            "That has the largest correlation, but its column is so long that the step costs "
            "more than it does for another.": "a",
            "That has the shortest column, so its step is cheap, but it also gains least. A "
            "negative correlation counts by its size.": "b",
        },
    ),
    Exercise(
        "04-first-undo",
        first_undo,
        hint="If step i takes back step i − 1, which earlier row does row i equal?",
        reasoning=(
            "After an undo the weights are what they were two steps before. Compare with "
            "`np.allclose`, since sums of eps carry rounding."
        ),
        slips={
            "You are one step early: that is the step that gets undone. Row i is the state after "
            "step i.": lambda path: max(first_undo(path) - 1, 0),
            "That is the row that the path comes back to, two steps before the undo.": (
                lambda path: max(first_undo(path) - 2, 0)
            ),
        },
        trials=_paths,
    ),
    Exercise(
        "04-largest-eps",
        largest_useful_eps,
        hint="At the start r = y. For which eps is 2|zⱼᵀy| − eps‖zⱼ‖² still positive for some j?",
        reasoning=(
            "Feature j's step lowers RSS while eps < 2|zⱼᵀy| / ‖zⱼ‖², and one such feature is "
            "enough. That is twice the weight that the feature would get alone: a step of that "
            "size lands as far beyond the best weight as it began before it."
        ),
        slips={
            "That is the best step. One up to twice as long still lowers RSS.": (
                lambda Z, y: largest_useful_eps(Z, y) / 2
            ),
            "A step can go down as well as up, so take the size of the correlation.": (
                lambda Z, y: np.max(2 * Z.T @ y / np.sum(Z**2, axis=0))
            ),
            "‖z‖² is n only for standardised columns. Compute it for each column.": (
                lambda Z, y: np.max(2 * np.abs(Z.T @ y)) / len(y)
            ),
            "That makes every feature's step useful. One is enough.": (
                lambda Z, y: np.min(2 * np.abs(Z.T @ y) / np.sum(Z**2, axis=0))
            ),
        },
        trials=_tables,
    ),
    Exercise(
        "04-boosting",
        boost,
        hint=(
            "Alone, feature j would fit the residual with weight zⱼᵀr / ‖zⱼ‖². Put that step size "
            "into the formula for the fall in RSS."
        ),
        reasoning=(
            "The full step zⱼᵀr / ‖zⱼ‖² lowers RSS by (zⱼᵀr)² / ‖zⱼ‖², so that picks the feature. "
            "The steps shrink with the residual's correlations, so boosting never oscillates."
        ),
        slips={
            "You picked the largest correlation. That is the best fit only when the columns are "
            "equally long.": _boost_by_correlation,
            "You took the full step. Multiply it by the rate.": (
                lambda Z, y, rate, n_steps: boost(Z, y, 1, n_steps)
            ),
        },
        trials=lambda: {
            "standardised columns": (*scaled_rows(0, 30, 3), 0.1, 20),
            "columns of unequal length": (*_unequal_columns(1, 40, 4), 0.3, 12),
        },
    ),
]
