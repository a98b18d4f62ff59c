"""A simulated market. Its prices are invented, so that the true errors of a model are known."""

import json
from typing import Any

import numpy as np

from ..arrays import Array
from ..datasets import Dataset
from .sets import SETS, LegoSet, Offer, as_dataset
from .shopping import read_replies

# price = 40 − 12 (year − 2006) + 0.01 pieces + 60 new + 1.6 list price + set's level + noise
TRUE_COEF = np.array([-12, 0.01, 60, 1.6])
TRUE_INTERCEPT = 40 + 12 * 2006
LEVEL_STD = 70  # dollars: how much more or less a set is wanted than its features say
NOISE_STD = 40  # dollars: from one offer to the next
ITEMS_PER_SET = 12
INCOMPLETE, MALFORMED = 0.1, 0.06  # shares of the items


class SimulatedMarket:
    """Offers for the six sets, as the shopping API would have sent them. One seed, one market."""

    def __init__(self, seed: int = 1) -> None:
        self.seed = seed
        rng = np.random.default_rng([seed, 0])
        self.levels = dict(zip(SETS, rng.normal(0, LEVEL_STD, len(SETS))))
        self.replies = {
            lego_set.number: json.dumps(
                {"simulated": True, "items": [_item(o, rng) for o in _offers(lego_set, level, rng)]}
            )
            for lego_set, level in self.levels.items()
        }

    def data(self) -> Dataset:
        """The replies, read and cleaned."""
        return read_replies(self.replies, "simulated LEGO offers")

    def more_offers(self, each: int = 1000) -> Dataset:
        """Fresh offers for the same six sets, to measure a model's true error on them."""
        rng = np.random.default_rng([self.seed, 1])
        offers = [o for pair in self.levels.items() for o in _offers(*pair, rng, each)]
        return as_dataset(offers, "simulated offers for the same sets")

    def new_sets(self, count: int = 2000) -> Dataset:
        """Offers for sets never seen: of the same years and sizes, each with its own level."""
        rng = np.random.default_rng([self.seed, 2])
        years, pieces = rng.integers(2002, 2010, count), rng.integers(800, 6000, count)
        prices = (pieces * rng.uniform(0.05, 0.1, count)).round()
        sets = map(LegoSet, range(count), years.tolist(), pieces.tolist(), prices.tolist())
        offers = [o for new in sets for o in _offers(new, rng.normal(0, LEVEL_STD), rng, 2)]
        return as_dataset(offers, "simulated offers for new sets")

    def __repr__(self) -> str:
        return f"SimulatedMarket(seed={self.seed})"


def usual_price(X: Array) -> Array:
    """The simulated price of sets with these features, before their level and the noise."""
    return TRUE_INTERCEPT + X @ TRUE_COEF


def _offers(
    lego_set: LegoSet, level: float, rng: np.random.Generator, count: int = ITEMS_PER_SET
) -> list[Offer]:
    new = rng.random(count) < 0.5
    usual = usual_price(np.array([lego_set.features(is_new) for is_new in new.tolist()]))
    prices = (usual + level + rng.normal(0, NOISE_STD, count)).clip(1).round(2)
    return [Offer(lego_set, *pair) for pair in zip(new.tolist(), prices.tolist())]


def _item(offer: Offer, rng: np.random.Generator) -> dict[str, Any]:
    """An offer in the API's format, now and then for an incomplete set or with a field lost."""
    price, fate = offer.price, rng.random()
    if fate < INCOMPLETE:
        price = round(offer.set.list_price * rng.uniform(0.1, 0.45), 2)
    product = {"condition": "new" if offer.new else "used", "inventories": [{"price": price}]}
    if fate > 1 - MALFORMED:
        del product[rng.choice(list(product))]
    return {"product": product}
