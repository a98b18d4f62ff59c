"""The rows of one sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from . import limits
from .header import Row, Sheet


def read_workbook(content: bytes, sheet: str | None, decimal: str | None) -> Sheet:
    notes: list[str] = []
    return Sheet(_rows(content, sheet, decimal or ".", notes), notes, padded=False)


def _rows(content: bytes, sheet: str | None, decimal: str, notes: list[str]) -> Iterator[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
    except zipfile.BadZipFile as error:
        raise _damaged(error) from error
    limits.check_bytes(unpacked, "The unpacked workbook")
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except Exception as error:  # a damaged workbook fails in many ways
        raise _damaged(error) from error
    with closing(book):
        pages = {page.title: page for page in book.worksheets}
        title = _choose(pages, sheet)
        if len(pages) > 1:
            notes.append(f"Sheet {title!r} was read, out of {list(pages)}; sheet= picks another.")
        for row, values in _filled_rows(pages[title]):
            yield Row(row, [_text(value, decimal) for value in values])


def _choose(pages: dict[str, Any], sheet: str | None) -> str:
    if sheet is not None:
        for title in pages:
            if title.strip().casefold() == str(sheet).strip().casefold():
                return title
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {list(pages)}.")
    for title, page in pages.items():
        top = (values for _, values in islice(_filled_rows(page), 100))
        wide = [values for values in top if len(values) - values.count(None) > 1]
        if page.sheet_state == "visible" and len(wide) > 2:
            return title
    if not pages:
        raise ValueError("The workbook has no sheet of cells.")
    return next(iter(pages))


def _filled_rows(page: Any) -> Iterator[tuple[int, list[Any]]]:
    page.reset_dimensions()  # the size that a sheet declares is often wrong
    try:
        for row, values in enumerate(page.iter_rows(values_only=True), 1):
            if values.count(None) < len(values):
                yield row, list(values)
    except Exception as error:
        raise _damaged(error) from error


def _text(value: Any, decimal: str) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value).replace("\n", " ")
    text = repr(value).removesuffix(".0")
    # A stored 1.234 is no thousand, and 1.2340 cannot be taken for one.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", text).replace(".", decimal)


def _damaged(error: Exception) -> ValueError:
    return ValueError(f"The file is not a sound xlsx workbook ({error}). Save it as xlsx or CSV.")
