"""Read a learner's own table. `docs/own-data.md` has the rules.

A file passes through `source` (bytes), `delimited` or `workbook` (rows), `header` and `body`
(columns of text), `columns` (numbers and labels) and `features` (X and y).
"""

from .load import LoadedTable, load_table, read_table
from .result import TableDataset

__all__ = ["LoadedTable", "TableDataset", "load_table", "read_table"]
