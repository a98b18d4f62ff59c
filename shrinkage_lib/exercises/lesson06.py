"""Exercises of lesson 06: cross-validation."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .exercise import Exercise, Trials, scaled_rows, simulated_rows


def scale_split(X_train: np.ndarray, X_test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - mean) / std, (X_test - mean) / std


def _scaled_like(rows: np.ndarray, *tables: np.ndarray) -> tuple[np.ndarray, ...]:
    return tuple(scale_split(rows, table)[1] for table in tables)


def one_se_lam(lambdas: np.ndarray, errors: np.ndarray) -> float:
    mse = errors.mean(axis=0)
    best = mse.argmin()
    se = errors[:, best].std(ddof=1) / np.sqrt(len(errors))
    return lambdas[mse <= mse[best] + se].max()


def _within(margin: Callable, pick: Callable, lambdas: np.ndarray, errors: np.ndarray) -> float:
    mse = errors.mean(axis=0)
    return pick(lambdas[mse <= mse.min() + margin(errors[:, mse.argmin()], mse)])


def _own_standard_errors(lambdas: np.ndarray, errors: np.ndarray) -> float:
    se = errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    return _within(lambda *_: se, np.max, lambdas, errors)


def _error_tables() -> Trials:
    rng, ln_lambdas = np.random.default_rng(0), np.linspace(-4, 6, 101)
    curve = 5 + 0.4 * (ln_lambdas - 1) ** 2
    few, many = (curve * rng.normal(1, 0.3, size=(folds, 1)) for folds in (4, 10))
    return {
        "4 folds and rising penalties": (np.exp(ln_lambdas), few),
        "10 folds and falling penalties": (np.exp(ln_lambdas)[::-1], many[:, ::-1]),
    }


def loo_mse(Z: np.ndarray, y: np.ndarray, lam: float) -> float:
    n, p = Z.shape
    H = 1 / n + Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(p), Z.T)
    return np.mean(((y - H @ y) / (1 - H.diagonal())) ** 2)


def _loo_with(slack: Callable, Z: np.ndarray, y: np.ndarray, lam: float) -> float:
    H = Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T)
    return np.mean(((y - H @ y) / slack(1 - H.diagonal() - 1 / len(y))) ** 2)


EXERCISES = [
    Exercise(
        "06-scale-split",
        scale_split,
        hint="Suppose that the test rows arrive one at a time, next year. What could you use?",
        reasoning=(
            "The means and standard deviations are part of the model. They are learnt from the "
            "training rows, and then applied unchanged to any other row."
        ),
        slips={
            "You scaled before the split, so the test rows have leaked into the means and "
            "standard deviations.": lambda a, b: _scaled_like(np.vstack([a, b]), a, b),
            "You scaled the test rows by their own statistics, so the weights no longer mean the "
            "same for them.": lambda a, b: _scaled_like(a, a) + _scaled_like(b, b),
            "Subtract the training rows' means too.": (
                lambda a, b: (a / a.std(axis=0), b / a.std(axis=0))
            ),
            "You divided by the variance. Std scaling divides by the standard deviation.": (
                lambda a, b: tuple(Z / a.std(axis=0) for Z in scale_split(a, b))
            ),
        },
        trials=lambda: {
            "12 training and 4 test rows": tuple(np.split(simulated_rows(0, 16, 3)[0], [12])),
            "5 training and 6 test rows": tuple(np.split(simulated_rows(1, 11, 2)[0], [5])),
        },
    ),
    Exercise(
        "06-one-se",
        one_se_lam,
        hint=(
            "Average over the folds to find the best penalty. The standard error comes from that "
            "one column. Then look among all penalties whose mean is under the limit."
        ),
        reasoning=(
            "The limit is the lowest mean error plus its own standard error. Of the penalties "
            "that meet it, the largest is the most shrunken."
        ),
        slips={
            "You took the standard error across penalties. It is taken across folds, at the best "
            "penalty.": partial(_within, lambda _, mse: mse.std(ddof=1) / len(mse) ** 0.5, np.max),
            "Your spread is across penalties, though you divide by the root of the folds. Take it "
            "across folds, at the best penalty.": (
                partial(_within, lambda e, mse: mse.std(ddof=1) / len(e) ** 0.5, np.max)
            ),
            "That uses the folds' standard deviation. Divide it by the root of their number.": (
                partial(_within, lambda e, _: e.std(ddof=1), np.max)
            ),
            "That is the smallest penalty within reach. The most shrunken model has the largest.": (
                partial(_within, lambda e, _: e.std(ddof=1) / len(e) ** 0.5, np.min)
            ),
            "You gave each penalty its own standard error. Use that of the best one for all.": (
                _own_standard_errors
            ),
            "That is the best penalty itself. Go on to the largest within one standard error.": (
                partial(_within, lambda *_: 0, np.max)
            ),
        },
        trials=_error_tables,
    ),
    Exercise(
        "06-which-split",
        "c",
        hint="When the model is used, will it have seen other scans of the same patient?",
        reasoning=(
            "Next year's patients are new, so the held-out patients must be new too. A patient "
            "here is what a set is for LEGO."
        ),
        slips={
            "Other scans of the same patient would stay in training, and make it too easy.": "a",
            "That tests new scans of known patients, which is a different question.": "b",
        },
    ),
    Exercise(
        "06-leverages",
        loo_mse,
        hint="Build H as the formula says. Adding the number 1 / n to a matrix adds it everywhere.",
        reasoning=(
            "Replace row i's target by what the model without that row predicts for it. That "
            "model then fits the row perfectly, so it is also the fit to all rows. Writing this "
            "out with H gives eᵢ = rᵢ + Hᵢᵢ eᵢ, so eᵢ = rᵢ / (1 − Hᵢᵢ)."
        ),
        slips={
            "That is the training error. Divide each residual by 1 − leverage.": (
                partial(_loo_with, lambda slack: 1)
            ),
            "Your leverages lack the intercept's 1 / n.": (
                partial(_loo_with, lambda slack: slack + 1 / len(slack))
            ),
            "Divide the residual first, and square afterwards.": partial(_loo_with, np.sqrt),
        },
        trials=lambda: {
            "20 rows of 3 features, with λ = 4": (*scaled_rows(0, 20, 3), 4.0),
            "8 rows of 12 features, with λ = 1": (*scaled_rows(1, 8, 12), 1.0),
        },
    ),
]
