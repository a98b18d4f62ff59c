"""The time to import the library, and to run each lesson."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.lab import Lab, chromium, jupyter_lab

from .timing import milliseconds, print_header, print_row, verdict

ONE_PLOT = ["import matplotlib.pyplot as plt\nplt.plot([1, 2, 3])\nplt.show()"]
IMPORTS, RUNS = 9, 3


def import_seconds(modules: str) -> float:
    """In a new Python, whose own start is not counted."""
    code = f"from time import perf_counter as now; t = now(); import {modules}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def run_all_seconds(lab: Lab, source: Path | Sequence[str]) -> tuple[float, float]:
    """From Run All in a new, idle kernel to the last output; and from Restart and Run All."""
    notebook = lab.open(source)
    start = perf_counter()
    notebook.restart()
    ready = perf_counter()
    notebook.run_all()
    end = perf_counter()
    if errors := notebook.errors():
        raise RuntimeError(f"{source}: {errors}")
    notebook.close()
    return end - ready, end - start


def main(lessons: list[Path]) -> None:
    peer = "numpy, matplotlib.pyplot"
    turns = [(import_seconds("shrinkage_lib"), import_seconds(peer)) for _ in range(IMPORTS)]
    ours, theirs = map(median, zip(*turns))
    columns = "`import shrinkage_lib`, ms", f"`import {peer}`, ms", "Ratio (target at most 1.2×)"
    print_header("Import", *columns)
    print_row(milliseconds(ours), milliseconds(theirs), verdict(ours / theirs, 1.2, at_most=True))

    columns = "Kernel already started, ms", "Ratio", "Counting the kernel's start, ms", "Ratio"
    print_header("Run All in JupyterLab (target at most 5×)", "Notebook", *columns)
    with chromium() as browser, jupyter_lab(browser) as lab:

        def medians(source: Path | Sequence[str]) -> list[float]:
            return list(map(median, zip(*(run_all_seconds(lab, source) for _ in range(RUNS)))))

        plain = medians(ONE_PLOT)
        print_row("One plot", milliseconds(plain[0]), "", milliseconds(plain[1]), "")
        for lesson in lessons:
            cells = []
            for time, plain_time in zip(medians(lesson), plain):
                cells += [milliseconds(time), verdict(time / plain_time, 5, at_most=True)]
            print_row(lesson.stem, *cells)
