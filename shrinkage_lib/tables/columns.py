"""Decide what each column holds: numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Indices
from .body import Body
from .cells import DATE, MISSING, folded, plain, tidy
from .numbers import Reading, read_numbers

MOST_STRAY_WORDS = 10
DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha|when)(?![a-z])|日期")


@dataclass(frozen=True)
class Labels:
    """A column as categories: `codes` index `names`, and are -1 where a cell is missing."""

    names: list[str]
    codes: Indices
    merged: list[str]  # spellings that were taken for one of the names


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    text: Callable[[], str]
    kind: Literal["numbers", "dates", "text"]
    values: Array | None = None
    problem: str = ""  # raised only if the column is used as numbers
    unit: str = ""

    def numbers(self) -> Array:
        if self.problem or self.values is None:
            raise ValueError(self.problem or f"Column {self.name!r} does not hold numbers.")
        return self.values

    def labels(self, missing: frozenset[str], as_typed: bool = False) -> Labels:
        """Spellings that differ in case, width or a last full stop go by the commonest one."""
        cells = self.text().split("\n")
        gaps = missing | ({""} if as_typed else MISSING)
        names: dict[str, str] = {}
        keys = {}
        for cell, _ in sorted(Counter(cells).items(), key=lambda item: (-item[1], item[0])):
            if (key := folded(cell)) not in gaps:
                keys[cell] = tidy(cell) if as_typed else re.sub(r"\.0*$", "", key)
                names.setdefault(keys[cell], tidy(cell))
        position = {key: code for code, key in enumerate(sorted(names))}
        code = {cell: position[key] for cell, key in keys.items()}
        merged = sorted({tidy(cell) for cell in keys} - set(names.values()))
        codes = np.array([code.get(cell, -1) for cell in cells])
        return Labels([names[key] for key in position], codes, merged)


def read_columns(
    body: Body, decimal: str | None, usual: str | None, missing: frozenset[str]
) -> list[Column]:
    """A column's own cells settle its decimal mark; failing that, the other columns do."""
    texts = [partial(body.text, j) for j in range(len(body.names))]
    readings = [read_numbers(body, j, missing) for j in range(len(body.names))]
    kinds = [_kind(*column) for column in zip(body.names, texts, readings)]
    proven = {mark for r, kind in zip(readings, kinds) if kind == "numbers" for mark in r.marks}
    columns = []
    for name, text, reading, kind in zip(body.names, texts, readings, kinds):
        if kind != "numbers":
            columns.append(Column(name, text, kind))
            continue
        marks = {decimal} if decimal else reading.marks or proven
        if not marks and usual and "," not in text():
            marks = {usual}
        values, position, fault = _settle(reading, marks)
        if fault:
            cell = tidy(text().split("\n")[position])[:60]
            fault = f"Row {body.row_numbers[position]}, column {name!r}: {cell!r} {fault}"
        columns.append(Column(name, text, kind, values, fault, reading.unit))
    return columns


def _is_number(reading: Reading) -> NDArray[np.bool_]:
    return np.any([~np.isnan(values) for values in reading.values.values()], axis=0)


def _kind(
    name: str, text: Callable[[], str], reading: Reading
) -> Literal["numbers", "dates", "text"]:
    is_number = _is_number(reading)
    if not reading.words.size:
        values = next(iter(reading.values.values()))[is_number]
        # Spreadsheets count days from 1900; databases write 20240131.
        days = ((values > 20_000) & (values < 60_000)) | ((values > 19e6) & (values < 21e6))
        dated = DATE_NAME.search(folded(name)) and values.size and days.all()
        return "dates" if dated else "numbers"
    cells = np.array(text().split("\n"), dtype=object)
    words, count = cells[reading.words], is_number.sum()
    sample = words[:: len(words) // 200 + 1]
    if len(words) > count and 2 * sum(bool(DATE.fullmatch(plain(w))) for w in sample) > len(sample):
        return "dates"
    if len(set(words)) > MOST_STRAY_WORDS and len(words) > count / 5:
        return "text"  # codes, of which some happen to be all digits
    mostly = count >= len(words) or len(set(cells[is_number])) > len(set(words))
    return "numbers" if mostly else "text"


def _settle(reading: Reading, marks: set[str]) -> tuple[Array, int, str]:
    """The values, and the position and fault of a cell that stands in their way, if one does."""
    is_number = _is_number(reading)
    blank = np.full(len(is_number), np.nan)
    by_mark = {mark: reading.values.get(mark, blank) for mark in ".,"}
    mark = min(sorted(marks or ".", reverse=True), key=lambda m: np.isnan(by_mark[m]).sum())
    values = by_mark[mark]
    if reading.words.size:
        advice = "Correct it, or give missing=, categories= or drop=."
        return values, int(reading.words[0]), f"is not a number. {advice}"
    if reading.clash is not None:
        return values, reading.clash, "is not in the unit of the cells above it."
    if (unread := is_number & np.isnan(values)).any():
        return values, int(unread.argmax()), f"is not a number with {mark!r} as the decimal mark."
    if len(marks) != 1 and (differs := is_number & (by_mark["."] != by_mark[","])).any():
        advice = "Give decimal='.' or decimal=','."
        return values, int(differs.argmax()), f"may show decimals or thousands. {advice}"
    return values, 0, ""
