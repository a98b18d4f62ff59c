"""Where the table starts, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median_high
from typing import NamedTuple

from .cells import is_missing, number, tidy

SAMPLE_COLUMNS = 50  # at each end of a wide table


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


@dataclass(frozen=True)
class Sheet:
    """The rows of a file, and what its format implies."""

    rows: Iterator[Row]
    notes: list[str]
    usual_decimal: str | None = None
    may_have_row_names: bool = False
    padded: bool = True  # do rows spell out their empty last cells?
    comma_lines: list[str] | None = None  # the lines of a comma-separated file


class Top:
    """The first rows of a file, judged against the columns that hold numbers."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        lower = rows[len(rows) // 2 :]
        self.usual = median_high(row.filled for row in lower)
        width = max(len(row.cells) for row in lower)
        sample = [j for j in range(width) if not SAMPLE_COLUMNS <= j < width - SAMPLE_COLUMNS]
        columns = {j: [_value(row, j) for row in lower] for j in sample}
        self.numeric = {
            j: numbers
            for j, values in columns.items()
            if len(numbers := [v for v in values if isinstance(v, float)])
            > sum(isinstance(v, str) for v in values)
        }

    def numbers(self, row: Row) -> dict[int, float]:
        return {j: v for j in self.numeric if isinstance(v := _value(row, j), float)}

    def words(self, row: Row) -> int:
        return sum(isinstance(_value(row, j), str) for j in self.numeric)

    def is_full(self, row: Row) -> bool:
        return 2 * row.filled > self.usual and not re.match(r"#\s*\w.*[:.] ", row.cells[0])

    def is_units(self, row: Row) -> bool:
        """Words over the numbers, and either brackets or nothing over the other columns."""
        cells = [cell.strip() for cell in row.cells if not is_missing(cell)]
        if self.numbers(row) or not self.words(row):
            return False
        return all(cell[0] in "([" for cell in cells) or len(cells) == self.words(row)

    def header(self, asked: bool | int | None) -> Row | None:
        if asked is False:
            return None
        if asked is not None and asked is not True:
            for row in self.rows:
                if row.number == asked:
                    return row
            raise ValueError(f"header={asked!r} is not a row with names. Rows count from 1.")
        full = [row for row in self.rows if self.is_full(row)] or self.rows
        if asked or not self.numeric:
            return full[0]
        above = takewhile(lambda row: not 0 < len(self.numbers(row)) >= self.words(row), full)
        if wordy := [row for row in above if self.words(row)]:
            return self._best(wordy)
        fullest = max(full, key=lambda row: row.filled)
        if self.words(fullest) == len(self.numeric):  # below details such as "Rows, 25"
            return fullest
        return self._header_of_numbers(full)

    def _best(self, wordy: list[Row]) -> Row:
        """The row with the most names; of equals, the first below the last gap."""
        most = max(len(set(row.cells) - {""}) for row in wordy)
        best = [row for row in wordy if len(set(row.cells) - {""}) == most]
        after_gap = [b for a, b in pairwise(best) if b.number > a.number + 1]
        return after_gap[-1] if after_gap else best[0]

    def _header_of_numbers(self, full: list[Row]) -> Row | None:
        """Years and wavelengths run in order, and either in even steps or far from the data."""
        first = full[0]
        numbers = self.numbers(first)
        steps = _steps(numbers)
        ordered = bool(steps) and (min(steps) > 0 or max(steps) < 0)
        below = [_steps(self.numbers(row)) for row in full[1:3]]
        even = _even(steps) and not all(map(_even, below))
        apart = len(full) > 3 and all(_far(v, self.numeric[j]) for j, v in numbers.items())
        years = all(v.is_integer() and 1900 <= v <= 2100 for v in numbers.values())
        named = bool(self.words(first))
        if named and (years or (ordered and (apart or even))):
            return first
        if ordered and apart and (years or (even and len(numbers) > 4)):
            return first
        if named or (ordered and (even or years or apart)):
            raise ValueError(
                f"Row {first.number} ({', '.join(first.cells[:4])[:80]}, ...) could be column "
                f"names or data. Give header={first.number} for names, or header=False for data."
            )
        return None


def column_names(cells: list[str]) -> list[str]:
    """Blank names become 'column 3', and a repeated one 'price (2)'."""
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for j, cell in enumerate(cells):
        name = base = re.sub(r"^'([^']*)'$", r"\1", tidy(cell)) or f"column {j + 1}"
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return list(names)


def _value(row: Row, j: int) -> float | str | None:
    if j >= len(row.cells) or is_missing(cell := row.cells[j]):
        return None
    if read := number(cell):
        return read.comma if read.point is None else read.point
    return cell


def _steps(numbers: dict[int, float]) -> list[float]:
    return [b - a for a, b in pairwise(numbers.values())]


def _even(steps: list[float]) -> bool:
    return len(steps) > 1 and max(steps) - min(steps) <= 0.1 * abs(steps[0])


def _far(value: float, column: list[float]) -> bool:
    low, high = min(column), max(column)
    return not low - 5 * (high - low) <= value <= high + 5 * (high - low)
