"""Find the decimal mark of each column. `1,234` and `1.234` are ambiguous, so they decide nothing."""

import re
from collections.abc import Sequence

_SAMPLE = 300


def _decimal_pattern(mark: str, other: str) -> re.Pattern[str]:
    """Build a pattern for numbers in which `mark` cannot be a thousands separator."""
    decimal = rf"\d*[{mark}](\d\d?|\d{{4,}})|(0|\d{{4,}})[{mark}]\d+|\d{{1,3}}([{other} ]\d{{3}})+[{mark}]\d+"
    return re.compile(
        rf"^[<>]? ?[-+−–(]?({decimal})([eE][-+]?\d+)?( ?[%°]\w?| [^\W\d].*|[-−–)])?$", re.MULTILINE
    )


_DECIMAL_PATTERNS = {".": _decimal_pattern(".", ","), ",": _decimal_pattern(",", ".")}


def decimal_marks(columns: Sequence[Sequence[str]], has_points: Sequence[bool]) -> list[str]:
    """Return each column's decimal mark, or "". `has_points` says where the format implies a point.

    >>> decimal_marks([["6,5"], ["1,234"], ["1.234"], ["soil"]], [False] * 4)
    [',', ',', '', '']
    """
    samples = ["\n".join(values[:: len(values) // _SAMPLE + 1]) for values in columns]
    shown = [
        {mark for mark, pattern in _DECIMAL_PATTERNS.items() if mark in text and pattern.search(text)}
        for text in samples
    ]
    in_file = set().union(*shown)
    marks = []
    for text, own, points in zip(samples, shown, has_points, strict=True):
        separators = set(re.findall(r"^[-+−–]?\d+([.,])\d{3}$", text, re.MULTILINE)) if not own else set()
        if separators == {"."} and points:
            own = {"."}
        # Coordinates are often pasted with points into a file of commas, so that alone rules out no point.
        elif separators and (in_file in ({"."}, separators) or (in_file == {","} and _has_hundreds(text))):
            own = in_file
        marks.append(min(own) if len(own) == 1 else "")
    return marks


def _has_hundreds(text: str) -> bool:
    """Whether whole numbers such as `980` stand beside `1.210`, which would be tiny as a decimal."""
    return bool(re.search(r"(?m)^[-+−–]?\d{3}$", text)) and not re.search(r"\d{3}\.", text)
