"""The six LEGO sets of *Machine Learning in Action*, and sales of them as a data set."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..datasets import Dataset

FEATURES = ["year", "pieces", "new", "list_price"]


class LegoSet(NamedTuple):
    number: int
    year: int
    pieces: int
    list_price: float

    def features(self, new: bool) -> list[float]:
        return [self.year, self.pieces, new, self.list_price]


SETS = [
    LegoSet(8288, 2006, 800, 49.99),
    LegoSet(10030, 2002, 3096, 269.99),
    LegoSet(10179, 2007, 5195, 499.99),
    LegoSet(10181, 2007, 3428, 199.99),
    LegoSet(10189, 2008, 5922, 299.99),
    LegoSet(10196, 2009, 3263, 249.99),
]


class Offer(NamedTuple):
    set: LegoSet
    new: bool
    price: float

    @property
    def looks_complete(self) -> bool:
        """The book takes a price at or under half the list price for a set with parts missing."""
        return self.price > self.set.list_price / 2


def as_dataset(offers: Iterable[Offer], name: str) -> Dataset:
    """The offers that look complete, grouped by set."""
    kept = [offer for offer in offers if offer.looks_complete]
    if not kept:
        raise ValueError(f"no usable prices in the {name}")
    X = np.array([offer.set.features(offer.new) for offer in kept], dtype=float)
    y, groups = np.array([o.price for o in kept]), np.array([o.set.number for o in kept])
    return Dataset(X, y, list(FEATURES), "price", name, groups)
