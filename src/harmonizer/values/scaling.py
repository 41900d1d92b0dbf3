"""Conversion between units. pint is imported only when two different units meet."""

import math
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.units import dimension, factors

PerMole = Mapping[str, float | None]
"""The grams (`mass`) and equivalents (`charge`) in a mole of a substance."""

_DIGITS = 10
"""Significant digits of a result: more than any instrument gives, and short of a float's noise."""
_lock = threading.Lock()


@dataclass(frozen=True)
class Scale:
    factor: float = 1
    offset: float = 0

    def __call__(self, number: float) -> float:
        if self == SAME:
            return number
        result = number * self.factor + self.offset
        if not result or not math.isfinite(result):
            return result
        power = 10.0 ** min(max(_DIGITS - 1 - math.floor(math.log10(abs(result))), 0), self._decimals)
        return round(result * power) / power

    def array(self, numbers: NDArray[np.float64]) -> NDArray[np.float64]:
        if self == SAME:
            return numbers
        with np.errstate(all="ignore"):
            result = numbers * self.factor + self.offset
            power = 10.0 ** np.clip(_DIGITS - 1 - np.floor(np.log10(np.abs(result))), 0, self._decimals)
            return np.asarray(np.rint(result * power) / power)

    @property
    def _decimals(self) -> int:
        # With an offset, results near zero end in float noise. Powers of ten are exact up to 22.
        return 10 if self.offset else 22


SAME = Scale()


@cache
def scale_between(source: str, target: str) -> Scale | None:
    """How to turn one UCUM unit into another, or None where they measure different things.

    >>> scale_between("cm", "m")(7), scale_between("[degF]", "Cel")(50)
    (0.07, 10.0)
    >>> scale_between("mg/kg", "mg/L")
    """
    if source == target:
        return SAME
    if dimension(source) != dimension(target):
        return None
    with _lock:
        ends = [_registry().Quantity(Fraction(end), _pint_name(source)) for end in (0, 1)]
        zero, one = (end.to(_pint_name(target)).magnitude for end in ends)
    return Scale(float(one - zero), float(zero))


def scale_through_moles(source: str, theirs: PerMole, target: str, ours: PerMole) -> Scale | None:
    """Convert between grams, moles and equivalents per volume, or per mass. None if a size is not known.

    `%` and `[ppm]` do not convert, as they may be by mass or by volume.

    >>> scale_through_moles("mg/L", {"mass": 40}, "umol/L", {})(1)
    25.0
    >>> scale_through_moles("mg/kg", {"mass": 40}, "umol/L", {})
    """
    if source.count("/") != 1 or target.count("/") != 1:
        return None
    (amount, per), (new_amount, new_per) = source.split("/"), target.split("/")
    moles, new_moles, sample = _moles(amount, theirs), _moles(new_amount, ours), scale_between(new_per, per)
    return Scale(moles / new_moles * sample.factor) if moles and new_moles and sample else None


def _moles(unit: str, per_mole: PerMole) -> float | None:
    """How many moles one of a unit is."""
    kind = dimension(unit)
    size = 1 if kind == "amount" else per_mole.get(kind)
    base, worth = {"mass": ("g", 1), "charge": ("meq", 0.001)}.get(kind, ("mol", 1))
    return scale.factor * worth / size if size and (scale := scale_between(unit, base)) else None


def _pint_name(unit: str) -> str:
    names = {"%": "percent", "1": "one"}
    return "/".join(
        f"{names.get(atom) or re.sub('[^A-Za-z]', '', atom)}**{power}" for atom, power in factors(unit)
    )


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(Path(__file__).with_name("units.txt"), non_int_type=Fraction)
