"""Prices of LEGO sets: a simulated market for lesson 06, and real auctions for lesson 07."""

from .ebay import auctions, listings, sales
from .market import SimulatedMarket
from .pages import download
from .sets import SETS
from .shopping import read_replies, read_reply

__all__ = [
    "SETS",
    "SimulatedMarket",
    "auctions",
    "download",
    "listings",
    "read_replies",
    "read_reply",
    "sales",
]
