"""What a fit returns: a path of linear models, one for each amount of shrinkage."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..display import MOST_COLUMNS, MOST_ROWS, ShownAsTable, Table, as_text, spread
from . import checks
from .problem import Scale
from .summary import summarise

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Model(ShownAsTable):
    """One linear model: y ≈ intercept + X @ coef."""

    scaled_coef: Array
    coef: Array
    intercept: float
    feature_names: list[str]
    description: str
    lam: float | None = None
    steps: int | None = None

    def predict(self, X: ArrayLike) -> Array:
        return checks.new_rows(X, self.feature_names) @ self.coef + self.intercept

    def table(self) -> Table:
        rows: list[Any] = [("(intercept)", self.intercept, "")]
        rows += zip(self.feature_names, self.coef, self.scaled_coef)
        return Table(["feature", "coef", "scaled_coef"], rows, self.description)


@dataclass(frozen=True, repr=False, eq=False)
class Path(ShownAsTable):
    """k models: `coef` (k, p) and `intercept` (k,) in original units, and `scaled_coef` (k, p)."""

    scaled_coef: Array
    coef: Array
    intercept: Array
    feature_names: list[str]
    method: str
    scale: Scale

    grid_name: ClassVar[str]

    @property
    def grid(self) -> Array | Indices:
        """What changes along the path: the penalties, or the step counts."""
        raise NotImplementedError

    @property
    def most_shrunken_first(self) -> Indices:
        raise NotImplementedError

    @property
    def description(self) -> str:
        return f"{self.method}, scale={self.scale!r}"

    @property
    def remark(self) -> str:
        """Anything that the reader of the table should know."""
        return ""

    def __len__(self) -> int:
        return len(self.coef)

    def __iter__(self) -> Iterator[Model]:
        return (self[i] for i in range(len(self)))

    def __getitem__(self, i: int) -> Model:
        if not isinstance(i, int | np.integer):
            raise TypeError(f"a path is indexed by one whole number, not {i!r}")
        value = self.grid[i].item()
        return Model(
            self.scaled_coef[i].copy(),
            self.coef[i].copy(),
            float(self.intercept[i]),
            self.feature_names,
            f"{self.description}, {self.grid_name} = {as_text(value)}",
            **{"steps" if self.grid_name == "steps" else "lam": value},
        )

    def predict(self, X: ArrayLike) -> Array:
        """Every model's prediction for every row: (n, k)."""
        X = checks.new_rows(X, self.feature_names)
        checks.result_size(rows=len(X), models=len(self))
        return X @ self.coef.T + self.intercept

    def rss(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Every model's residual sum of squares on these rows: (k,)."""
        X, y, _ = checks.data(checks.new_rows(X, self.feature_names), y, None, least_rows=1)
        return summarise(X, y).rss(self.coef, self.intercept)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw `scaled_coef` along the path."""
        from ..figures import plot_path

        return plot_path(self, ax)

    def table(self) -> Table:
        k, p = self.coef.shape
        models, features = spread(k, MOST_ROWS), spread(p, MOST_COLUMNS)
        caption = f"{self.description}: scaled_coef of {k} models"
        if len(models) < k or len(features) < p:
            caption += f" ({len(models)} models and {len(features)} of {p} features shown)"
        return Table(
            [self.grid_name, *(self.feature_names[j] for j in features)],
            [[self.grid[i].item(), *self.scaled_coef[i, features]] for i in models],
            f"{caption}. {self.remark}".strip(),
        )


@dataclass(frozen=True, repr=False, eq=False)
class PenaltyPath(Path):
    """A path over the penalties `lambdas` (k,)."""

    lambdas: Array
    grid_name = "λ"

    @property
    def grid(self) -> Array:
        return self.lambdas

    @property
    def most_shrunken_first(self) -> Indices:
        return np.argsort(-self.lambdas, kind="stable")
