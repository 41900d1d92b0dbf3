"""Turn a typed workbook cell into text. A number format may add to a value, but never rounds it."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from harmonizer.tables.cells import normalize

_LITERAL = r'"[^"]*"|\\.'
_NUMBER_FORMAT = re.compile(rf"((?:{_LITERAL})*)([#,]*0*)(?:\.(0*)#*)?((?:{_LITERAL}|[ %°])*)")


def as_text(value: object) -> str:
    """
    >>> [as_text(value) for value in (7.0, 0.1 + 0.2, 2e-05, True, datetime(2021, 5, 3, 9, 59, 59, 999000))]
    ['7', '0.3', '0.00002', 'TRUE', '2021-05-03 10:00']
    """
    match value:
        case bool():
            return str(value).upper()
        case float():
            text = f"{value + 0.0:.15g}"
            if value.is_integer() and abs(value) < 2**53:
                return str(int(value))
            return f"{Decimal(text):f}" if "e" in text and 1e-12 < abs(value) < 1 else text
        case datetime():
            rounded = min(value, datetime(9999, 12, 31)) + timedelta(milliseconds=500)
            return f"{rounded.date()} {as_text(rounded.time().replace(microsecond=0))}"
        case time():
            seconds = value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
            return as_text(timedelta(seconds=seconds))
        case timedelta():
            minutes, second = divmod(round(abs(value.total_seconds())), 60)
            sign = "-" * (value < timedelta())
            return f"{sign}{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if second else "")
    return normalize(str(value)).replace("\r\n", "\n").replace("\0", "")


def with_format(value: object, code: str, is_name: bool = False) -> str | None:
    """Apply a number format that carries meaning, or return None. Only names keep trailing zeros.

    >>> with_format(7.0, "000"), with_format(0.255, "0%"), with_format(3.1, "0.00", is_name=True)
    ('007', '25.5%', '3.10')
    >>> with_format(date(2021, 5, 1), "mmm-yy"), with_format(5.0, '0" cm"'), with_format(3.1, "0.00")
    ('2021-05', '5 cm', '3.1')
    """
    if type(value) is date:
        parts = date_parts(code)
        if parts == {"y"} and (value.month, value.day) == (1, 1):
            return str(value.year)
        return value.isoformat()[:7] if parts == {"y", "m"} and value.day == 1 else None
    if type(value) not in (int, float) or not isinstance(value, int | float):
        return None
    percent = "%" in re.sub(_LITERAL, "", code)
    text = as_text(float(value) * 100 if percent else float(value))
    match = _NUMBER_FORMAT.fullmatch(_first_section(code))
    # Another section may word negative numbers differently, as in `0"N";0"S"`.
    if not match or "e" in text or "," in match[2][-1:] or (value < 0 and ";" in code):
        return text + "%" * percent
    prefix, suffix = (re.sub(r'\\(.)|"', r"\1", part) for part in (match[1], match[4]))
    whole, _, fraction = text.lstrip("-").partition(".")
    fraction = fraction.ljust(len(match[3] or ""), "0") if is_name else fraction
    number = whole.zfill(match[2].count("0")) + ("." + fraction if fraction else "")
    return f"{prefix}{'-' * (value < 0)}{number}{suffix}"


@lru_cache(maxsize=256)
def _first_section(code: str) -> str:
    return re.sub(r"\[[^]]*\]|[_*].", "", code).partition(";")[0]


@lru_cache(maxsize=256)
def date_parts(code: str) -> frozenset[str]:
    """Which of y, m, d, h and s a format shows."""
    return frozenset(re.sub(_LITERAL, "", _first_section(code)).lower()) & frozenset("ymdhs")


def hides_year(code: str) -> bool:
    return date_parts(code) == {"m", "d"}


def carries_meaning(code: str) -> bool:
    if parts := date_parts(code):
        return parts in ({"y"}, {"y", "m"}, {"m", "d"})
    return bool(re.search(r'%|00|\.0|["\\]', code))
