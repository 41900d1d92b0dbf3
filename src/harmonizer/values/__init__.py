"""Pure parsers of what people type into cells: numbers, units, dates, coordinates and places."""

from harmonizer.values.headers import split_header
from harmonizer.values.missing import is_missing
from harmonizer.values.numbers import format_number, infer_decimal_mark, parse_number
from harmonizer.values.shapes import looks_like_coordinate, looks_like_date, looks_like_time
from harmonizer.values.units import dimension, is_concentration, parse_unit

__all__ = [
    "dimension",
    "format_number",
    "infer_decimal_mark",
    "is_concentration",
    "is_missing",
    "looks_like_coordinate",
    "looks_like_date",
    "looks_like_time",
    "parse_number",
    "parse_unit",
    "split_header",
]
