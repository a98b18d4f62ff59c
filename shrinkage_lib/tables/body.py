"""Turn rows into columns of text, and set aside the rows that are not data."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from ..arrays import Array, Indices
from . import limits
from .cells import folded, number
from .header import Row, Sheet, Top, column_names

TOP_ROWS, BOTTOM_ROWS = 100, 10
CHUNK_CELLS = 50_000
BESIDE = "Cells to the right of the table were not read."
SUBTOTAL = re.compile(r" *(sub-?total|小[计計])", re.IGNORECASE)
TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|[合总總][计計])( ?[:(].*)?")
AVERAGE = re.compile(r"(mean|average|avg|median|min|max|count|std|sd|平均值?):?")


@dataclass(frozen=True)
class Body:
    """`text(j)` is column j with a cell to a line, which takes a tenth of a list's memory."""

    names: list[str]
    text: Callable[[int], str]
    row_numbers: Indices
    skipped: dict[str, list[int]]
    values: Array | None = None  # by column, if every cell is a number with a decimal point


def read_body(sheet: Sheet, header: bool | int | None) -> Body:
    rows = (row for row in sheet.rows if any(map(str.strip, row.cells)))
    first = list(islice(rows, TOP_ROWS + min(int(header or 0), 10 * TOP_ROWS)))
    if not first:
        raise ValueError("The file is empty.")
    top = Top(first)
    heading = top.header(header)
    start = heading.number + 1 if heading else _first_data_row(top)
    skipped: dict[str, list[int]] = defaultdict(list)
    skipped["above the table"] = [r.number for r in first if r.number < start and r is not heading]
    first = [row for row in first if row.number >= start]
    if heading and len(first) > 1 and top.is_units(first[0]):
        skipped["units under the header"].append(first.pop(0).number)
    if not first:
        raise ValueError("The file has no rows of data.")

    lengths = Counter(len(row.cells) for row in first if top.is_full(row))
    usual = max(lengths, key=lambda length: (lengths[length], length), default=1)
    labels = heading.cells if heading else [""] * usual
    if labels[0] == "#" and len(labels) == usual + 1:  # as numpy.savetxt writes a header
        labels = labels[1:]
    if sheet.may_have_row_names and _lacks_first_name(labels, first):
        labels = ["", *labels]
    if not sheet.padded:
        labels = labels + [""] * (max(len(row.cells) for row in first) - len(labels))
    if sheet.comma_lines and (body := _all_numbers(sheet.comma_lines, first[0], labels, skipped)):
        return body
    data = _data_rows(chain(first, rows), labels, min(usual, len(labels)), sheet, skipped)
    texts, numbers = _transpose(_without_summary(data, skipped), len(labels))
    if not numbers:
        raise ValueError("The file has no rows of data with two or more columns. Try separator=.")
    used = [j for j, text in enumerate(texts) if labels[j].strip() or text.strip()]
    names = column_names([labels[j] for j in used])
    return Body(names, lambda j: texts[used[j]], np.array(numbers), dict(skipped))


def _all_numbers(
    lines: list[str], first: Row, labels: list[str], skipped: dict[str, list[int]]
) -> Body | None:
    """A clean table, which NumPy reads several times faster than the walk through its cells."""
    lines = lines[first.number - 1 : None if lines[-1] else -1]
    try:
        values = np.loadtxt(lines, delimiter=",", comments=None, ndmin=2)
    except ValueError:
        return None
    if values.shape != (len(lines), len(labels)) or np.isinf(values).any():
        return None

    def text(j: int) -> str:
        return "\n".join(line.split(",", j + 1)[j] for line in lines)

    numbers = first.number + np.arange(len(lines))
    return Body(column_names(labels), text, numbers, dict(skipped), values.T.copy())


def _first_data_row(top: Top) -> int:
    return next((row for row in top.rows if top.is_full(row)), top.rows[0]).number


def _lacks_first_name(labels: list[str], rows: list[Row]) -> bool:
    """R writes a name before each row, and no header cell over those names."""
    longer = all(len(row.cells) == len(labels) + 1 for row in rows)
    distinct = len({row.cells[0] for row in rows}) == len(rows)
    return longer and distinct and any(row.cells[-1].strip() for row in rows)


def _data_rows(
    rows: Iterable[Row], labels: list[str], fewest: int, sheet: Sheet, skipped: dict[str, list[int]]
) -> Iterator[Row]:
    width = len(labels)
    for row in rows:
        cells = row.cells
        if cells == labels:
            skipped["the header again"].append(row.number)
        elif _is_note(row):
            skipped["a note"].append(row.number)
        elif SUBTOTAL.match(cells[0]):
            skipped["a total or average"].append(row.number)
        elif sheet.padded and len(cells) < fewest:
            skipped["too few cells"].append(row.number)
        elif len(cells) == width:
            yield row
        elif sheet.padded and any(map(str.strip, cells[width:])):
            raise ValueError(
                f"Row {row.number} has {len(cells)} cells, but the table has {width} columns. "
                "Quote any cell that holds the separator, or give separator= or header=."
            )
        else:
            if any(map(str.strip, cells[width:])) and BESIDE not in sheet.notes:
                sheet.notes.append(BESIDE)
            yield Row(row.number, cells[:width] + [""] * (width - len(cells)))


def _is_note(row: Row) -> bool:
    return not any(map(str.strip, islice(row.cells, 1, None))) and not number(row.cells[0])


def _without_summary(rows: Iterator[Row], skipped: dict[str, list[int]]) -> Iterator[Row]:
    """Drop last rows labelled 'Total' or 'Mean', unless that label is also a category above."""
    last: list[Row] = []
    categories = set()
    for row in rows:
        last.append(row)
        if len(last) > BOTTOM_ROWS:
            categories.add(_summary_label(last[0]))
            yield last.pop(0)
    while last and (label := _summary_label(last[-1])):
        if label in categories or label in map(_summary_label, last[:-1]):
            break
        skipped["a total or average"].append(last.pop().number)
    yield from last


def _summary_label(row: Row) -> str:
    label = next(filter(str.strip, row.cells), "")
    label = "" if label[-1:].isdigit() else folded(label)
    return label if TOTAL.fullmatch(label) or AVERAGE.fullmatch(label) else ""


def _transpose(rows: Iterator[Row], width: int) -> tuple[list[str], list[int]]:
    pieces: list[list[str]] = [[] for _ in range(width)]
    numbers: list[int] = []
    while chunk := list(islice(rows, max(CHUNK_CELLS // width, 20))):
        numbers += [row.number for row in chunk]
        limits.check_cells(len(numbers) * width)
        for piece, cells in zip(pieces, zip(*(row.cells for row in chunk))):
            piece.append("\n".join(cells))
    return ["\n".join(piece) for piece in pieces], numbers
