"""Millions of converted numbers in one array."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(eq=False)
class Numbers(Sequence[Any]):
    """A list of numbers and None, in which whole numbers are `int`.

    >>> list(Numbers(np.array([2.0, np.nan])) + [0.5])
    [2, None, 0.5]
    """

    array: NDArray[np.float64]
    """With NaN for None."""

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, at: Any) -> Any:
        return Numbers(self.array[at]) if isinstance(at, slice) else _item(self.array.item(at))

    def __setitem__(self, at: int, number: Any) -> None:
        self.array[at] = number

    def __iter__(self) -> Iterator[Any]:
        return map(_item, self.array.tolist())

    def __add__(self, more: list[Any]) -> Numbers:
        return Numbers(np.append(self.array, np.array(more, float)))


def _item(number: float) -> float | None:
    if number != number:
        return None
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def as_floats(values: Sequence[Any]) -> NDArray[np.float64]:
    """Numbers and None as an array with NaN for None. Do not write to it."""
    return values.array if isinstance(values, Numbers) else np.array(values, float)


def is_none(values: Sequence[Any]) -> NDArray[np.bool_]:
    if isinstance(values, Numbers):
        return np.isnan(values.array)
    return np.array([value is None for value in values], bool)
