"""A column's cells, parsed once per distinct value, so that `1`, `1.0` and `"1"` are the same."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

BLANKS = ("", "NA", "NaN", "nan", "<NA>", "NaT", "NULL")
BOOLEANS = {"TRUE": "true", "True": "true", "FALSE": "false", "False": "false"}
NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
TOO_LONG_FOR_A_FLOAT = r"[-+]?[0-9]{16,}"
INSTANT = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9].*)?"
BLANK = 0
"""The token of a blank cell."""


@dataclass(frozen=True, eq=False)
class Cells:
    name: str
    codes: Integers
    """For each row, its index into the arrays below, which hold each distinct value once."""
    texts: NDArray[Any]
    tokens: Integers
    """A token for each value. Equal values have equal tokens, in any column."""
    numbers: Floats
    seconds: Floats
    """Seconds since 1970, for a date or time. One without a zone is taken as UTC."""

    def __len__(self) -> int:
        return len(self.codes)

    def text(self, row: int) -> str:
        return str(self.texts[self.codes[row]])

    @cached_property
    def row_tokens(self) -> Integers:
        return self.tokens[self.codes]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(name_words(self.name))

    @cached_property
    def distinct(self) -> int:
        return int((self.tokens != BLANK).sum())

    @cached_property
    def finite(self) -> Floats:
        return self.numbers[~np.isnan(self.numbers)]

    @cached_property
    def decimals(self) -> int | None:
        """The number of decimals that the numbers have, or None if they were not rounded."""
        for places in range(9):
            if np.allclose(self.finite.round(places), self.finite, rtol=1e-13, atol=0):
                return places
        return None

    @cached_property
    def spread(self) -> float:
        """The interquartile range of the distinct numbers, which an outlier cannot widen."""
        if len(self.finite) < 2:
            return float(np.abs(self.finite).sum()) / 10
        low, high = np.percentile(self.finite, [25, 75])
        return float(high - low)


def name_words(name: str) -> list[str]:
    """
    >>> name_words("sampleID_2")
    ['sample', 'id', '2']
    """
    return re.findall(r"[^\W\d_]+|\d+|%", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def parse_cells(name: str, column: pd.Series[Any]) -> Cells:
    codes, distinct = pd.factorize(column.astype(str).fillna(""))
    texts = pd.Series(distinct, dtype=str).str.strip()
    texts = texts.mask(texts.isin(BLANKS), "")
    numbers, seconds = _numbers(texts), _seconds(texts)
    tokens = np.zeros(len(texts), np.int64)
    is_number, is_time = ~np.isnan(numbers), ~np.isnan(seconds)
    is_text = ~is_number & ~is_time & (texts != "").to_numpy()
    tokens[is_number] = number_tokens(numbers[is_number])
    tokens[is_time] = ~number_tokens(seconds[is_time])
    words = texts[is_text].replace(BOOLEANS).to_numpy(object)
    tokens[is_text] = pd.util.hash_array(words, categorize=False).view(np.int64)
    tokens, first, merged = np.unique(tokens, return_index=True, return_inverse=True)
    return Cells(name, merged[codes], texts.to_numpy(object)[first], tokens, numbers[first], seconds[first])


def number_tokens(numbers: Floats) -> Integers:
    """Make tokens of numbers: whole ones exactly, and others to 12 digits, so that 0.1 + 0.2 is 0.3."""
    fraction, exponent = np.frexp(numbers)
    tidy = np.where(
        numbers == numbers.round(), numbers, np.ldexp((fraction * 2.0**42).round(), exponent - 42)
    )
    # Adding 0.0 makes -0.0 positive, and adding 1 keeps zero from being BLANK.
    tokens: Integers = pd.util.hash_array((tidy + 0.0).view(np.int64) + 1).view(np.int64)
    return tokens


def _numbers(texts: pd.Series[str]) -> Floats:
    is_number = texts.str.fullmatch(NUMBER) & ~texts.str.fullmatch(TOO_LONG_FOR_A_FLOAT)
    numbers = np.full(len(texts), np.nan)
    numbers[is_number.to_numpy()] = texts[is_number].to_numpy(object).astype(float)
    padded = (is_number & texts.str.match("0[0-9]")).to_numpy()
    if padded.any() and pd.Series(numbers).duplicated(keep=False).to_numpy()[padded].any():
        numbers[padded] = np.nan  # Where 07 stands beside 7, the zero matters.
    return numbers


def _seconds(texts: pd.Series[str]) -> Floats:
    seconds = np.full(len(texts), np.nan)
    if (dated := texts.str.fullmatch(INSTANT).to_numpy()).any():
        bare = texts[dated].str.removesuffix(" UTC")
        times = pd.to_datetime(bare, format="ISO8601", utc=True, errors="coerce")
        seconds[dated] = (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return seconds
