"""Lists of named quantities, and durations."""

import re
from collections.abc import Sequence
from typing import Any

from harmonizer.recipe.convert.numbers import Numeric
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.recipe.convert.units import Route
from harmonizer.schema import Scalar, check_value
from harmonizer.values import format_number
from harmonizer.values.bulk import Floats, format_numbers
from harmonizer.values.scaling import SAME
from harmonizer.values.unreadable import Unreadable

_PERIODS = {"a": "P{}Y", "mo": "P{}M", "wk": "P{}W", "d": "P{}D", "h": "PT{}H", "min": "PT{}M", "s": "PT{}S"}


class Measurements(Numeric):
    """Writes named quantities, as in `lead;5 mg/kg|zinc;9 mg/kg`. A cell that has a name is kept as it is."""

    @property
    def needs_unit(self) -> bool:
        return True

    def bulk(self) -> Sequence[Any] | None:
        return super().bulk() if any(self.reading.names) and not self.rule.bases else None

    def format_all(self, numbers: Floats, route: Route) -> list[Any]:
        return [f"{self.reading.names[0]};{text}" for text in format_numbers(numbers, f" {route.unit}")]

    def route(self, unit: str, basis: str | None) -> Route:
        return Route(SAME, unit)

    def read(self, cells: list[str]) -> Scalar:
        items, reasons = [], []
        for position, text in enumerate(cells):
            try:
                items += [self._item(text, position)] if text else []
            except Unreadable as reason:
                if reason.code != "detection-limit":
                    raise
                reasons.append(reason)
        if not items:
            raise reasons[0]
        if reasons:
            self.warn(Unreadable("detection-limit", f"{reasons[0].message} It is left out of the list."))
        return "|".join(items)

    def _item(self, text: str, position: int) -> str:
        name = "".join(self.reading.names[position : position + 1])
        if ";" in text or (not name and re.match(r"[^\W\d].*\d", text)):
            return text
        numbers, route = self.scaled(text, position=position)
        if not name:
            fix = f"Give it as name;{text}."
            raise Unreadable("wrong-format", f"{text!r} does not say what was measured.", fix)
        item = f"{name};{' - '.join(map(format_number, numbers))} {route.unit}"
        if self.rule.bases and check_value(self.slot, item):
            if not self.reading.basis:
                message = f"{self.slot.label} needs the method by which {name} was measured."
                raise Unreadable(
                    "no-basis", message, "Choose one.", dict.fromkeys(self.rule.bases, ""), "basis"
                )
            return f"{item};{self.reading.basis}"
        return item


class Duration(Numeric):
    @property
    def needs_unit(self) -> bool:
        return True

    def bulk(self) -> Sequence[Any] | None:
        return None

    def route(self, unit: str, basis: str | None) -> Route:
        if unit not in _PERIODS:
            raise Unreadable("wrong-unit", f"{unit} is not a unit of time.", "Give the unit.", setting="unit")
        return Route(SAME, unit)

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        text = parts[VALUE]
        if re.match(r"PT?\d", text):
            return text
        numbers, route = self.scaled(text, parts.get("unit", ""))
        if len(numbers) > 1 or not numbers[0].is_integer() or numbers[0] < 0:
            message = f"{text!r} is not a whole number of years, months, weeks, days or hours."
            raise Unreadable("wrong-format", message, "Give it in a smaller unit, such as 18 months.")
        return _PERIODS[route.unit].format(int(numbers[0]))
