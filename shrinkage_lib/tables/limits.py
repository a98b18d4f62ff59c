"""How large a table may be."""

MOST_BYTES = 500_000_000
MOST_CELLS = 10**8


def check_bytes(count: int, what: str = "The file") -> None:
    if count > MOST_BYTES:
        raise ValueError(f"{what} is over the limit of {MOST_BYTES / 1e6:g} MB.")


def check_cells(count: int, advice: str = "") -> None:
    if count > MOST_CELLS:
        raise ValueError(f"The table is over the limit of {MOST_CELLS:,} cells.{advice}")
