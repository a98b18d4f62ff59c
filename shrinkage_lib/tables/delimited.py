"""The rows of a text file."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import from_bytes

from . import limits
from .cells import number
from .header import Row, Sheet

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030", "cp950"]
SEPARATORS = "\t;|,"  # the first wins a tie, since a comma may be a decimal comma
SAMPLE_LINES, SAMPLE_WIDTH = 100, 1000


def read_text(content: bytes, encoding: str | None, separator: str | None) -> Sheet:
    text, notes = _decode(content, encoding)
    text = text.removeprefix("\ufeff")
    if "\r" in text:
        text = re.sub("\r\r?\n|\r", "\n", text)
    if len(re.findall("[\0-\x08\x0e-\x1a]", text[:2000])) > len(text[:2000]) / 20:
        raise ValueError("The file is not text. Save it as CSV or xlsx, or give encoding=.")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _separator(text)
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator= takes one character, such as ';', not {separator!r}.")
    _check_size(text, separator)
    lines = text.split("\n")
    return Sheet(
        _rows(lines, separator, quoted='"' in text),
        notes,
        usual_decimal="." if separator == "," else None,
        # Under commas, one cell too many is more often an unquoted 1,234 than R's row name.
        may_have_row_names=separator != "," or text.startswith('"'),
        comma_lines=lines if separator == "," else None,
    )


def _decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if encoding:
        try:
            return content.decode(encoding), []
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit the file: {error}.") from error
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    # Bytes are hardly ever valid UTF-8 by chance, however a short text scores.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None:
        raise ValueError("The file is not text in a known encoding. Give encoding=, or use xlsx.")
    word = re.search(r"[^\0-\x7f]\w{0,9}", text := str(best))
    if best.encoding.startswith("utf") or not word:
        return text, []
    return text, [f"Text was read as {best.encoding}. If {word[0]!r} is wrong, give encoding=."]


def _separator(text: str) -> str:
    """The separator that leaves the most text standing as numbers."""
    lines = [line[0][:SAMPLE_WIDTH] for line in islice(re.finditer(".+", text), SAMPLE_LINES)]

    def score(separator: str) -> int:
        rows = (_split(line, separator) for line in lines)
        return sum(len(c.strip()) for row in rows if len(row) > 1 for c in row if number(c))

    best = max(SEPARATORS, key=score)
    if score(best):
        return best
    common = max(SEPARATORS, key=lambda separator: sum(separator in line for line in lines))
    return common if 2 * sum(common in line for line in lines) > len(lines) else " "


def _check_size(text: str, separator: str) -> None:
    if len(text) <= limits.MOST_CELLS:
        return
    cells = text.count("\n") + text.count(separator)
    if cells > limits.MOST_CELLS:
        cells -= sum(quoted[0].count(separator) for quoted in re.finditer('"[^"]*"', text))
        cells -= sum(len(run[0]) - 1 for run in re.finditer("  +", text)) * (separator == " ")
    limits.check_cells(cells)


def _split(line: str, separator: str) -> list[str]:
    line = line.strip() if separator == " " else line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _rows(lines: list[str], separator: str, quoted: bool) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet would: a quoted line break starts no new row."""
    if not quoted:
        for row, line in enumerate(lines, 1):
            yield Row(row, line.split(None if separator == " " else separator))
        return
    lines = [(line.strip() if separator == " " else line) + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for row, cells in enumerate(reader, 1):
            if reader.line_num > start + 1:
                # A quote that was never closed would swallow the rows below it.
                record = lines[start : reader.line_num]
                list(csv.reader(record, reader.dialect, strict=True))
            if reader.line_num > start + 1 or reader.line_num == len(lines):
                cells = [cell.replace("\n", " ") for cell in cells]
            start = reader.line_num
            yield Row(row, cells)
    except csv.Error as error:
        raise ValueError(f'Line {start + 1} opens a quote (") that is not closed.') from error
