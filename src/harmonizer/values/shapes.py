"""Cheap tests of what a text looks like. They do not say that it is valid."""

import re

from harmonizer.values.dates import MONTHS

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = (
    r"(?:[01]?\d|2[0-4])[:h][0-5]\d(?::[0-5]\d(?:\.\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|[a-z]{3}|[-+]\d\d:?\d*)?"
)
_DATE = re.compile(
    rf"(?:[12]\d{{3}}[-/.]\d\d?[-/.]\d\d?|[12]\d{{3}}[-/](?:0\d|1[0-2])|\d\d?/[12]\d{{3}}"
    rf"|\d\d?([-/.])\d\d?\1(?:\d\d|[12]\d{{3}})|(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d"
    rf"|(?:\d{{1,4}}(?:st|nd|rd|th)?[-/. ]*)?{_MONTH}[-/., ]*\d{{1,4}}(?:(?:st|nd|rd|th)?[-/., ]+\d{{2,4}})?)"
    rf"\.?(?:[t ,]+{_TIME})?",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    rf"(?:\d\d?(?:er|[º°])?[-/. ]*(?:de )?(?:[ivx]{{1,4}}(?=\W+\d{{4}})|([^\W\d_]{{3,}}))"
    rf"[-/. ]+(?:del? )?(?:[12]\d)?\d\d|([^\W\d_]{{3,}})[-/. ]+(?:del? )?[12]\d{{3}})(?:[ ,]+{_TIME})?",
    re.IGNORECASE,
)
_CLOCK = re.compile(rf"{_TIME}|\d\d? ?[ap]\.?m\.?", re.IGNORECASE)
_DEGREES = r"\d{1,3}(?:[.,]\d+)?"
_MARKED = rf"{_DEGREES}(?:[°º˚d:'′’\"″” ]+\d\d?(?:[.,]\d+)?){{0,2}}[°º˚'′’\"″” ]*"
_ANGLE = (
    rf"(?:[NSEW] ?{_MARKED}|{_MARKED}[NSEW]|[-−]?(?=\d+ ?[°º˚] ?\d){_MARKED}|[-−+]?\d{{1,3}}[.,]\d{{3,}}°?)"
)
_COORDINATE = re.compile(rf"\(?{_ANGLE}(?:[ ,;/]+{_ANGLE})?\)?")


def looks_like_date(text: str) -> bool:
    """Whether the text looks like a date with at least a month, with or without a time. A year does not.

    >>> [looks_like_date(text) for text in ("2021-04-15", "26-Sep-15", "10/3/14 9:05", "2021", "0-10")]
    [True, True, True, False, False]
    """
    if _DATE.fullmatch(text):
        return True
    if not (match := _IN_WORDS.fullmatch(text)):
        return False
    word = (match[1] or match[2] or "").lower()
    # Without a day, `set` and `out` are more often English words than Portuguese months.
    return word in MONTHS or not word or (not match[2] and word in ("set", "out"))


def looks_like_time(text: str) -> bool:
    """Whether the text looks like a time of day on its own.

    >>> [looks_like_time(text) for text in ("13:33", "1:05 PM", "1333")]
    [True, True, False]
    """
    return bool(_CLOCK.fullmatch(text))


def looks_like_coordinate(text: str) -> bool:
    """Whether the text looks like one angle or two, with hemispheres, minutes or at least three decimals.

    >>> [looks_like_coordinate(text) for text in ("40°48.078'N", "37.2284 N 80.4234 W", "-93.5812", "7.5")]
    [True, True, True, False]
    """
    return bool(_COORDINATE.fullmatch(text))
