"""The numbers in a column of text, under either decimal mark."""

import re
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array, Indices
from .body import Body
from .cells import MISSING, TRUTH, Number, folded, number, tidy

_PLAIN = b"0123456789+-.,eE \n"
_GAP = re.compile(r"\n *(?:NA|NaN|nan)? *(?=\n)")
# A mark that cannot be a thousands separator: 1.5, 1.2345, 0.123, .123 or 1234.567.
_DECIMAL = re.compile(r"\.(?:(?!\d{3}(?![\de]))|(?<!\d\.)|(?<=\d{4}\.)|(?<=0\.)(?<!\d0\.))", re.I)
_WITH_UNIT = re.compile(r"(.*\d)( [^\d\s]\S{0,9}| ?(?:[kmc]?[gm]|m²|ml|lbs?|ft|°[CF]?|℃|㎡))")


@dataclass(frozen=True)
class Reading:
    """A column's values by decimal mark, NaN where a cell is missing or is no number."""

    values: dict[str, Array]
    marks: set[str]  # the decimal marks that some cell proves
    words: Indices = field(default_factory=lambda: np.empty(0, int))  # positions of other text
    unit: str = ""
    clash: int | None = None  # the position of a cell whose symbol differs from the others'


def read_numbers(body: Body, j: int, missing: frozenset[str]) -> Reading:
    if body.values is not None:
        reading = Reading({".": body.values[j]}, {"."})
    else:
        try:
            reading = _read_plain(body.text(j))
        except ValueError:
            reading = _read_any(body.text(j).split("\n"), missing)
    markers = [n.comma if n.point is None else n.point for n in map(number, missing) if n]
    for values in reading.values.values():
        values[np.isin(values, np.array(markers))] = np.nan
    return reading


def _read_plain(text: str) -> Reading:
    """The quick way, for digits with one kind of mark. Anything else is a ValueError."""
    mark, other = ",." if "," in text else ".,"
    if other in text or text.encode().translate(None, _PLAIN + b"NAan"):
        raise ValueError("not plain numbers")
    text = text.replace(",", ".")
    try:
        values = np.array(text.split("\n"), dtype=float)
    except ValueError:
        values = np.array(_GAP.sub("\nnan", f"\n{text}\n")[1:-1].split("\n"), dtype=float)
    if np.isinf(values).any():
        raise ValueError("not finite")
    if "." not in text:
        return Reading({".": values, ",": values}, set())
    if not _DECIMAL.search(text):
        raise ValueError("the mark may separate thousands")
    return Reading({mark: values}, {mark})


def _read_any(cells: list[str], missing: frozenset[str]) -> Reading:
    """Each distinct cell is read once."""
    index: dict[str, int] = {}
    codes = np.array([index.setdefault(cell, len(index)) for cell in cells])
    gaps = MISSING | missing | {"none"}
    keys = {cell: key for cell in index if (key := folded(cell)) not in gaps}
    unit = _shared_unit(list(keys))
    read: dict[str, Number | None]
    if set(keys.values()) <= TRUTH.keys() and "none" not in map(folded, index):
        read = {cell: Number(TRUTH[key], TRUTH[key], "") for cell, key in keys.items()}
    else:
        read = {cell: number(tidy(cell).removesuffix(unit) if unit else cell) for cell in keys}
    found = {cell: n for cell, n in read.items() if n}
    nothing = Number(None, None, "")
    both = np.array([found.get(cell, nothing)[:2] for cell in index], dtype=float)[codes]
    marks = {"." if n.comma is None else "," for n in found.values() if None in n[:2]}
    is_word = np.array([cell in read and cell not in found for cell in index])[codes]
    values = {".": both[:, 0], ",": both[:, 1]}
    return Reading(values, marks, np.flatnonzero(is_word), unit, _clash(found, cells))


def _shared_unit(cells: list[str]) -> str:
    """The 'kg' of a column in which every cell ends so."""
    first = _WITH_UNIT.fullmatch(tidy(cells[0])) if cells else None
    if first is None or number(cells[0]):
        return ""
    unit = first[2].strip()
    return unit if all(tidy(cell).endswith(unit) for cell in cells) else ""


def _clash(found: dict[str, Number], cells: list[str]) -> int | None:
    """Dollars may stand among bare numbers, but not among euros; per cent among neither."""
    symbols = {n.symbol for n in found.values() if n.point != 0}
    if "%" not in symbols:
        symbols.discard("")
    if len(symbols) < 2:
        return None
    marked = [(cell, n.symbol) for cell, n in found.items() if n.symbol in symbols]
    return cells.index(next(cell for cell, symbol in marked if symbol != marked[0][1]))
