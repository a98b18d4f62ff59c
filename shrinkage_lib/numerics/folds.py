"""Decide which rows each split holds out (lesson 06)."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from . import checks


class Split(NamedTuple):
    test: Indices
    train: Indices | None = None  # None stands for all the other rows

    def training_rows(self, n: int) -> Indices:
        return np.delete(np.arange(n), self.test) if self.train is None else self.train


def make_splits(
    X: Array, y: Array, cv: Any, groups: ArrayLike | None, seed: int | None
) -> list[Split]:
    """`cv` is None, a number of shuffled folds, a scikit-learn splitter or (train, test) pairs."""
    n = len(y)
    group_of_row = None if groups is None else group_numbers(groups, n)
    if isinstance(cv, str | type) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        splits = _shuffled_folds(n, cv, group_of_row, seed)
    else:
        pairs = cv.split(X, y, groups) if hasattr(cv, "split") else cv
        splits = [_checked(pair, n, group_of_row) for pair in pairs]
    if not splits:
        raise ValueError("cv gave no splits")
    for test, train in splits:
        if (n - len(test) if train is None else len(train)) < 2:
            raise ValueError("cv leaves fewer than 2 rows to train on")
    return splits


def is_partition(splits: list[Split], n: int) -> bool:
    """Is each row held out once, and trained on by every other split?"""
    if any(train is not None for _, train in splits) or sum(len(s.test) for s in splits) != n:
        return False
    return bool(np.bincount(np.concatenate([split.test for split in splits]), minlength=n).all())


def _shuffled_folds(n: int, cv: Any, group_of_row: Indices | None, seed: int | None) -> list[Split]:
    """Deal the groups out like cards. Without groups, each row is its own."""
    units, unit = (n, "rows") if group_of_row is None else (group_of_row.max() + 1, "groups")
    count = max(min(10, units), 2) if cv is None else checks.whole_number(cv, "cv", 2)
    if count > units:
        raise ValueError(f"cv asks for {count} folds, more than the number of {unit}, {units}")
    deck = np.tile(np.arange(count, dtype=np.min_scalar_type(count)), units // count + 1)
    fold = deck[checks.generator(seed).permutation(units)]
    if group_of_row is not None:
        fold = fold[group_of_row]
    by_fold, ends = np.argsort(fold, kind="stable"), np.bincount(fold).cumsum().tolist()
    return [Split(by_fold[start:end]) for start, end in zip([0, *ends], ends)]


def group_numbers(groups: ArrayLike, n: int) -> Indices:
    labels = np.asarray(groups)
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(f"groups must hold one label for each of {n} rows, not {labels.shape}")
    numbers: dict[Any, int] = {}
    group_of_row = [numbers.setdefault(label, len(numbers)) for label in labels.ravel().tolist()]
    for label, number in numbers.items():
        if label is None or (label == label) is not True:  # NaN and pandas.NA differ from all
            raise ValueError(f"groups[{group_of_row.index(number)}] is missing")
    return np.array(group_of_row)


def _checked(pair: Any, n: int, group_of_row: Indices | None) -> Split:
    def are_rows(rows: Indices) -> bool:
        is_list = rows.ndim == 1 and rows.size > 0 and rows.dtype.kind in "iu"
        return is_list and bool(rows.min() >= 0 and rows.max() < n)

    parts = [np.asarray(part) for part in pair] if isinstance(pair, Iterable) else []
    if len(parts) != 2 or not all(map(are_rows, parts)):
        raise ValueError(f"each split of cv must be a pair (train, test) of rows from 0 to {n - 1}")
    train, test = parts
    uses = np.bincount(np.concatenate([train, test]), minlength=n)
    if np.isin(test, train).any():
        raise ValueError("a split of cv tests on rows that it trains on")
    if group_of_row is not None and np.isin(group_of_row[test], group_of_row[train]).any():
        raise ValueError("cv splits a group. Use a splitter for groups, or leave out cv or groups")
    return Split(test) if (uses == 1).all() else Split(test, train)
