"""Fast parsing and formatting of many plain numbers. Other texts are left to the slower parsers."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import Numerals
from harmonizer.values.numbers import parse_number

Floats = NDArray[np.float64]

MANY = 100_000
"""From this many texts on, Arrow's speed repays its import."""
_CODES = (6999, 7777, 8888, *(10**digits - 1 for digits in range(3, 16)))
_BLOCK = 20_000
"""So many texts fit in the processor's cache."""


def common_suffix(texts: Sequence[str]) -> str:
    """What follows the number in the first text that has one.

    >>> common_suffix(["", "5 mg/L", "7 mg/L"])
    ' mg/L'
    """
    example = next((text for text in texts[:20] if text[:1].isdigit()), "")
    match = re.fullmatch(r"[\d.,]*\d( ?[^\d\s.,eE+-].*)", example)
    return match[1] if match else ""


def only_where(good: NDArray[np.bool_], values: list[Any]) -> list[Any]:
    for index in np.flatnonzero(~good).tolist():
        values[index] = None
    return values


def plain_numbers(texts: Sequence[str], decimal_mark: str | None = None, suffix: str = "") -> Floats:
    """Each text's number, or NaN if it is not just a number followed by `suffix`, or may be a code.

    >>> plain_numbers(["1.5", "<2", "-9999", "1e3"]).tolist()
    [1.5, nan, nan, 1000.0]
    """
    if suffix:
        texts = [text[: -len(suffix)] if text.endswith(suffix) else "" for text in texts]
    if decimal_mark == ",":
        texts = ["" if "." in text else text.replace(",", ".") for text in texts]
    numbers = floats(texts)
    numbers[takes_exponent(numbers)] = math.nan
    large = np.flatnonzero((numbers >= 999) | (numbers <= -999))
    numbers[large[np.isin(np.floor(np.abs(numbers[large])), _CODES)]] = math.nan
    return numbers


def takes_exponent(numbers: Floats) -> NDArray[np.bool_]:
    """Which numbers are so large or small that `repr` may write an exponent."""
    is_tiny = (numbers < 1e-4) & (numbers > -1e-4) & (numbers != 0)
    return np.asarray(is_tiny | (numbers >= 1e15) | (numbers <= -1e15))


def format_numbers(numbers: Floats, suffix: str = "") -> list[str]:
    """Format many numbers as `format_number` does. Each must be zero, or from 0.0001 to 1e15 in size."""
    return [text.removesuffix(".0") + suffix for text in map(repr, (numbers + 0.0).tolist())]


def floats(texts: Sequence[str]) -> Floats:
    """Parse each text that is a finite number with no decimal comma. Any other gives NaN."""
    if isinstance(texts, Numerals):
        numbers, (places, others) = texts.plain_numbers(), texts.other_texts()
        numbers[places] = floats(others)
        return numbers
    if len(texts) < MANY:
        return _one_by_one(texts)
    numbers = np.empty(len(texts))
    for start in range(0, len(texts), _BLOCK):
        numbers[start : start + _BLOCK] = _with_arrow(texts[start : start + _BLOCK])
    return numbers


def _with_arrow(texts: Sequence[str]) -> Floats:
    import pyarrow as pa

    try:
        array = pa.array(texts, pa.large_string())
        offsets = np.frombuffer(array.buffers()[1], np.int64, len(texts) + 1)
        lasts = np.frombuffer(array.buffers()[2], np.uint8)[np.maximum(offsets[1:] - 1, 0)]
        plain = (np.diff(offsets) > 0) & (lasts >= ord("0")) & (lasts <= ord("9"))
        numbers = np.full(len(texts), math.nan)
        numbers[plain] = array.filter(plain).cast(pa.float64()).to_numpy()
    except (ValueError, IndexError):  # Arrow gives up at the first text that is no number.
        return _one_by_one(texts)
    numbers[~plain] = _one_by_one([texts[at] for at in np.flatnonzero(~plain).tolist()])
    return np.where(np.isinf(numbers), math.nan, numbers)


def _one_by_one(texts: Sequence[str]) -> Floats:
    joined = "".join(texts)
    if "_" in joined or not joined.isascii():  # `float` would take 1_000, and digits of any script.
        texts = [text if text.isascii() and "_" not in text else "" for text in texts]
    found: list[float] = []
    remaining = iter(texts)
    while len(found) < len(texts):
        try:
            found.extend(map(float, remaining))
        except ValueError:
            found.append(math.nan)
    numbers = np.array(found, np.float64)
    numbers[np.isinf(numbers)] = math.nan
    return numbers


def numbers_of(texts: Sequence[str], decimal_mark: str | None = None) -> Floats:
    """Parse each text as `parse_number` does, with NaN in place of None.

    >>> numbers_of(["1,5", "−2", "1.210,5", "dry"], ",").tolist()
    [1.5, -2.0, 1210.5, nan]
    """
    is_plain = decimal_mark != ","
    numbers = floats(texts if is_plain else ["" if "." in each else each.replace(",", ".") for each in texts])
    for index in np.flatnonzero(np.isnan(numbers)).tolist():
        if (number := parse_number(texts[index], decimal_mark)) is not None:
            numbers[index] = number
    return numbers
