"""Time zones as people name them: `America/Denver`, `UTC-7`, `MST` or `Mountain time`."""

import re
from zoneinfo import ZoneInfo

HOURS_BEHIND = {"EST": 5, "CST": 6, "MST": 7, "PST": 8, "AKST": 9, "HST": 10, "EDT": 4, "CDT": 5, "MDT": 6}
HOURS_BEHIND |= {"PDT": 7, "AKDT": 8}
NAMED_ZONES = {"UTC": 0, "GMT": 0} | HOURS_BEHIND
_REGIONS = {"eastern": "New_York", "central": "Chicago", "mountain": "Denver", "pacific": "Los_Angeles"}
_OFFSET = re.compile(
    r"(?i)(?<![a-z])(?:UTC|GMT)(?:[ _]offset)?[ :=]*([-+−]) ?(\d\d?)(?::?(\d\d)(?!\d)|[.,](\d+)|(?!\d))"
)
_PART_HOURS = {
    -9.5: "Pacific/Marquesas",
    4.5: "Asia/Kabul",
    5.5: "Asia/Kolkata",
    5.75: "Asia/Kathmandu",
    6.5: "Asia/Yangon",
    9.5: "Australia/Darwin",
}
"""IANA has fixed zones for whole hours only. These keep their offset all year."""


def zone_in(text: str) -> str | None:
    """The IANA name of the zone that a text mentions.

    >>> [zone_in(each) for each in ("DateTime.MST", "Date Time, GMT-06:00", "time_utc", "Mountain time")]
    ['Etc/GMT+7', 'Etc/GMT+6', 'UTC', 'America/Denver']
    >>> [zone_in(each) for each in ("GMT+05:30", "UTC+5.5", "UTC-7.0", "UTC-3.5")]
    ['Asia/Kolkata', 'Asia/Kolkata', 'Etc/GMT+7', None]
    """
    for name in re.findall(r"[A-Z][a-z]+/[A-Z][\w+-]+(?:/[A-Z]\w+)?", text):
        if is_zone(name):
            return str(name)
    if offset := _OFFSET.search(text):
        hours = float(f"{offset[2]}.{offset[4] or 0}") + int(offset[3] or 0) / 60
        ahead = hours if offset[1] == "+" else -hours
        return _fixed(-int(ahead)) if ahead.is_integer() and -12 <= ahead <= 14 else _PART_HOURS.get(ahead)
    for word in re.findall(r"[A-Za-z]+", text):
        if word.upper() in HOURS_BEHIND and (word.isupper() or len(text) < 30):
            return _fixed(HOURS_BEHIND[word.upper()])
    if region := re.search(rf"(?i)({'|'.join(_REGIONS)}) (standard |daylight )?time", text):
        if region[2]:
            return _fixed(HOURS_BEHIND[f"{region[1][0]}{region[2][0]}T".upper()])
        return f"America/{_REGIONS[region[1].lower()]}"
    return "UTC" if re.search(r"(?i)(?<![a-z])(utc|gmt)(?![a-z])|(?-i:[a-z]UTC)", text) else None


def _fixed(hours_behind: int) -> str:
    return f"Etc/GMT{hours_behind:+}" if hours_behind else "UTC"


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True
