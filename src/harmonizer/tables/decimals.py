"""Which decimal mark the numbers of each column use. `1,234` and `1.234` alone show nothing."""

import re
from collections.abc import Sequence

_SAMPLE = 300


def _proof(mark: str, other: str) -> re.Pattern[str]:
    """Matches a line holding a number in which `mark` cannot be a thousands separator."""
    decimal = rf"\d*[{mark}](\d\d?|\d{{4,}})|(0|\d{{4,}})[{mark}]\d+|\d{{1,3}}([{other} ]\d{{3}})+[{mark}]\d+"
    return re.compile(rf"^[<>]? ?[-+−]?({decimal})([eE][-+]?\d+)?( ?[%°]\w?| [^\W\d].*)?$", re.MULTILINE)


_PROOFS = {".": _proof(".", ","), ",": _proof(",", ".")}


def decimal_marks(columns: Sequence[Sequence[str]], has_points: Sequence[bool]) -> list[str]:
    """`has_points` says of each column whether its file's format implies a decimal point.

    >>> decimal_marks([["6,5"], ["1,234"], ["1.234"], ["soil"]], [False] * 4)
    [',', ',', '', '']
    """
    samples = ["\n".join(values[:: len(values) // _SAMPLE + 1]) for values in columns]
    shown = [
        {mark for mark, proof in _PROOFS.items() if mark in text and proof.search(text)} for text in samples
    ]
    in_file = set().union(*shown)
    marks = []
    for text, own, points in zip(samples, shown, has_points, strict=True):
        separators = set(re.findall(r"^[-+]?\d+([.,])\d{3}$", text, re.MULTILINE)) if not own else set()
        if separators == {"."} and points:
            own = {"."}
        # Coordinates are often pasted with points into a file of commas, so a point is never ruled out.
        elif separators and (in_file == {"."} or in_file == separators):
            own = in_file
        marks.append(min(own) if len(own) == 1 else "")
    return marks
