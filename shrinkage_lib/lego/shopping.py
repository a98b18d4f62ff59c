"""Read replies in the format of the shopping API that the book used, which has since closed."""

import json
import math
from collections.abc import Mapping
from typing import Any

from ..datasets import Dataset
from .sets import SETS, LegoSet, Offer, as_dataset


def read_reply(reply: str | bytes, lego_set: LegoSet) -> list[Offer]:
    """One offer for each price in `items[].product.inventories[]`. Malformed items are skipped."""
    try:
        content = json.loads(reply)
    except (ValueError, TypeError) as error:
        raise ValueError(f"the reply for set {lego_set.number} is not JSON: {error}") from None
    items = content.get("items") if isinstance(content, dict) else None
    if not isinstance(items, list):
        raise ValueError(f'the reply for set {lego_set.number} has no list of "items"')
    return [offer for item in items for offer in _offers(item, lego_set)]


def read_replies(replies: Mapping[int, str | bytes], name: str = "shop offers") -> Dataset:
    """Replies, by set number, as a data set without the offers that look incomplete."""
    sets = {lego_set.number: lego_set for lego_set in SETS}
    if unknown := [number for number in replies if number not in sets]:
        raise ValueError(f"the sets are {list(sets)}, not {unknown}")
    offers = (offer for n, reply in replies.items() for offer in read_reply(reply, sets[n]))
    return as_dataset(offers, name)


def _offers(item: Any, lego_set: LegoSet) -> list[Offer]:
    try:
        product = item["product"]
        new = product["condition"] == "new"
        prices = [float(inventory["price"]) for inventory in product["inventories"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        return []
    return [Offer(lego_set, new, price) for price in prices if math.isfinite(price)]
