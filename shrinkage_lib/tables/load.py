"""The two stages: load a file's columns, then make a data set of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Indices
from .body import read_body
from .cells import folded, tidy
from .columns import Column, read_columns
from .delimited import read_text
from .features import Features, Mask, gaps
from .result import TableDataset, listed
from .source import name_and_bytes
from .unfit import ends_in_sums
from .workbook import read_workbook

Names = str | int | Iterable[str | int]
MOST_LISTED = 100
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
}


@dataclass(frozen=True, repr=False, eq=False)
class LoadedTable:
    """A file's columns, from which `dataset` makes data sets without reading it again."""

    name: str
    _columns: dict[str, Column]
    _row_numbers: Indices
    _skipped: dict[str, list[int]]
    _missing: frozenset[str]
    _notes: list[str]

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    @property
    def numeric_columns(self) -> list[str]:
        """The columns that can be the target."""
        numeric = {name: c.values for name, c in self._columns.items() if c.values is not None}
        return [name for name, values in numeric.items() if not np.isnan(values).all()]

    def __repr__(self) -> str:
        return f"{self.name}: {len(self._row_numbers)} rows; columns {listed(self.columns)}"

    def dataset(
        self,
        target: str | int | None = None,
        groups: str | int | None = None,
        *,
        drop: Names = (),
        keep: Names = (),
        categories: Names = (),
    ) -> TableDataset:
        """Predict `target` from the other columns. See `read_table` for the arguments."""
        dropped, kept, categorical = map(self._find_all, (drop, keep, categories))
        group = None if groups is None else self._find(groups)
        others = [name for name in self._columns if name not in dropped and name != group]
        target = self._find((others or self.columns)[-1] if target is None else target)
        if target == group:
            raise ValueError(f"{target!r} cannot be both the target and the groups.")
        y = self._target(target)

        features = Features(self._missing, has_target=~np.isnan(y))
        leader = self.columns[0] if len(self._columns) > 2 else None
        for name, column in self._columns.items():
            if name in dropped - {target, group}:
                features.left_out[name] = "dropped"
            elif name not in (target, group):
                features.offer(
                    column, keep=name in kept, categorical=name in categorical, leads=name == leader
                )
        used = {target: y, **features.taken}
        members = None
        if group is not None:
            used[group] = labels = self._columns[group].labels(self._missing, group in categorical)
            members = np.array([*labels.names, ""], dtype=object)[labels.codes]
        rows, left_out_rows = self._complete_rows(used)
        X, names = features.matrix(rows)
        if not names:
            raise ValueError(
                f"No column is left to predict {target!r} from. Left out: {features.left_out}. "
                "Try keep=, or separator= if the columns were not told apart."
            )
        units = [(name, self._columns[name].unit) for name in used]
        return TableDataset(
            X,
            y[rows],
            names,
            target,
            self.name,
            None if members is None else members[rows],
            groups_name=group,
            row_numbers=self._row_numbers[rows],
            left_out_columns=features.left_out,
            left_out_rows=left_out_rows,
            notes=self._notes + features.notes + [f"{n!r} is in {u}." for n, u in units if u],
        )

    def _target(self, name: str) -> Any:
        column = self._columns[name]
        if name not in (numeric := self.numeric_columns):
            holds = "no values" if column.kind == "numbers" else column.kind
            raise ValueError(
                f"The target must hold numbers, but {name!r} holds {holds}. "
                f"Columns of numbers for target=: {listed(numeric, MOST_LISTED) or 'none'}."
            )
        return column.numbers()

    def _complete_rows(self, used: dict[str, Any]) -> tuple[Mask, dict[str, list[int]]]:
        incomplete = np.zeros(len(self._row_numbers), dtype=bool)
        gappy = {}
        for name, content in used.items():
            if (empty := gaps(content)).any():
                incomplete |= empty
                gappy[name] = empty.sum()
        worst = listed(sorted(gappy, key=lambda name: -gappy[name]))
        if (~incomplete).sum() < 2:
            cause = f" Values are missing in {worst}; drop= leaves columns out." if gappy else ""
            raise ValueError(f"The table has fewer than two complete rows.{cause}")
        missing = {f"missing values in {worst}": self._row_numbers[incomplete].tolist()}
        numeric = [content for content in used.values() if isinstance(content, np.ndarray)]
        if not incomplete[-1] and ends_in_sums(numeric):
            incomplete[-1] = True
            missing["the sum of the rows above"] = self._row_numbers[-1:].tolist()
        left_out = {why: sorted(rows) for why, rows in (self._skipped | missing).items() if rows}
        return ~incomplete, left_out

    def _find_all(self, names: Names) -> set[str]:
        return set(map(self._find, [names] if isinstance(names, str | int) else names))

    def _find(self, wanted: str | int) -> str:
        """A column by its name, in any letter case, or by its position."""
        if (exact := tidy(str(wanted))) in self._columns and isinstance(wanted, str):
            return exact
        if not isinstance(wanted, str) and wanted in range(-len(self._columns), len(self._columns)):
            return self.columns[wanted]
        alike = [name for name in self._columns if folded(name) == folded(exact)]
        if len(alike) == 1:
            return alike[0]
        if alike:
            raise ValueError(f"{wanted!r} could be any of {listed(alike)}. Match the letter case.")
        columns = listed(self.columns, MOST_LISTED)
        raise ValueError(f"There is no column {wanted!r}. The columns are {columns}.")


def load_table(
    source: Any,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | int | None = None,
    sheet: str | None = None,
    missing: str | float | Iterable[str | float] = (),
) -> LoadedTable:
    """Read the columns of a CSV, TSV or xlsx file: a path, bytes, an open file or an upload.

    What is left at None is worked out from the file. `header` is the row of names, counted
    from 1, or False if there is none. `missing` adds markers of missing values, such as -999.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal= takes '.' or ',', not {decimal!r}.")
    if not isinstance(header, int | None) or (header or 0) < 0:
        raise ValueError(f"header= takes a row number, True or False, not {header!r}.")
    markers = [missing] if isinstance(missing, str | int | float) else missing
    absent = frozenset(folded(str(marker)) for marker in markers)
    name, content = name_and_bytes(source)
    for signature, kind in OTHER_FORMATS.items():
        if content.startswith(signature):
            raise ValueError(f"The file is {kind}. Save the table as CSV or xlsx.")
    if content.startswith(b"PK\x03\x04"):
        rows = read_workbook(content, sheet, decimal)
    else:
        rows = read_text(content, encoding, separator)
    del content
    body = read_body(replace(rows, comma_lines=None) if decimal == "," else rows, header)
    columns = {c.name: c for c in read_columns(body, decimal, rows.usual_decimal, absent)}
    return LoadedTable(name, columns, body.row_numbers, body.skipped, absent, rows.notes)


def read_table(
    source: Any,
    target: str | int | None = None,
    groups: str | int | None = None,
    *,
    drop: Names = (),
    keep: Names = (),
    categories: Names = (),
    **reading: Any,
) -> TableDataset:
    """Read a CSV, TSV or xlsx file as a data set; the result says what was left out, and why.

    `target` (by default the last column) and `groups` are names or positions. `drop` leaves
    columns out, `keep` takes ones that would be left out, and `categories` makes indicators of
    the values as typed. `load_table` takes the rest: `encoding`, `separator`, `decimal`,
    `header`, `sheet` and `missing`.
    """
    table = load_table(source, **reading)
    return table.dataset(target, groups, drop=drop, keep=keep, categories=categories)
