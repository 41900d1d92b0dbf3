"""Times of day."""

import re
from dataclasses import dataclass

from harmonizer.values.unreadable import Unreadable

_ZONE = r"z|utc|gmt|(?:utc|gmt)? ?[-+]\d\d?(?::?\d\d)?|(?:utc|gmt) ?[-+] \d\d?(?::\d\d)?|[a-z]{1,3}t|mes?z"
CLOCK = rf"\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.? ?m\.?|hr?s?|uhr)? ?(?:{_ZONE})?"
"""A time that cannot be mistaken for part of a date."""
_TIME = re.compile(
    rf"(\d\d?)(?:[:h.]?(\d\d)(?:[:.]?(\d\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.? ?m\.?|hr?s?|uhr)? ?({_ZONE})?",
    re.IGNORECASE,
)
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+]) ?(\d\d?)(?::?(\d\d))?")


@dataclass(frozen=True, slots=True)
class Time:
    clock: str
    """`HH:MM` or `HH:MM:SS`."""
    zone: str = ""
    """`Z`, an offset such as `-07:00`, an abbreviation as written, or nothing."""


def parse_time(text: str) -> Time:
    """
    >>> parse_time("1:05 PM"), parse_time("0930Z")
    (Time(clock='13:05', zone=''), Time(clock='09:30', zone='Z'))
    >>> parse_time("25:10")
    Traceback (most recent call last):
    harmonizer.values.unreadable.Unreadable: '25:10' is not a time of day that exists.
    """
    if re.fullmatch(r"0\.\d{3,}", text):
        minutes = round(float(text) * 1440)
        likely = {f"{minutes // 60:02}:{minutes % 60:02}": "As a fraction of a day."}
        raise Unreadable("ambiguous-time", f"{text!r} may be a fraction of a day.", "Give HH:MM.", likely)
    match = _TIME.fullmatch(text)
    if not match or not (match[2] or match[4] or re.fullmatch(r"(?i)\d\d? ?uhr", text)):
        raise Unreadable("wrong-type", f"{text!r} is not a time of day.", "Give the time as HH:MM.")
    hour, minute, second, half = int(match[1]), match[2] or "00", match[3], (match[4] or "").lower()
    if half and 1 <= hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif half == ("p" if hour == 0 else "a"):
        hour = 99
    clock = f"{hour:02}:{minute}" + (f":{second}" if second else "")
    if re.fullmatch(r"\d\d?\.\d\d", text):
        message = f"{text!r} could be hours and minutes, or decimal hours."
        likely = {clock: "As hours and minutes."} if minute < "60" and hour < 24 else {}
        raise Unreadable("ambiguous-time", message, "Give the time as HH:MM.", likely)
    if clock > "24:00:00" or minute > "59" or (second or "") > "59":
        raise Unreadable(
            "impossible-time", f"{text!r} is not a time of day that exists.", "Correct the time."
        )
    return Time(clock, _zone((match[5] or "").upper()))


def _zone(text: str) -> str:
    if offset := _OFFSET.fullmatch(text):
        text = f"{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    return "Z" if text in ("UTC", "GMT", "+00:00", "-00:00") else text


class ZonedClock(str):
    """A time of day, as `HH:MM`, whose cell names its zone. The engine converts it once it knows the date."""

    zone: str

    def __new__(cls, time: Time) -> "ZonedClock":
        clock = super().__new__(cls, time.clock)
        clock.zone = time.zone
        return clock
