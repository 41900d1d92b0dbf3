"""What keeps columns of millions of distinct values quick and small."""

from harmonizer.coded.keys import groups, pairs, sorted_runs
from harmonizer.coded.numbers import Numbers, as_floats, is_none
from harmonizer.coded.numerals import Numerals
from harmonizer.coded.texts import distinct, is_worth_packing, joined, picked, places_of, unusual

__all__ = [
    "Numbers",
    "Numerals",
    "as_floats",
    "distinct",
    "groups",
    "is_none",
    "is_worth_packing",
    "joined",
    "pairs",
    "picked",
    "places_of",
    "sorted_runs",
    "unusual",
]
