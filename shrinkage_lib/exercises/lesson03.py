"""Exercises of lesson 03: the lasso."""

import numpy as np

import shrinkage_lib as sl

from .exercise import Exercise, Trials, scaled_rows, simulated_rows


def largest_lam(X: np.ndarray, y: np.ndarray) -> float:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.abs(Z.T @ (y - y.mean())).max()


def _raw_tables() -> Trials:
    X, y = simulated_rows(0, 40, 3)
    return {
        "40 rows of 3 features": (X, y),
        "the same with y negated": (X, -y),
        "6 rows of 10 features": simulated_rows(1, 6, 10),
    }


def bmi_weight() -> float:
    data = sl.datasets.diabetes()
    path = sl.lasso_path(data.X, data.y)
    last_with_four = np.flatnonzero(np.count_nonzero(path.coef, axis=1) == 4)[-1]
    return path.scaled_coef[last_with_four, data.feature_names.index("bmi")]


def with_extra_rows(Z: np.ndarray, y: np.ndarray, lam2: float) -> tuple[np.ndarray, np.ndarray]:
    p = Z.shape[1]
    return np.vstack([Z, np.sqrt(lam2) * np.eye(p)]), np.concatenate([y, np.zeros(p)])


EXERCISES = [
    Exercise(
        "03-by-hand",
        -1.5,
        hint="Move the correlation towards zero by λ first, and divide afterwards.",
        reasoning="soft(−120, 45) = −75, and −75 / 50 = −1.5. Least squares would give −2.4.",
        slips={
            "You moved away from zero. The threshold shrinks a negative correlation too.": -3.3,
            "That is soft(c, λ). It must still be divided by ‖z‖².": -75,
            "That is ridge's weight, c / (‖z‖² + λ).": -120 / 95,
            "You divided first. The threshold applies to the correlation, whose size is over λ.": 0,
            "The size is right, but the weight takes the sign of the correlation.": 1.5,
        },
        tolerance=0.01,
    ),
    Exercise(
        "03-largest-lambda",
        largest_lam,
        hint="If every weight is zero, what is the residual? Which condition must then hold?",
        reasoning=(
            "At w = 0 the residual is the centred y, and every feature must have |zⱼᵀy| ≤ λ. The "
            "smallest such λ is the largest correlation, and that feature is the first to enter."
        ),
        slips={
            "A negative correlation counts too, so take the sizes.": (
                lambda X, y: np.max((X - X.mean(axis=0)).T @ y / X.std(axis=0))
            ),
            "You divided by the variance. Std scaling divides by the standard deviation.": (
                lambda X, y: np.abs((X - X.mean(axis=0)).T @ y / X.var(axis=0)).max()
            ),
            "You did not scale the features.": lambda X, y: np.abs(X.T @ (y - y.mean())).max(),
            "X and y are raw. Centre both, and scale X, first.": lambda X, y: np.abs(X.T @ y).max(),
            "That is scikit-learn's alpha. Our λ is not divided by n.": (
                lambda X, y: largest_lam(X, y) / len(y)
            ),
        },
        trials=_raw_tables,
    ),
    Exercise(
        "03-read-the-path",
        bmi_weight,
        hint="Lower λ until a fifth feature is just about to enter. Then read the green bar.",
        reasoning=(
            "`sex` enters fifth, at λ = 2736. Just above that, `bmi` has a weight of about 24: "
            "nearly all that it will ever get."
        ),
        slips={
            "That is its weight where the fourth feature enters. λ can go lower than that.": 20.7,
            "Four features are in there, but λ can go lower before a fifth enters.": 22,
            "That is the penalty. What is the weight of bmi there?": 2736,
        },
        tolerance=0.045,
    ),
    Exercise(
        "03-elastic-net",
        with_extra_rows,
        hint="A row with a in column j, zeros elsewhere and target 0 has the residual −a wⱼ.",
        reasoning=(
            "Such a row adds ½a²wⱼ² to ½RSS, so a = √λ₂ gives the ridge term. The same trick turns "
            "any least-squares solver into ridge. Do not centre or scale again afterwards."
        ),
        slips={
            "The residuals get squared, so the new entries must be the square root of λ₂.": (
                lambda Z, y, lam2: with_extra_rows(Z, y, lam2**2)
            ),
            "RSS already has a ½ in front, so λ₂ need not be halved.": (
                lambda Z, y, lam2: with_extra_rows(Z, y, lam2 / 2)
            ),
        },
        trials=lambda: {
            "5 rows of 2 features, with λ₂ = 9": (*scaled_rows(0, 5, 2), 9.0),
            "4 rows of 6 features, with λ₂ = 0.5": (*scaled_rows(1, 4, 6), 0.5),
        },
    ),
]
