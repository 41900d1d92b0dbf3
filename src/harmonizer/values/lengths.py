"""A depth or other length as one number of metres."""

from collections.abc import Sequence

from harmonizer.values.quantities import parse_quantity
from harmonizer.values.scaling import scale_between
from harmonizer.values.units import parse_unit
from harmonizer.values.unreadable import Unreadable


def parse_midpoint(texts: Sequence[str], unit: str, decimal_mark: str | None = None) -> float:
    """The middle of a range, or of a top and a bottom, in metres. `unit` is for texts that name none.

    An open range gives its stated bound, and signs are dropped.

    >>> parse_midpoint(["0-10 cm"], "m"), parse_midpoint(["-5", ">15"], "cm")
    (0.05, 0.1)
    """
    ends: list[float] = []
    for text in texts:
        quantity = parse_quantity(text.lower().strip(">+ "), decimal_mark)
        own = quantity.unit if quantity.rest else parse_unit(unit)
        if not (scale := scale_between(own, "m") if own else None):
            raise Unreadable("wrong-type", f"{text!r} is not a length.", "Give it with its unit.")
        ends += [scale(abs(number)) for number in quantity.numbers]
    return round(sum(ends) / len(ends), 6)


def midpoint(texts: Sequence[str], unit: str) -> float | None:
    """As `parse_midpoint`, with None for texts that are no length."""
    try:
        return parse_midpoint(texts, unit) if texts else None
    except Unreadable:
        return None
