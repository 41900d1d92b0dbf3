"""Converters of numbers, written either bare in the slot's unit or with a unit of their own."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from harmonizer.coded import Numbers, is_worth_packing
from harmonizer.recipe.convert.base import Converter
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.recipe.convert.substances import basis_in
from harmonizer.recipe.convert.units import Route, could_be_in, fixed_route, named_route, unit_unknown
from harmonizer.recipe.problems import NOT_STORABLE, as_problem
from harmonizer.schema import Scalar, check_value
from harmonizer.values import dimension, format_number, parse_unit
from harmonizer.values.bulk import (
    Floats,
    common_suffix,
    format_numbers,
    only_where,
    plain_numbers,
    takes_exponent,
)
from harmonizer.values.quantities import Quantity, parse_quantity
from harmonizer.values.scaling import SAME, scale_between
from harmonizer.values.unreadable import Unreadable


class Numeric(Converter):
    """What the converters of numbers share: finding each cell's unit, and the plausible range."""

    def route(self, unit: str, basis: str | None) -> Route:
        return fixed_route(unit, basis, self.slot, self.rule)

    def format_all(self, numbers: Floats, route: Route) -> list[Any]:
        raise NotImplementedError

    @property
    def needs_unit(self) -> bool:
        return bool(self.rule.unit)

    def unit_of(self, quantity: Quantity, text: str, unit_cell: str = "", position: int = 0) -> str | None:
        """The cell's own unit, else that of a unit column, else the reading's."""
        is_just_degrees = quantity.unit == "deg" and dimension(self.rule.unit) == "temperature"
        if quantity.rest and not is_just_degrees:
            if quantity.unit:
                return quantity.unit
            code = "unknown-unit" if self.needs_unit and f" {quantity.rest}" in text else "wrong-type"
            raise Unreadable(
                code, f"In {text!r}, {quantity.rest!r} is not a known unit.", "Correct the value."
            )
        own = self.reading.column_units[position : position + 1]
        stated = unit_cell or (own[0] if own else None) or self.reading.unit
        if not stated or not self.needs_unit:
            return None
        if unit := (stated if stated == self.rule.unit else parse_unit(stated)):
            return unit
        message = f"{stated!r} is not a known unit."
        raise Unreadable("unknown-unit", message, "Give the unit.", setting="" if unit_cell else "unit")

    def route_for(self, quantity: Quantity, text: str, unit_cell: str = "", position: int = 0) -> Route:
        unit = self.unit_of(quantity, text, unit_cell, position)
        if unit is None:
            if self.needs_unit:
                raise unit_unknown(text, self.slot, self.rule)
            return Route(SAME, "")
        try:
            if not self.needs_unit:
                likely = {format_number(quantity.numbers[0]): "The number alone."}
                raise Unreadable("wrong-unit", f"{self.slot.label} takes no unit.", "Give a number.", likely)
            written = quantity.rest or unit_cell or self.reading.unit or ""
            if (unit, written) not in self._routes:
                basis = basis_in(f"1 {written}", self.rule) if self.rule.molar_masses else None
                self._routes[unit, written] = self.route(unit, basis or self.reading.basis)
            return self._routes[unit, written]
        except Unreadable as reason:
            # Changing the reading's unit cannot fix a row that states its own, so do not offer that.
            if reason.code == "wrong-unit" and reason.setting and (quantity.unit or unit_cell):
                if self.slot.storage_units and reason.likely:
                    like, why = next(iter(reason.likely.items()))
                    raise Unreadable(
                        NOT_STORABLE, reason.message, f"It may be given in {like}. {why}"
                    ) from None
                raise Unreadable(reason.code, f"{text!r}: {reason.message}", reason.fix) from None
            raise

    def scaled(self, text: str, unit_cell: str = "", position: int = 0) -> tuple[list[float], Route]:
        quantity = parse_quantity(text, self.reading.decimal_mark)
        route = self.route_for(quantity, text, unit_cell, position)
        numbers = [route.scale(number) for number in quantity.numbers]
        low, high = self.bounds(route.unit)
        if not all(low <= number <= high and math.isfinite(number) for number in numbers):
            span = f"below {low:g}" if min(numbers) < low else f"above {high:g}"
            message = f"{text!r} is not plausible: {self.slot.label} cannot be {span} {route.unit}".rstrip()
            raise Unreadable("implausible", f"{message}.", "Check the value and its unit.")
        return numbers, route

    def bounds(self, unit: str) -> tuple[float, float]:
        low, high = self.rule.plausible or (-math.inf, math.inf)
        if unit != self.rule.unit and (low, high) not in ((0, math.inf), (-math.inf, math.inf)):
            scale = scale_between(self.rule.unit, unit)
            low, high = (scale(low), scale(high)) if scale else (0 if low >= 0 else -math.inf, math.inf)
        return (low, min(high, 100)) if unit == "%" and len(self.slot.storage_units) > 1 else (low, high)

    def bulk(self) -> Sequence[Any] | None:
        if self.roles != (VALUE,):
            return None
        texts = self.batch.parts[0]
        suffix = common_suffix(texts)
        numbers = self.plain(texts, suffix)
        plain = np.flatnonzero(~np.isnan(numbers))
        try:
            route = self.plain_route(texts[plain[0]], suffix) if len(plain) else None
        except Unreadable as reason:
            if reason.setting or reason.code == NOT_STORABLE:
                self.problems = dict.fromkeys(plain.tolist(), as_problem(reason))
            return None
        if route is None:
            return None
        numbers = route.scale.array(numbers)
        return self.format_good(numbers, self.acceptable(numbers, route), route)

    def format_good(self, numbers: Floats, good: Any, route: Route) -> Sequence[Any]:
        return only_where(good, self.format_all(np.where(good, numbers, 0), route))

    def plain(self, texts: Sequence[str], suffix: str = "") -> Floats:
        numbers = plain_numbers(texts, self.reading.decimal_mark, suffix)
        numbers[np.isin(numbers, list(self.missing_numbers))] = math.nan
        return numbers

    def plain_route(self, example: str, suffix: str) -> Route | None:
        """The conversion for all texts that are a number plus `suffix`. None if that is not just a unit."""
        quantity = parse_quantity(example, self.reading.decimal_mark)
        is_plain = len(quantity.numbers) == 1 and quantity.rest == suffix.strip()
        return self.route_for(quantity, example) if is_plain else None

    def acceptable(self, numbers: Floats, route: Route) -> Any:
        low, high = self.bounds(route.unit)
        return (numbers >= low) & (numbers <= high) & ~takes_exponent(numbers)

    @cached_property
    def _routes(self) -> dict[tuple[str, str], Route]:
        return {}


class Number(Numeric):
    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        text = parts[VALUE] if self.needs_unit else parts[VALUE].removesuffix(":1")
        numbers, _ = self.scaled(text, parts.get("unit", ""))
        if len(numbers) > 1:
            raise Unreadable("not-one-number", f"{text!r} is a range, not one number.", "Give one number.")
        return int(numbers[0]) if numbers[0].is_integer() and abs(numbers[0]) < 2**53 else numbers[0]

    def acceptable(self, numbers: Floats, route: Route) -> Any:
        good = super().acceptable(numbers, route)
        if self.slot.minimum is not None:
            good &= numbers >= self.slot.minimum
        if self.slot.maximum is not None:
            good &= numbers <= self.slot.maximum
        return good & (numbers == np.floor(numbers)) if self.slot.type == "integer" else good

    def format_good(self, numbers: Floats, good: Any, route: Route) -> Sequence[Any]:
        if is_worth_packing(len(numbers)):
            return Numbers(np.where(good, numbers, math.nan) + 0.0)
        return super().format_good(numbers, good, route)

    def format_all(self, numbers: Floats, route: Route) -> list[Any]:
        values: list[Any] = numbers.tolist()
        for at in np.flatnonzero(numbers == np.floor(numbers)).tolist():
            values[at] = int(values[at])
        return values


class WithUnit(Numeric):
    """Writes a number with its unit, as in `65 umol/L`."""

    @property
    def needs_unit(self) -> bool:
        return True

    def route(self, unit: str, basis: str | None) -> Route:
        return named_route(unit, basis, self.slot, self.rule)

    def read(self, cells: list[str]) -> Scalar:
        parts = self.by_role(cells)
        text = parts[VALUE] if VALUE in parts else f"{parts['top']} to {parts['bottom']}"
        if self._is_kept(text):
            return text
        numbers, route = self.scaled(text, parts.get("unit", ""))
        if numbers != sorted(numbers):
            likely = {self._format(sorted(numbers), route): "The ends exchanged."}
            raise Unreadable("reversed-range", f"{text!r} runs from high to low.", "Correct it.", likely)
        return self._format(numbers, route)

    def bulk(self) -> Sequence[Any] | None:
        texts = self.batch.parts[0]
        if self.slot.storage_units or self.roles != (VALUE,) or not (suffix := common_suffix(texts)):
            return super().bulk()
        try:
            if not self._is_kept(f"1{suffix}"):
                return None
        except Unreadable:
            return None
        low, high = self.bounds(self._leading_unit(suffix) or "")
        numbers = plain_numbers(texts, ".", suffix)
        return only_where((numbers >= low) & (numbers <= high), list(texts))

    def format_all(self, numbers: Floats, route: Route) -> list[Any]:
        return format_numbers(numbers, self._suffix(route.unit))

    def _is_kept(self, text: str) -> bool:
        """Whether to write the text unchanged, which a slot that takes any unit allows.

        `0.7 g water/g dry soil` says more than its UCUM code would.
        """
        if self.slot.storage_units or check_value(self.slot, text):
            return False
        quantity = parse_quantity(text, self.reading.decimal_mark)
        unit, numbers = self._leading_unit(quantity.rest), list(quantity.numbers)
        is_respelled = self.reading.decimal_mark == "," or "," in text.removesuffix(quantity.rest)
        if unit is None or is_respelled or numbers != sorted(numbers):
            return False
        low, high = self.bounds(unit)
        fits = could_be_in(unit, self.slot, self.rule) or ("/" in quantity.rest and "/" not in unit)
        return fits and low <= numbers[0] and numbers[-1] <= high

    def _leading_unit(self, text: str) -> str | None:
        words = text.split()
        units = (parse_unit(" ".join(words[:end])) for end in range(min(len(words), 8), 0, -1))
        return next(filter(None, units), None)

    def _format(self, numbers: list[float], route: Route) -> str:
        return " - ".join(map(format_number, numbers)) + self._suffix(route.unit)

    def _suffix(self, unit: str) -> str:
        if self.reading.basis and not self.slot.storage_units:
            return f" {unit} {self.reading.basis}"
        # Some patterns want two characters or more after the number.
        return " percent" if unit == "%" and check_value(self.slot, "1 %") else f" {unit}"
