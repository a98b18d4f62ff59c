"""How much a kernel grows while an explorer is used. Each explorer gets a new kernel."""

import os
import subprocess
from concurrent.futures import ProcessPoolExecutor

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from .browser import SET_UP
from .timing import print_header, print_row

MOVES, RUNS, TARGET = 1000, 50, 50
MEGABYTES = "import psutil; print(psutil.Process().memory_info().rss / 1e6)"
MOVE = f"from benchmarks.in_kernel import move_at_random; move_at_random(_, {MOVES})"


def growth(name: str) -> tuple[float, float]:
    """Megabytes of resident memory gained in the moves, and then in the runs of the cell."""
    show = f"sl.explore.{name}()"
    cells = [SET_UP, show, MEGABYTES, MOVE, MEGABYTES, *[show] * RUNS, MEGABYTES]
    notebook = new_notebook(cells=[new_code_cell(code) for code in cells])
    NotebookClient(notebook, store_widget_state=False).execute(stderr=subprocess.DEVNULL)
    first, moved, rerun = (
        float(cell.outputs[0].text) for cell in notebook.cells if cell.source == MEGABYTES
    )
    return moved - first, rerun - moved


def main(names: list[str]) -> None:
    columns = f"{MOVES} moves", f"{RUNS} runs of the cell", f"Both (target under {TARGET})"
    print_header("Growth of the kernel's memory, MB", "Explorer", *columns)
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for name, (moves, runs) in zip(names, pool.map(growth, names)):
            both = f"{moves + runs:.0f}" + ("" if moves + runs < TARGET else " **missed**")
            print_row(f"`{name}`", f"{moves:.0f}", f"{runs:.0f}", both)
