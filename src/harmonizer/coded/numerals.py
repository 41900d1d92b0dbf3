"""Millions of decimal texts in an array of integers. As strings they would cost seconds and gigabytes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import eq
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

_PLAIN = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,18})?$"
_GLANCE = 1000
"""Many loops stop early, so the rest is unpacked only after this many texts."""
_BLOCK = 16_000
_BITS = 5
_OTHER = 2**_BITS - 1
_POWERS = np.array([float(10**places) for places in range(_OTHER)] + [np.nan])


@dataclass(frozen=True, eq=False)
class Numerals(Sequence[str]):
    """A list of texts, most of which are plain decimals. Each comes back exactly as it was written.

    >>> texts = Numerals.of(["12.50", "dry", "-0.07", "007"])
    >>> list(texts), texts.plain_numbers().tolist(), texts.others
    (['12.50', 'dry', '-0.07', '007'], [12.5, nan, -0.07, nan], ['dry', '007'])
    """

    keys: NDArray[np.int64]
    """A decimal's digits, then five bits for how many follow the point. Equal texts have equal keys.

    Any other text has its place in `others`, then five bits that are all set.
    """
    others: list[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> Numerals:
        import pyarrow as pa

        if isinstance(texts, Numerals):
            return texts
        keys, is_other = _keys(pa.array(texts, pa.large_string()))
        return cls._with_others(keys, is_other, [texts[at] for at in np.flatnonzero(is_other).tolist()])

    @classmethod
    def of_arrow(cls, array: Any) -> Numerals:
        import pyarrow as pa

        keys, is_other = _keys(array)
        return cls._with_others(keys, is_other, array.filter(pa.array(is_other)).to_pylist())

    @classmethod
    def rounded(cls, numbers: NDArray[np.float64], digits: int) -> Numerals:
        """The numbers as the format `g` writes them, to at most twelve significant digits.

        >>> list(Numerals.rounded(np.array([10.1 * 0.01, -250.0, 1e-7]), 12))
        ['0.101', '-250', '1e-07']
        """
        keys = _by_block(partial(_rounded_keys, digits), numbers)
        unsure = np.flatnonzero(keys == _OTHER)
        by_python = cls.of([f"{number:.{digits}g}" for number in numbers[unsure].tolist()])
        keys[unsure] = by_python.keys
        return cls(keys, by_python.others)

    @classmethod
    def joined(cls, parts: Sequence[Numerals]) -> Numerals:
        keys = np.concatenate([part.keys for part in parts])
        others = [text for part in parts for text in part.other_texts()[1]]
        return cls._with_others(keys, _places(keys) == _OTHER, others)

    @classmethod
    def _with_others(cls, keys: NDArray[np.int64], where: NDArray[np.bool_], texts: list[str]) -> Numerals:
        index: dict[str, int] = {}
        keys[where] = [index.setdefault(text, len(index)) << _BITS | _OTHER for text in texts]
        return cls(keys, list(index))

    def other_texts(self) -> tuple[list[int], list[str]]:
        """The places of the texts that are no plain decimals, and those texts."""
        places = np.flatnonzero(_places(self.keys) == _OTHER)
        return places.tolist(), [self.others[at] for at in (self.keys[places] >> _BITS).tolist()]

    def plain_numbers(self) -> NDArray[np.float64]:
        """Each plain decimal's number. It is what `float` gives, as both sides of the division are exact."""
        return _by_block(lambda keys: (keys >> _BITS) / _POWERS[keys & _OTHER], self.keys)

    def take(self, places: NDArray[np.integer] | NDArray[np.bool_] | slice) -> Numerals:
        return Numerals(self.keys[places], self.others)

    def __len__(self) -> int:
        return len(self.keys)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> Numerals: ...
    def __getitem__(self, at: int | slice) -> str | Numerals:
        return self.take(at) if isinstance(at, slice) else self._text(self.keys.item(at))

    def __iter__(self) -> Iterator[str]:
        yield from map(self._text, self.keys[:_GLANCE].tolist())
        yield from self._rest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and all(map(eq, self, other))

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and bool(self.places_of([text]))

    def places_of(self, texts: Sequence[str]) -> list[int]:
        wanted = set(texts)
        keys = [at << _BITS | _OTHER for at, text in enumerate(self.others) if text in wanted]
        keys += [key for key in Numerals.of(texts).keys.tolist() if key & _OTHER != _OTHER]
        places: list[int] = np.flatnonzero(np.isin(self.keys, keys)).tolist()
        return places

    @cached_property
    def _rest(self) -> list[str]:
        return list(map(self._text, self.keys[_GLANCE:].tolist()))

    def _text(self, key: int) -> str:
        digits, places = key >> _BITS, key & _OTHER
        return self.others[digits] if places == _OTHER else f"{digits / 10**places:.{places}f}"


def _by_block(compute: Callable[[Any], Any], array: NDArray[Any]) -> NDArray[Any]:
    """Compute on so few items at a time that the steps in between stay in the processor's cache."""
    result = np.empty(len(array), compute(array[:0]).dtype)
    for start in range(0, len(array), _BLOCK):
        result[start : start + _BLOCK] = compute(array[start : start + _BLOCK])
    return result


def _rounded_keys(digits: int, numbers: NDArray[np.float64]) -> NDArray[np.int64]:
    """The keys of the rounded numbers, with `_OTHER` for each that is left to Python."""
    sizes = np.abs(numbers)
    is_usual = (sizes >= 1e-4) & (sizes < 10 ** (digits - 1))
    places = digits - 1 - np.floor(np.log10(np.where(is_usual, sizes, 1))).astype(np.int64)
    shifted = np.where(is_usual, numbers, 0) * _POWERS[places]
    whole = np.rint(shifted)
    is_sure = is_usual & (np.abs(shifted - whole) < 0.499)  # Near a half, the shift's error could decide.
    for zeros in (8, 4, 2, 1):
        shorter = whole / 10**zeros
        ends_in_zeros = (shorter == np.rint(shorter)) & (places >= zeros)
        whole, places = np.where(ends_in_zeros, shorter, whole), places - zeros * ends_in_zeros
    return np.asarray(np.where(is_sure, whole.astype(np.int64) << _BITS | places, _OTHER))


def _places(keys: NDArray[np.int64]) -> NDArray[np.uint8]:
    return np.asarray(keys.astype(np.uint8) & _OTHER)


def _keys(array: Any) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The keys of an Arrow array's plain decimals, and which texts are none."""
    import pyarrow as pa
    import pyarrow.compute as pc

    is_plain = pc.match_substring_regex(array, _PLAIN)
    plain = pc.if_else(is_plain, array, "0")
    numbers, points = plain.cast(pa.float64()).to_numpy(), pc.find_substring(plain, ".").to_numpy()
    places = np.where(points < 0, 0, pc.binary_length(plain).to_numpy() - points - 1)
    digits = np.rint(numbers * _POWERS[places])
    # A float holds fifteen digits, and an integer has no minus zero.
    is_other = ~is_plain.to_numpy(zero_copy_only=False) | (np.abs(digits) >= 1e15)
    is_other |= np.signbit(digits) & (digits == 0)
    digits[is_other] = 0
    return digits.astype(np.int64) << _BITS | places, is_other
