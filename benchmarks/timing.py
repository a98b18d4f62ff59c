"""Time one job side by side with its peers, and accept only peers that give the same answer."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np


@dataclass
class Race:
    """`difference(ours, theirs)` must be under `tolerance` for a peer to count."""

    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    difference: Callable[[Any, Any], float]
    tolerance: float = 1e-8


def seconds(job: Callable[[], Any], budget: float = 0.5) -> float:
    """The median time of as many runs as fit in the budget."""
    times: list[float] = []
    while sum(times) < budget:
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return median(times)


def run(race: Race) -> tuple[float, str, float, float]:
    """Our time; the fastest agreeing peer (or else the closest), its time and its difference."""
    answer, results = race.ours(), []
    with warnings.catch_warnings(action="ignore"):
        for name, peer in race.peers.items():
            start = perf_counter()
            theirs = peer()
            first = perf_counter() - start
            difference = race.difference(answer, theirs)
            miss = difference if difference > race.tolerance else 0
            results.append((miss, first if first > 1 else seconds(peer, 0.3), name, difference))
        miss, their_time, name, difference = min(results)
        # In turns, so that a busy moment on the machine does not fall on one side only.
        turns = [
            (seconds(race.ours), their_time if their_time > 1 else seconds(race.peers[name]))
            for _ in range(3)
        ]
    our_time, their_time = map(median, zip(*turns))
    return our_time, name + (" (no setting agrees)" if miss else ""), their_time, difference


def relative(ours: Any, theirs: Any) -> float:
    if np.shape(ours) != np.shape(theirs):
        return np.inf
    return float(np.linalg.norm(np.subtract(ours, theirs)) / np.linalg.norm(ours))


def print_header(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def milliseconds(time: float) -> str:
    return f"{float(f'{1000 * time:.3g}'):g}"


def verdict(ratio: float, target: float, at_most: bool = False) -> str:
    met = ratio <= target if at_most else ratio >= target
    return f"{ratio:.{1 if ratio < 100 else 0}f}×" + ("" if met else " **missed**")
