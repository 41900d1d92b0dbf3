"""Intervals such as depths: a number or a range, converted to the slot's unit and written without it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from harmonizer.recipe.convert.numbers import Numeric
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.recipe.convert.units import Route
from harmonizer.schema import Scalar, check_value
from harmonizer.values import format_number, looks_like_date, parse_unit
from harmonizer.values.bulk import Floats, common_suffix, format_numbers, only_where
from harmonizer.values.dates import MONTHS, split_timestamp
from harmonizer.values.unreadable import Unreadable

_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}
"""How much of a layer lies above the point that a column gives."""


class Interval(Numeric):
    @cached_property
    def needs_range(self) -> bool:
        return check_value(self.slot, "1") is not None

    def bulk(self) -> Sequence[Any] | None:
        parts = self.batch.parts
        if sorted(self.roles) == ["bottom", "top"] and not self.reading.column_units:
            return self._bulk_ranges(parts[self.roles.index("top")], parts[self.roles.index("bottom")], "")
        if self.roles == (VALUE,) and any("-" in text[1:] for text in parts[0][:3]):
            halves = [text.partition("-") for text in parts[0]]
            ends = [half[2].lstrip() for half in halves]
            return self._bulk_ranges([half[0] for half in halves], ends, common_suffix(ends))
        return None if self.needs_range else super().bulk()

    def _bulk_ranges(self, starts: Sequence[str], ends: Sequence[str], suffix: str) -> list[Any] | None:
        lows, highs = self.plain(starts), self.plain(ends, suffix)
        plain = lows <= highs
        try:
            route = self.plain_route(ends[int(plain.argmax())], suffix) if plain.any() else None
        except Unreadable:
            route = None
        if route is None:
            return None
        lows, highs = route.scale.array(lows), route.scale.array(highs)
        good = plain & self.acceptable(lows, route) & self.acceptable(highs, route)
        return only_where(good, list(map(str.__add__, format_numbers(lows, " - "), format_numbers(highs))))

    def acceptable(self, numbers: Floats, route: Route) -> Any:
        return super().acceptable(numbers, route) & (numbers >= 0)

    def format_all(self, numbers: Floats, route: Route) -> list[Any]:
        return format_numbers(numbers)

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        unit_cell = parts.pop("unit", "")
        text = " to ".join(parts[role] for role in (VALUE, "top", "middle", "bottom") if role in parts)
        if not all(parts.values()):
            raise Unreadable("not-a-range", f"{self.source(self.index)!r} lacks one end.", "Give the range.")
        if len(parts) == 1:
            numbers = self._from_one(next(iter(parts)), text, unit_cell)
        else:
            ends = (self.scaled(parts[end], unit_cell, self.roles.index(end))[0] for end in ("top", "bottom"))
            numbers = [number for end in ends for number in end]
        if len(numbers) > 2:
            raise Unreadable("wrong-format", f"{text!r} has more than two ends.", "Give the range.")
        if min(numbers) < 0:
            message = f"{text!r} is negative, which for {self.slot.label} means above the surface."
            likely = {_format(sorted(map(abs, numbers))): "If the sign meant downward."}
            self.warn(Unreadable("negative-interval", message, "Check the sign.", likely))
        if numbers != sorted(numbers) and max(numbers) > 0:
            likely = {_format(sorted(map(abs, numbers))): "The ends exchanged."}
            raise Unreadable("reversed-range", f"{text!r} runs from high to low.", "Correct it.", likely)
        return _format(numbers)

    def _from_one(self, role: str, text: str, unit_cell: str) -> list[float]:
        if ranges := _ranges_behind_date(text):
            likely = {}
            for each in ranges:
                with suppress(Unreadable):
                    reason = "The day and month as a range." if each == ranges[0] else "The month and year."
                    likely[_format(self.scaled(each, unit_cell)[0])] = reason
            message = f"{text!r} looks like the range {ranges[0]} that a spreadsheet turned into a date."
            raise Unreadable("range-as-date", message, "Give the range.", likely)
        numbers, route = self.scaled(text, unit_cell)
        return numbers if len(numbers) > 1 else self._layer(role, text, numbers[0], route)

    def _layer(self, role: str, text: str, depth: float, route: Route) -> list[float]:
        """The ends of the layer that a single depth marks, or the depth alone if the slot allows that."""
        marks = self.reading.layers or role
        if marks in _ABOVE and (thickness := self.reading.thickness):
            unit = self.reading.thickness_unit
            thickness = (self.route(parse_unit(unit) or unit, None) if unit else route).scale(thickness)
            top = round(depth - _ABOVE[marks] * thickness, 10)
            bottom = round(top + thickness, 10)
            if top < 0 <= depth:
                message = f"A layer with its {marks} at {text!r} would begin above the surface."
                likely = {_format([0, bottom]): "From the surface."}
                raise Unreadable("not-a-range", message, "Give the range.", likely)
            return [top, bottom]
        if not self.needs_range:
            return [depth]
        if marks == "point":
            return [depth, depth]
        if marks == "stacked":
            if depth <= 0:
                raise Unreadable("not-a-range", f"No layer ends at {text!r}.", "Give the range.")
            return [self._boundaries[bisect_left(self._boundaries, depth) - 1], depth]
        if marks in _ABOVE:
            message = f"{self.slot.label} must be a range, and {text!r} is only the {marks} of a layer."
            raise Unreadable("not-a-range", message, "Say how thick the layers are.", setting="thickness")
        message = f"{self.slot.label} must be a range, and {text!r} could be its top, middle or bottom."
        raise Unreadable("not-a-range", message, "Give the range, such as 0 - 10 cm.", setting="layers")

    @cached_property
    def _boundaries(self) -> list[float]:
        """The surface and every depth that the column names, in order."""
        found = {0.0}
        for cells in zip(*self.batch.parts, strict=True):
            parts = self.by_role([self._present(text) for text in cells])
            unit_cell = parts.pop("unit", "")
            for text in filter(None, parts.values()):
                with suppress(Unreadable):
                    found.update(self.scaled(text, unit_cell)[0])
        return sorted(found)


def _format(numbers: list[float]) -> str:
    return " - ".join(map(format_number, numbers))


def _ranges_behind_date(text: str) -> list[str]:
    """The ranges that a spreadsheet may have turned into this date.

    >>> [_ranges_behind_date(text) for text in ("10-May", "2019-05-10", "Oct-20", "2020-10-01", "0-5")]
    [['5-10'], ['5-10'], ['10-20'], ['1-10', '10-20'], []]
    """
    day = split_timestamp(text)[0].lower()
    parts = re.findall(r"[a-z]+|\d+", day)
    named = len(parts) == 2 and sum(part in MONTHS for part in parts) == 1
    if not (named or (len(parts) == 3 and looks_like_date(day))):
        return []
    if not all(part in MONTHS or part.isdigit() for part in parts):
        return []
    numbers = [MONTHS.get(part) or int(part) for part in parts]
    if named:
        return ["{}-{}".format(*sorted(number % 100 for number in numbers))]
    year = numbers.pop(0 if numbers[0] > 31 else 2) % 100
    low, high = sorted(numbers)
    if not 1 <= low <= 12:
        return []
    return [f"{low}-{high}", *([f"{high}-{year}"] if low == 1 and high < year else [])]
