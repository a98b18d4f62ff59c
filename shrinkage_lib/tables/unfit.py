"""Columns that would make poor features, and a last row that is no observation."""

import re

import numpy as np

from ..arrays import Array
from .columns import Labels

ID_NAME = re.compile(
    r"(?i:(?<![a-z])(id|uid|uuid|identifier)$|^id[ _.])|[a-z]I[dD]$|[编編序][号號]"
)
# These name an identifier only if no value repeats.
SERIAL_NAME = re.compile(
    r"#|n[or]\.?|index|idx|row ?(names?|number)?|obs|key|code|serial|case|subject|patient"
    r"|unnamed: ?0|(order|invoice|serial|case|customer|account|record)[ _.]?(no\.?|nr|number)",
    re.IGNORECASE,
)
# These may well run 1, 2, 3, ...
QUANTITY_NAME = re.compile(
    r"(?<![a-z])(x\d*|t|time|trend|(hour|day|week|month|year|step)s?|period|age|dose|rank|size)\b",
    re.IGNORECASE,
)


def unfit_numbers(name: str, values: Array, leads: bool) -> str:
    """`leads` marks the first of three or more columns, where row counters stand."""
    values = values[~np.isnan(values)]
    if (values != values.round()).any():
        return ""
    distinct = len(np.unique(values))
    if ID_NAME.search(name) and (distinct > 2 or distinct == len(values)):
        return "an identifier"
    if distinct < len(values):
        return ""
    if SERIAL_NAME.fullmatch(name):
        return "an identifier"
    counts = leads and values.min() in (0, 1) and (np.diff(values) == 1).all()
    long_enough = len(values) >= (3 if name == "column 1" else 10)
    return "a row counter" if counts and long_enough and not QUANTITY_NAME.search(name) else ""


def ends_in_sums(columns: list[Array]) -> bool:
    """Is the last row a total without a label? Chance may make one column add up, hardly two."""
    filled = [values for values in columns if len(values) > 3 and abs(values[-1]) > 0]
    sums = sum(np.isclose(np.nansum(v[:-1]), v[-1], rtol=1e-6, atol=0) for v in filled)
    return bool(sums >= 2 and 2 * sums > len(filled))


def unfit_labels(labels: Labels) -> str:
    distinct, present = len(labels.names), (labels.codes >= 0).sum()
    is_prose = sum(name.count(" ") for name in labels.names) >= 4 * distinct
    if distinct == present > 2 or distinct > max(present / 2, 5) or (is_prose and distinct > 20):
        return "free text" if is_prose else "an identifier or free text"
    return ""
