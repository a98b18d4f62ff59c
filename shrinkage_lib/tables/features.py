"""Choose the columns that become features, and build X from them."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Indices
from . import limits
from .columns import Column, Labels
from .header import column_names
from .result import listed
from .unfit import unfit_labels, unfit_numbers

Mask = NDArray[np.bool_]


def gaps(content: Array | Labels) -> Mask:
    return content.codes < 0 if isinstance(content, Labels) else np.isnan(content)


@dataclass
class Features:
    """The columns taken so far, and the reasons for leaving out the others."""

    missing: frozenset[str]
    has_target: Mask
    taken: dict[str, Array | Labels] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def offer(self, column: Column, *, keep: bool, categorical: bool, leads: bool) -> None:
        content: Array | Labels
        if categorical or column.values is None:
            content = column.labels(self.missing, as_typed=categorical)
        else:
            content = column.values
        if not (keep or categorical) and (why := self._unfit(column, content, leads)):
            self.left_out[column.name] = why
        else:
            self.taken[column.name] = content if isinstance(content, Labels) else column.numbers()

    def _unfit(self, column: Column, content: Array | Labels, leads: bool) -> str:
        empty = gaps(content)[self.has_target].mean()
        if empty > 0.5 and not column.problem:
            return "empty" if empty == 1 else "more than half empty"
        if column.kind == "dates":
            return "dates or times"
        if isinstance(content, Labels):
            return unfit_labels(content)
        return "" if np.isnan(content).all() else unfit_numbers(column.name, content, leads)

    def matrix(self, rows: Mask) -> tuple[Array, list[str]]:
        """X and its names. A category's commonest value is the baseline and has no indicator."""
        levels = {
            name: self._levels(name, content, rows)
            for name, content in self.taken.items()
            if isinstance(content, Labels)
        }
        width = len(self.taken) + sum(len(codes) - 1 for codes in levels.values())
        widest = max(levels, key=lambda name: len(levels[name]), default=None)
        advice = f" That counts indicators; {widest!r} has the most, and drop= leaves it out."
        count = int(rows.sum())
        limits.check_cells(count * (width + 1), advice if widest else "")
        X = np.zeros((count, width), order="F")  # filled column by column
        names: list[str] = []
        for name, content in self.taken.items():
            if isinstance(content, Labels):
                codes, wanted = content.codes[rows], levels[name]
                (marked,) = np.isin(codes, wanted).nonzero()
                X[marked, len(names) + np.searchsorted(wanted, codes[marked])] = 1
                names += [f"{name}={content.names[code]}" for code in wanted]
            else:
                X[:, len(names)] = content[rows]
                names.append(name)
        return np.ascontiguousarray(X), column_names(names)

    def _levels(self, name: str, labels: Labels, rows: Mask) -> Indices:
        codes, counts = np.unique(labels.codes[rows], return_counts=True)
        if len(codes) == 1:
            self.left_out[name] = "a single value"
        else:
            baseline = labels.names[codes[counts.argmax()]]
            self.notes.append(f"{name!r} became indicators, measured against {baseline!r}.")
        if labels.merged:
            self.notes.append(
                f"In {name!r}, other spellings were merged: {listed(labels.merged)}. "
                "categories= keeps them apart."
            )
        return np.delete(codes, counts.argmax())
