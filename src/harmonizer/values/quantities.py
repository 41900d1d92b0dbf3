"""A cell that holds a number or a range, with or without a unit."""

import re
from dataclasses import dataclass

from harmonizer.values.numbers import parse_number, tidy
from harmonizer.values.shapes import looks_like_date
from harmonizer.values.units import parse_unit
from harmonizer.values.unreadable import Unreadable

_NUMBER = (
    r"[-+]?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*\.?|[.,]\d+)"
    r"(?:[eE][-+]?\d+|\s*[x×*]\s*10\^[-+]?\d+)?"
)
_SINGLE = re.compile(rf"({_NUMBER})[\s_,]*(.*)", re.DOTALL)
_RANGE = re.compile(
    rf"({_NUMBER})\s*([^\d\s-]*?)[\s_]*(?:-{{1,2}}?|to|~|_|(?<=\s)(?:[aà]|bis)(?=\s))[\s_]*({_NUMBER})[\s_]*(.*)"
)
_LIMIT = re.compile(
    r"(?:[<>≤≥]=?|=[<>]|less than|greater than|below|above|under|over)\s*"
    r"(?:[-+]?[\d.,]|[a-z]*[dl][oq]?[dlq]\b|detect|limit).*"
    r"|b\.?d\.?l?\.?|b\.?l\.?[dq]\.?|[lb]o[dq]|bql|mdl|trace|tr|dl|(?:not|non|un)[ -]?detect\w*",
    re.IGNORECASE,
)
_ROUGH = re.compile(
    r"(?:[~≈]|ca?\.|ca |approx\w*\.?|about)\s*(\d.*)|(.*\d)\s*(?:(?:±|\+/?-)\s*[\d.,]+|[*?]+)(.*)"
)
_LONGEST = 120


@dataclass(frozen=True, slots=True)
class Quantity:
    numbers: tuple[float, ...]
    """One number, or the two ends of a range in the order written."""
    unit: str | None = None
    rest: str = ""
    """The words after the numbers, as written. If `unit` is None, they are not a known unit."""


def parse_quantity(text: str, decimal_mark: str | None = None) -> Quantity:
    """
    >>> parse_quantity("5–10cm")
    Quantity(numbers=(5.0, 10.0), unit='cm', rest='cm')
    >>> parse_quantity("<0.5")
    Traceback (most recent call last):
    harmonizer.values.unreadable.Unreadable: '<0.5' is a limit, not a measurement.
    """
    plain = tidy(text)
    if len(plain) > _LONGEST:
        raise _not_a_number(f"{text[:_LONGEST]}...")
    if _LIMIT.fullmatch(plain):
        raise Unreadable("detection-limit", f"{text!r} is a limit, not a measurement.")
    if rough := _ROUGH.fullmatch(plain):
        bare = rough[1] or rough[2] + rough[3]
        message = f"{text!r} is not a plain number."
        raise Unreadable("approximate-number", message, "Give the number alone.", {bare: "The number alone."})
    if match := _RANGE.fullmatch(plain):
        low, inner, high, rest = match.groups()
        if not inner or parse_unit(inner) == parse_unit(rest or inner) is not None:
            return _quantity(text, (low, high), rest or inner, decimal_mark)
    if match := _SINGLE.fullmatch(plain):
        return _quantity(text, (match[1],), match[2], decimal_mark)
    raise _not_a_number(text)


def _quantity(text: str, digits: tuple[str, ...], rest: str, decimal_mark: str | None) -> Quantity:
    if rest[:1].isdigit() or (rest[:1] in ("-", "/", ":") and (rest[1:2].isdigit() or looks_like_date(text))):
        raise _not_a_number(text)
    numbers = []
    for each in digits:
        number = parse_number(each, decimal_mark)
        if number is None:
            raise _other_mark(text, each, decimal_mark)
        numbers.append(number)
    marks = {'"': "in", "″": "in", "'": "ft", "′": "ft"}
    return Quantity(tuple(numbers), parse_unit(marks.get(rest, rest)) if rest else None, rest)


def _other_mark(text: str, digits: str, decimal_mark: str | None) -> Unreadable:
    readings = {mark: number for mark in ".," if (number := parse_number(digits, mark)) is not None}
    if not readings:
        return _not_a_number(text)
    if decimal_mark:
        message = (
            f"{text!r} does not use {decimal_mark!r} as its decimal mark, as the rest of the column does."
        )
        likely = {text.replace(",", "."): "With a decimal point."}
        return Unreadable("ambiguous-number", message, "Give the number.", likely)
    choices = {mark: f"{text!r} is {number:g}." for mark, number in readings.items()}
    message = f"In {text!r}, the comma could mark decimals or thousands."
    return Unreadable("ambiguous-number", message, "Say which is the decimal mark.", choices, "decimal_mark")


def _not_a_number(text: str) -> Unreadable:
    return Unreadable("wrong-type", f"{text!r} is not a number.", "Give a number, or withhold the value.")
