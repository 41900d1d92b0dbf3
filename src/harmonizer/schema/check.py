"""Check a value against its slot."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from harmonizer.schema.model import Condition, Slot, Value


@dataclass(frozen=True)
class Violation:
    code: str
    message: str


def check_value(slot: Slot, value: object) -> Violation | None:
    """
    >>> check_value(Slot("ph", type="float", maximum=14), 6.5)
    >>> check_value(Slot("ph", type="float", maximum=14), 65).message
    '65 is above the maximum of 14.'
    """
    if isinstance(value, list | tuple) != slot.multivalued:
        return Violation("wrong-type", f"{slot.name} takes {'a list' if slot.multivalued else 'one value'}.")
    if isinstance(value, list | tuple):
        faults = (_check_scalar(slot, item) for item in value)
        return next(filter(None, faults), None) or _check_list(slot, value)
    return _check_scalar(slot, value)


def holds(condition: Condition, value: Value | None) -> bool:
    if value is None or condition.absent:
        return value is None and condition.absent
    return check_value(condition.slot, value) is None


def _check_list(slot: Slot, items: Sequence[object]) -> Violation | None:
    if len(items) < slot.fewest:
        return Violation("wrong-count", f"{slot.name} takes at least {slot.fewest} values, not {len(items)}.")
    if slot.most is not None and len(items) > slot.most:
        return Violation("wrong-count", f"{slot.name} takes at most {slot.most} values, not {len(items)}.")
    if slot.unique_items and len(set(items)) < len(items):
        return Violation("wrong-count", f"{slot.name} takes each value only once.")
    return None


def _check_scalar(slot: Slot, value: object) -> Violation | None:
    if value in slot.null_words:
        return None
    if slot.type in ("integer", "float"):
        return _check_number(slot, value)
    if slot.type == "boolean":
        return (
            None if isinstance(value, bool) else Violation("wrong-type", f"{value!r} is not true or false.")
        )
    if not isinstance(value, str):
        return Violation("wrong-type", f"{value!r} is not text.")
    if slot.enum and value not in slot.enum:
        allowed = ", ".join(slot.enum[:12]) + (", ..." if len(slot.enum) > 12 else "")
        return Violation("not-allowed", f"{value!r} is not one of: {allowed}.")
    if slot.pattern and not compiled_pattern(slot.pattern).search(value):
        example = f", such as {slot.examples[0]!r}" if slot.examples else ""
        return Violation("wrong-format", f"{value!r} does not have the form that {slot.name} needs{example}.")
    if value < slot.earliest:
        return Violation("out-of-range", f"{value} is before the earliest date, {slot.earliest}.")
    if slot.latest and value > slot.latest:
        return Violation("out-of-range", f"{value} is after the latest date, {slot.latest}.")
    return None


def _check_number(slot: Slot, value: object) -> Violation | None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return Violation("wrong-type", f"{value!r} is not a number.")
    if slot.type == "integer" and value != int(value):
        return Violation("wrong-type", f"{value!r} is not a whole number.")
    if slot.minimum is not None and value < slot.minimum:
        return Violation("out-of-range", f"{value:g} is below the minimum of {slot.minimum:g}.")
    if slot.maximum is not None and value > slot.maximum:
        return Violation("out-of-range", f"{value:g} is above the maximum of {slot.maximum:g}.")
    return None


@cache
def compiled_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
