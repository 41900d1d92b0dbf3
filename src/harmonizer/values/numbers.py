"""Numbers, with either decimal mark."""

import math
import re
from collections.abc import Iterable
from typing import Literal

DecimalMark = Literal[".", ","]

_PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d*)?"),
}
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_TIMES_TEN = re.compile(r"\s*[x×*]\s*10\^(?=[-+]?\d)")
_ACCOUNTING = re.compile(r"\( ?([\d.,][\d.,' ]*?) ?\)|([\d.,][\d.,' ]*?) ?-")
_DIGITS = re.compile(r"\d[\d.,]*\d")
_LOOKALIKES = str.maketrans("−–—‐‑\u00a0\u202f\u2009", "-----   ")


def tidy(text: str) -> str:
    """Replace typographic minus signs and spaces with plain ones."""
    return text.strip() if text.isascii() else text.translate(_LOOKALIKES).strip()


def parse_number(text: str, decimal_mark: str | None = None) -> float | None:
    """Parse a finite number, or return None. With no mark given, `1,5` is read, but not `1,500`.

    >>> parse_number("1.234,5", ","), parse_number("1,5"), parse_number("−3e2")
    (1234.5, 1.5, -300.0)
    >>> parse_number("1,500"), parse_number("5 m")
    (None, None)
    """
    text = _TIMES_TEN.sub("e", tidy(text))
    if not decimal_mark:
        if "," in text and _EITHER.fullmatch(text):
            return None
        number = parse_number(text, ".")
        return parse_number(text, ",") if number is None and "," in text else number
    if _GROUPED[decimal_mark].fullmatch(text):
        text = re.sub("[, ']" if decimal_mark == "." else "[. ']", "", text)
    if decimal_mark == ",":
        text = text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        return None
    number = float(text)
    return number if math.isfinite(number) else None


def with_leading_minus(text: str) -> str:
    """Respell a negative number that is written as in accounts. Any other text stays as it is.

    >>> [with_leading_minus(text) for text in ("(0.14)", "1 210,5−", "5-10")]
    ['-0.14', '-1 210,5', '5-10']
    """
    match = _ACCOUNTING.fullmatch(tidy(text))
    return f"-{match[1] or match[2]}" if match else text


def infer_decimal_mark(texts: Iterable[str]) -> DecimalMark | None:
    """The decimal mark that the numbers in the texts use. None if they show neither or both.

    >>> infer_decimal_mark(["1,250", "0,5 m"]), infer_decimal_mark(["1,250", "980"])
    (',', None)
    """
    joined = "\n".join(texts)
    if "," not in joined:
        return "." if any(not _EITHER.fullmatch(n[0]) for n in re.finditer(r"\d*\.\d+", joined)) else None
    marks: set[DecimalMark] = set()
    for digits in set(_DIGITS.findall(joined)):
        if digits.isdigit() or _EITHER.fullmatch(digits):
            continue
        if parse_number(digits, ".") is not None:
            marks.add(".")
        elif parse_number(digits, ",") is not None:
            marks.add(",")
    return marks.pop() if len(marks) == 1 else None


def format_number(number: float) -> str:
    """The shortest digits that give the number, never with an exponent.

    >>> [format_number(number) for number in (5.0, 0.07, 1e-07, -0.0)]
    ['5', '0.07', '0.0000001', '0']
    """
    text = repr(float(number) + 0.0)
    if "e" in text:
        from decimal import Decimal

        return format(Decimal(text), "f")
    return text.removesuffix(".0")
