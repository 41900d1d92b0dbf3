"""Time zones as people name them: `America/Denver`, `UTC-7`, `MST` or `Mountain time`."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

HOURS_BEHIND = {"EST": 5, "CST": 6, "MST": 7, "PST": 8, "AKST": 9, "HST": 10, "EDT": 4, "CDT": 5, "MDT": 6}
HOURS_BEHIND |= {"PDT": 7, "AKDT": 8}
NAMED_ZONES = {"UTC": 0, "GMT": 0} | HOURS_BEHIND
_REGIONS = {"eastern": "New_York", "central": "Chicago", "mountain": "Denver", "pacific": "Los_Angeles"}
_REGIONS |= {"alaska": "Anchorage"}
_SPELLED_OUT = {
    "australian? eastern standard": "Etc/GMT-10",
    "australian? eastern daylight": "Etc/GMT-11",
    "australian? eastern": "Australia/Sydney",
    "australian? central standard": "Australia/Darwin",
    "australian? central( daylight)?": "Australia/Adelaide",
    "australian? western( standard)?": "Etc/GMT-8",
    "(china|beijing)( standard)?": "Etc/GMT-8",
    "indian? standard": "Asia/Kolkata",
    "central european( standard| winter)?": "Etc/GMT-1",
    "central european summer": "Etc/GMT-2",
    "(greenwich mean|universal)": "UTC",
}
"""Names that must not be taken for the North American ones that they hold, and others as common."""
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
LOCAL = "local"
"""Stands for a zone that is not UTC, and is not named."""
_HOURS_AHEAD: dict[str, float] = {
    **{name: -hours for name, hours in NAMED_ZONES.items() if name != "CST"},
    **{"Z": 0, "UT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3},
    **{"BRT": -3, "ART": -3, "SAST": 2, "EAT": 3, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9},
    **{"AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
AMBIGUOUS = ("CST", "IST", "BST", "AST", "GST", "SST", "AMT")
"""Abbreviations that are common in several zones, as CST is in Chicago and in China."""
_ALSO_WORDS = ("WET", "WEST", "EAT", "ART", "SST")
_WHOLE_OFFSET = re.compile(
    r"(?i)\(?(?:UTC|GMT)? ?([-+−–]?) ?(\d\d?)(?::?([0-5]\d)(?::00)?|[.,](\d+))? ?h?\)?"
)
_REGION = re.compile(rf"(?i)(?:{'|'.join(_REGIONS)})(?: standard| daylight)?(?= time|$)")


def zone_in(text: str) -> str | None:
    """The IANA name of the zone that a text mentions.

    >>> [zone_in(each) for each in ("DateTime.MST", "Date Time, GMT-06:00", "time_utc", "Mountain time")]
    ['Etc/GMT+7', 'Etc/GMT+6', 'UTC', 'America/Denver']
    >>> [zone_in(each) for each in ("GMT+05:30", "UTC+5.5", "UTC-7.0", "UTC-3.5", "See UTC_Offset")]
    ['Asia/Kolkata', 'Asia/Kolkata', 'Etc/GMT+7', None, None]
    """
    for name in re.findall(r"[A-Z][a-z]+/[A-Z][\w+-]+(?:/[A-Z]\w+)?", text):
        if is_zone(name):
            return str(name)
    if offset := _OFFSET.search(text):
        hours = float(f"{offset[2]}.{offset[4] or 0}") + int(offset[3] or 0) / 60
        return _of_offset(hours if offset[1] == "+" else -hours)
    for spelled, zone in _SPELLED_OUT.items():
        if re.search(rf"(?i)\b{spelled} time", text):
            return zone
    for name, city in _REGIONS.items():
        if all(re.search(rf"\b{name[0].upper()}{season}T\b", text) for season in "SD") and name != "alaska":
            return f"America/{city}"
    for word in re.findall(r"[A-Za-z]+", text):
        if word.upper() in HOURS_BEHIND and (word.isupper() or len(text) < 30):
            return _fixed(HOURS_BEHIND[word.upper()])
        if word in _HOURS_AHEAD and len(word) > 2 and word not in (*_ALSO_WORDS, "UTC", "GMT"):
            return _of_offset(_HOURS_AHEAD[word])
    if region := re.search(rf"(?i)({'|'.join(_REGIONS)}) (standard |daylight )?time", text):
        if region[2]:
            initials = "AK" if region[1].lower() == "alaska" else region[1][0]
            return _fixed(HOURS_BEHIND[f"{initials}{region[2][0]}T".upper()])
        return f"America/{_REGIONS[region[1].lower()]}"
    # "UTC offset" with no number names no zone.
    is_named = re.search(r"(?i)((?<![a-z])(utc|gmt)(?![a-z])|(?-i:[a-z]UTC|\(TU\)))(?![ _]offset)", text)
    return "UTC" if is_named else None


def _of_offset(ahead: float) -> str | None:
    return _fixed(-int(ahead)) if ahead % 1 == 0 and -12 <= ahead <= 14 else _PART_HOURS.get(ahead)


def _fixed(hours_behind: int) -> str:
    return f"Etc/GMT{hours_behind:+}" if hours_behind else "UTC"


def zone_in_words(name: str) -> str:
    """IANA's names of fixed zones have the sign the other way round.

    >>> zone_in_words("Etc/GMT+7"), zone_in_words("Asia/Kolkata")
    ('UTC-7', 'Asia/Kolkata')
    """
    return re.sub(r"Etc/GMT([-+]\d+)", lambda offset: f"UTC{-int(offset[1]):+}", name)


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def parse_zone(text: str) -> tzinfo | None:
    """The zone that a whole text names. None if it names none, or several.

    >>> [str(parse_zone(each)) for each in ("GMT - 5:00", "-3.5", "CEST", "Europe/Madrid", "Mountain", "CST")]
    ['UTC-05:00', 'UTC-03:30', 'UTC+02:00', 'Europe/Madrid', 'America/Denver', 'None']
    """
    text = text.strip()
    hours = _HOURS_AHEAD.get(text.upper())
    if offset := _WHOLE_OFFSET.fullmatch(text):
        hours = float(f"{offset[2]}.{offset[4] or 0}") + int(offset[3] or 0) / 60
        hours = hours if offset[1] in "+" else -hours
    if hours is not None:
        return timezone(timedelta(hours=hours)) if -12 <= hours <= 14 else None
    if region := _REGION.fullmatch(re.sub("(?i) time$", "", text)):
        text = zone_in(f"{region[0]} time") or ""
    return ZoneInfo(text) if "/" in text and is_zone(text) else None


def zone_named_in(text: str) -> str | None:
    """The zone that a header or sentence mentions, as `parse_zone` takes it, or one of `AMBIGUOUS`.

    >>> [zone_named_in(each) for each in ("Time (GMT - 3:30)", "Uhrzeit MEZ", "time_cst", "Time (est.)")]
    ['GMT - 3:30', 'MEZ', 'CST', None]
    """
    text = re.sub(r"(?<![A-Za-z])[Ee]st(?![A-Za-z])", "", text)  # As a rule, it means "estimated".
    offset = _OFFSET.search(text)
    if offset and "/" not in text[offset.start() - 1 : offset.start()]:
        return re.sub(r"(?i)[ _]offset|[:=](?= ?[-+−])", "", offset[0])
    for word in re.findall(r"[A-Za-z]+", text):
        if word not in _ALSO_WORDS and (word in ("cst", *AMBIGUOUS) or _HOURS_AHEAD.get(word)):
            return str(word.upper())
    return zone_in(text)
