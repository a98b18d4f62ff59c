"""A progress bar that appears only once the work has proved slow."""

from collections.abc import Iterable, Iterator
from operator import length_hint
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 2.0  # seconds


def progress(items: Iterable[T], label: str) -> Iterator[T]:
    total, remaining = length_hint(items) or None, iter(items)
    deadline = monotonic() + PATIENCE
    for done, item in enumerate(remaining, start=1):
        yield item
        if monotonic() > deadline and done != total:
            from tqdm.auto import tqdm  # importing it takes longer than most fits

            yield from tqdm(remaining, desc=label, initial=done, total=total, leave=False)
