"""Conversion between units. pint is imported only when two different units meet."""

import math
import re
import threading
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.units import dimension, factors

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
def scale_between(source: str, target: str, molar_mass: float | None = None) -> Scale | None:
    """How to turn one UCUM unit into another, or None where that would need a density or makes no sense.

    >>> scale_between("cm", "m")(7), scale_between("[degF]", "Cel")(50)
    (0.07, 10.0)
    >>> scale_between("mg/L", "umol/L", molar_mass=40)(1)
    25.0
    >>> scale_between("mg/kg", "mg/L")
    """
    if source == target:
        return SAME
    if dimension(source) == dimension(target):
        return _scale(source, target, Fraction(1))
    if molar_mass and differ_by_molar_mass(source, target):
        return _scale(source, target, Fraction(str(molar_mass)))
    return None


def differ_by_molar_mass(source: str, target: str) -> bool:
    pair = {dimension(source), dimension(target)}
    return pair == {"mass/volume", "amount/volume"}


def _scale(source: str, target: str, molar_mass: Fraction) -> Scale:
    with _lock:
        registry = _registry()
        ends = [registry.Quantity(Fraction(end), _pint_name(source)) for end in (0, 1)]
        if dimension(source) != dimension(target):
            per_mole = registry.Quantity(molar_mass, "g/mol")
            from_moles = dimension(source).startswith("amount")
            ends = [end * per_mole if from_moles else end / per_mole for end in ends]
        zero, one = (end.to(_pint_name(target)).magnitude for end in ends)
    return Scale(float(one - zero), float(zero))


def _pint_name(unit: str) -> str:
    names = {"%": "percent", "1": "one"}
    return "/".join(
        f"{names.get(atom) or re.sub('[^A-Za-z]', '', atom)}**{power}" for atom, power in factors(unit)
    )


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(Path(__file__).with_name("units.txt"), non_int_type=Fraction)
