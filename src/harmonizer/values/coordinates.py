"""Latitudes and longitudes in decimal degrees, in degrees and minutes, or in UTM."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from harmonizer.values.numbers import format_number, tidy
from harmonizer.values.unreadable import Unreadable

_WORDS = re.compile(r"(?i)(?<![a-z])(?:(n)orth|(s)outh|(e)ast|(w)est)(?![a-z])")
_LABELS = re.compile(r"(?i)(?<![a-z])(?:lat(?:itude)?|lon(?:g(?:itude)?)?)[:=.]?|[()\[\]]")
_NUMBER = r"\d+(?:\.\d*|,\d+)?"
_DEGREE = r"\s*(?:[°º˚⁰*?�]|Â°|deg(?:rees?)?\.?|[do](?=\s*\d))\s*"
_MINUTE = r"\s*(?:['′’‘´`]|min\.?|m)\s*"
_SECOND = r"\s*(?:[\"″”“]|['′’´]{2}|sec\.?)"
_ANGLE = re.compile(
    rf"([NSEWnsew])?\s*([-+])?\s*({_NUMBER}|\.\d+)(?:(?:{_DEGREE}|[\s:_-]+)({_NUMBER})"
    rf"(?:(?:{_MINUTE}|[\s:_-]+)({_NUMBER})(?:{_SECOND}|{_MINUTE})?|{_MINUTE})?|{_DEGREE})?[\s_]*([NSEWnsew])?"
)
SIDE_WORDS = {
    "norte": "N",
    "nord": "N",
    "sur": "S",
    "sul": "S",
    "sud": "S",
    "süd": "S",
    "este": "E",
    "leste": "E",
}
SIDE_WORDS |= {"est": "E", "ost": "E", "l": "E", "oeste": "W", "ouest": "W"}
_OTHER_WORDS = re.compile(rf"(?i)(?<![a-z])({'|'.join(SIDE_WORDS)})(?![a-z])")
LETTER_O = re.compile(r"(?<![A-Za-z])O(?![A-Za-z])")
"""It is west in Spanish, Portuguese and French, and east in German."""
_PACKED = re.compile(r"(?<![\d.,])(\d{3,7})([.,]\d+)?(?![\d°º])")
_LETTERED_PACKED = re.compile(
    r"(?:[NSEW] ?\d{4,7}(?:\.\d+)?[ ,;/]*){1,2}|(?:\d{4,7}(?:\.\d+)?[ ,]?[NSEW][ ,;/]*){1,2}"
)
_ISO_6709 = re.compile(
    r"([-+]\d\d(?:\d\d){0,2}(?:\.\d+)?)([-+]\d{3}(?:\d\d){0,2}(?:\.\d+)?)(?:[-+][\d.]+)?(?:CRS\w+)?/?"
)
_POINT = re.compile(r"(?i)point ?\( ?(\S+) (\S+?) ?\)")
_UTM = re.compile(
    r"(?i)(?:utm )?(?:zone )?(\d\d? ?[c-x])[ ,;:]+(?:e ?)?(0?\d{6}(?:\.\d+)?) ?m? ?e?[ ,;/]+"
    r"(?:n ?)?(\d{5,8}(?:\.\d+)?) ?m? ?n?"
)
_ZONE_IN_TEXT = re.compile(r"(?i)(?:zone|utm)[\W_]*(\d\d?)(?!\d) ?(north|south|[c-hj-np-x](?![a-z]))?")
_EPSG = re.compile(r"(?<![\d.])(326|327|269)(\d\d)(?![\d.]?\d)")
_ZONE = re.compile(r"(?i)(?:utm ?)?(?:zone ?)?(\d\d?) ?(north|south|[c-hj-np-x])")


@dataclass(frozen=True, slots=True)
class Angle:
    degrees: float
    hemisphere: str = ""
    """`N`, `S`, `E` or `W` if a letter said so."""
    signed: bool = False
    """Whether a letter or a sign said which side it is on."""
    has_minutes: bool = False


def parse_angle(text: str) -> Angle:
    """
    >>> parse_angle("76°20'30\\"W").degrees, parse_angle("40 48.078").degrees
    (-76.34166667, 40.8013)
    >>> parse_angle("40 75.0")
    Traceback (most recent call last):
    harmonizer.values.unreadable.Unreadable: '40 75.0' has 60 or more minutes or seconds.
    """
    match = _ANGLE.fullmatch(_clean(text)) if len(text) < 60 else None
    if not match or (match[1] and match[6]):
        raise _not_coordinates(text)
    letter, sign = (match[1] or match[6] or "").upper(), match[2]
    parts = [part.replace(",", ".") for part in match.group(3, 4, 5) if part]
    if any("." in part for part in parts[:-1]):
        raise _not_coordinates(text)
    if any(float(part) >= 60 for part in parts[1:]):
        raise Unreadable("impossible-coordinates", f"{text!r} has 60 or more minutes or seconds.", _HOW)
    if sign == "-" and letter in ("N", "E"):
        raise Unreadable("impossible-coordinates", f"{text!r} has both a minus sign and {letter}.", _HOW)
    size = round(sum(float(part) / 60**place for place, part in enumerate(parts)), 8)
    return Angle(
        -size if sign == "-" or letter in ("S", "W") else size, letter, bool(letter or sign), len(parts) > 1
    )


def parse_point(text: str) -> tuple[Angle, Angle]:
    """Parse a cell of two angles. Latitude comes first, unless letters or labels say otherwise.

    >>> [angle.degrees for angle in parse_point("80.4234 W, 37.2284 N")]
    [37.2284, -80.4234]
    """
    if len(text) > 120:
        raise _not_coordinates(text)
    if point := _POINT.fullmatch(text):
        return parse_angle(point[2]), parse_angle(point[1])
    if iso := _ISO_6709.fullmatch(text):
        latitude, longitude = (unpack(part) if part[4:5].isdigit() else part for part in iso.groups())
        return parse_angle(latitude), parse_angle(longitude)
    if utm := _UTM.fullmatch(text):
        return from_utm(float(utm[2]), float(utm[3]), utm[1])
    plain, found = _clean(text), set()
    for gap in re.finditer(r"\s*[,;/|]\s*|[\s_]+|(?<=[NSEW])(?=[-\d])|(?<=[\d'\"])(?=[NSEW]\s*\d)", plain):
        try:
            first, second = parse_angle(plain[: gap.start()]), parse_angle(plain[gap.end() :])
        except Unreadable:
            continue
        alike = bool(first.hemisphere) == bool(second.hemisphere) and first.has_minutes == second.has_minutes
        if alike and not re.fullmatch(r"-?\d+,\d+", plain):
            found.add((first, second))
    if len(found) != 1:
        raise _not_coordinates(text)
    first, second = found.pop()
    backwards = first.hemisphere in ("E", "W") or re.match(r"(?i)\W*lon", text)
    return (second, first) if backwards else (first, second)


def is_point(text: str) -> bool:
    """Whether a cell holds both a latitude and a longitude."""
    try:
        return max(abs(angle.degrees) for angle in parse_point(LETTER_O.sub("W", text))) <= 360
    except Unreadable:
        return False


def from_utm(easting: float, northing: float, zone: str) -> tuple[Angle, Angle]:
    """Convert UTM to latitude and longitude on WGS 84. The zone ends in `N`, `S` or a band's letter."""
    match = _ZONE.fullmatch(zone.strip())
    if not match or not 1 <= int(match[1]) <= 60:
        message = (
            f"{zone!r} is not a UTM zone with its hemisphere." if zone else "The UTM zone is not stated."
        )
        likely = {zone + side: f"Zone {zone}, {name}." for side, name in (("N", "north"), ("S", "south"))}
        fix = "Give the zone and hemisphere, such as 13N."
        raise Unreadable("unknown-zone", message, fix, likely if zone.isdigit() else {}, "utm_zone")
    if not (100_000 <= easting <= 900_000 and 0 <= northing <= 10_000_000):
        message = (
            f"Easting {format_number(easting)} and northing {format_number(northing)} lie in no UTM zone."
        )
        raise Unreadable("impossible-coordinates", message, _HOW)
    number, letter = int(match[1]), match[2].upper()
    # `S` is also the band from 32 to 40 degrees north, where these northings lie.
    if letter == "S" and 3_540_000 <= northing <= 4_440_000:
        message = f"In {zone!r}, S could be the southern hemisphere or a band in the northern one."
        likely = {f"{number}N": "32 to 40 degrees north.", f"{number} south": "50 to 58 degrees south."}
        raise Unreadable("unknown-zone", message, "Give the hemisphere.", likely, "utm_zone")
    south = letter in ("S", "SOUTH") or letter < "N"
    longitude, latitude = _projection(number, south)(easting, northing, inverse=True)
    return Angle(round(latitude, 6), signed=True), Angle(round(longitude, 6), signed=True)


def format_point(latitude: float, longitude: float) -> str:
    return f"{format_number(latitude)} {format_number(longitude)}"


@cache
def _projection(zone: int, south: bool) -> Any:
    from pyproj import Proj

    return Proj(proj="utm", zone=zone, south=south, ellps="WGS84")


def unpack(text: str, with_seconds: bool | None = None) -> str:
    """Part degrees from the minutes and seconds that are run together with them.

    With no `with_seconds`, the number of digits tells.

    >>> unpack("4530.25N 12230.5W"), unpack("-1223015"), unpack("53015", with_seconds=True)
    ("45°30.25'N 122°30.5'W", '-122°30\\'15"', '5°30\\'15"')
    """

    def parted(match: re.Match[str]) -> str:
        digits, fraction = match[1], match[2] or ""
        if len(digits) > 5 if with_seconds is None else with_seconds:
            return f"{digits[:-4] or 0}°{digits[-4:-2]}'{digits[-2:]}{fraction}\""
        return f"{digits[:-2]}°{digits[-2:]}{fraction}'"

    return _PACKED.sub(parted, text)


def packing_of(texts: Sequence[str], limit: int) -> str:
    """Say what is run together in bare numbers that are all too large for degrees. Blank if nothing is.

    >>> packing_of(["4530.25", "4531"], 90), packing_of(["453015"], 90), packing_of(["457015"], 90)
    ('degrees and minutes', 'degrees, minutes and seconds', '')
    """
    if not all(re.fullmatch(r"-?\d{3,7}([.,]\d+)?", text) for text in texts):
        return ""
    if all(abs(float(text.replace(",", "."))) <= 360 for text in texts):
        return ""
    for name, with_seconds in (("degrees and minutes", False), ("degrees, minutes and seconds", True)):
        with suppress(Unreadable):
            if all(abs(parse_angle(unpack(text, with_seconds)).degrees) <= limit for text in texts):
                return name
    return ""


def _clean(text: str) -> str:
    text = _WORDS.sub(lambda match: match[0][0].upper(), tidy(text))
    text = _OTHER_WORDS.sub(lambda match: SIDE_WORDS[match[0].lower()], text)
    text = unpack(text) if _LETTERED_PACKED.fullmatch(text) else text
    text = re.sub(r"(?<=\d)m ?([\d.]+)s", r"'\1''", text)  # Seconds, not south.
    return _LABELS.sub("", text).strip()


_HOW = "Give latitude and longitude in decimal degrees, such as 46.03 -89.67."


def _not_coordinates(text: str) -> Unreadable:
    return Unreadable("wrong-type", f"{text!r} cannot be read as coordinates.", _HOW)


def utm_zones_in(text: str) -> list[tuple[str, str]]:
    """The number of each UTM zone that a text names, with its hemisphere or band if stated.

    >>> utm_zones_in("WGS84 UTM zone 13N"), utm_zones_in("EPSG:32719"), utm_zones_in("Easting_UTM13")
    ([('13', 'N')], [('19', 'SOUTH')], [('13', '')])
    """
    codes = _EPSG.findall(text) if "epsg" in text.lower() else []
    zones = [(number, "SOUTH" if series == "327" else "N") for series, number in codes]
    zones += _ZONE_IN_TEXT.findall(text)
    return [(str(int(number)), side.upper()) for number, side in zones if 1 <= int(number) <= 60]


def metres_between(a: Any, b: Any) -> Any:
    """The distance on WGS 84 between two pairs of latitude and longitude, or two pairs of arrays of them.

    >>> round(metres_between((38.92, -106.95), (38.921, -106.95)))
    111
    """
    return _ellipsoid().inv(a[1], a[0], b[1], b[0])[2]


@cache
def _ellipsoid() -> Any:
    from pyproj import Geod

    return Geod(ellps="WGS84")
