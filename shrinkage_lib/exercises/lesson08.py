"""Exercises of lesson 08: your own data."""

import numpy as np

import shrinkage_lib as sl

from .exercise import Exercise, Trials, simulated_rows


def indicators(values: list[str], baseline: str) -> np.ndarray:
    kinds = sorted(set(values) - {baseline})
    return np.array([[int(value == kind) for kind in kinds] for value in values])


def paired_se(a: np.ndarray, b: np.ndarray) -> float:
    return np.std(a - b, ddof=1) / np.sqrt(len(a))


def _fold_errors(seed: int, folds: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(seed)
    return tuple(rng.uniform(3, 9, folds) + rng.normal(0, 0.3, (2, folds)))


def pick_and_test(X: np.ndarray, y: np.ndarray, folds: list[np.ndarray]) -> float:
    errors = []
    for held_out in folds:
        train = np.delete(np.arange(len(y)), held_out)
        tuned = [sl.cross_validate(X[train], y[train], name, cv=5) for name in ("ridge", "lasso")]
        model = min(tuned, key=lambda cv: cv.mse.min()).best
        errors.append((model.predict(X[held_out]) - y[held_out]) ** 2)
    return np.concatenate(errors).mean()


def _peek(X: np.ndarray, y: np.ndarray, folds: list[np.ndarray]) -> float:
    total = 0.0
    for held_out in folds:
        train = np.delete(np.arange(len(y)), held_out)
        tuned = [sl.cross_validate(X[train], y[train], name, cv=5) for name in ("ridge", "lasso")]
        total += min(np.sum((cv.best.predict(X[held_out]) - y[held_out]) ** 2) for cv in tuned)
    return total / len(y)


def _tables_with_folds() -> Trials:
    return {
        f"{n} rows in 3 folds": (*simulated_rows(seed, n, 6), np.array_split(np.arange(n), 3))
        for seed, n in [(0, 31), (1, 23)]
    }


EXERCISES = [
    Exercise(
        "08-indicators",
        indicators,
        hint="First list the values that get a column. Then compare every value with each of them.",
        reasoning=(
            "A row of zeros stands for the baseline. With a column for it too, the columns would "
            "add up to 1, and be dependent once centred: lesson 01's singular case."
        ),
        slips={
            "The baseline has a column too, which makes the columns dependent.": (
                lambda values, baseline: indicators(values, "")
            ),
            "You left out the first value in the alphabet, and not the baseline given.": (
                lambda values, baseline: indicators(values, min(values))
            ),
            "Your rows and columns are swapped. Each value should be a row.": (
                lambda values, baseline: indicators(values, baseline).T
            ),
        },
        trials=lambda: {
            "three kinds of home": (["flat", "studio", "loft", "flat", "studio"], "flat"),
            "four colours": (["red", "blue", "red", "green", "amber", "red"], "red"),
        },
    ),
    Exercise(
        "08-is-it-honest",
        "a",
        hint="List every step that looked at the target. Did the outer folds stay out of each?",
        reasoning=(
            "The 20 features were chosen partly for how well they fit the very rows that are later "
            "held out. Among 5000, some fit well by luck alone, so even pure noise would seem "
            "predictable. The choice of features belongs inside the outer folds too."
        ),
        slips={
            "Nesting protects only the steps that are inside it. Which step came before?": "b",
            "Training on fewer rows does raise it a little, but a larger effect lowers it.": "c",
        },
    ),
    Exercise(
        "08-paired-se",
        paired_se,
        hint="Subtract first. Then you have one list of numbers, and want the error of its mean.",
        reasoning=(
            "A hard fold raises both errors, and drops out of their difference. So the paired "
            "standard error can be far smaller than either method's own."
        ),
        slips={
            "That treats the two methods as tested on different folds. Subtract fold by fold.": (
                lambda a, b: np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))
            ),
            "That is the standard deviation. Divide by the root of the number of folds.": (
                lambda a, b: np.std(a - b, ddof=1)
            ),
            "Use ddof=1 in the standard deviation.": lambda a, b: np.std(a - b) / len(a) ** 0.5,
        },
        trials=lambda: {"5 folds": _fold_errors(0, 5), "10 folds": _fold_errors(1, 10)},
    ),
    Exercise(
        "08-nest-the-method",
        pick_and_test,
        hint="`cv.mse.min()` is the inner error of `cv.best`. The held-out rows choose nothing.",
        reasoning=(
            "Both the penalty and the method are chosen from the training rows alone, so the outer "
            "error tests everything that you would do with a new table."
        ),
        slips={
            "You chose the method by its error on the held-out rows. Choose by the inner error.": (
                _peek
            ),
            "That is the lowest inner error on all rows, which is the winner's curse again.": (
                lambda X, y, folds: min(
                    sl.cross_validate(X, y, name, cv=5).mse.min() for name in ("ridge", "lasso")
                )
            ),
            "The folds differ in size, so average over the rows and not over the folds.": (
                lambda X, y, folds: np.mean([pick_and_test(X, y, [fold]) for fold in folds])
            ),
        },
        trials=_tables_with_folds,
    ),
]
