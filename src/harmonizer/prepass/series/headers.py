"""What a header, or a variable's name in a long table, says about depth, date and sensor."""

import re
from dataclasses import dataclass
from functools import lru_cache

from harmonizer.prepass.headers.cues import pattern, words
from harmonizer.values.lengths import midpoint

_NUMBER = r"\d+(?:[.p]\d+)?"
_DEPTH = re.compile(
    rf"(?<![\d.])(?:(?<![a-z])({_NUMBER})(-| to |to| - | ))?({_NUMBER}) ?(cm|mm|m|inch(?:es)?|in|ft)"
    r"(?![a-z\d/])(?! ?h2o)"
)
_VARIABLE_THEN_NUMBER = re.compile(r"\b(vwc|swc|gwc|swp|sm|moisture|temp|tsoil|ts|st|x)(?=\d)")
_BY_VOLUME = re.compile(r"(?<![a-z])c?m ?3 ?(/|per)? ?c?m ?-? ?3")
_SCAN_DEPTH = re.compile(r"(?i)^SMS[.\w-]*:-(\d+)")
_DWD_DEPTH = re.compile(r"V_TE(\d{3})M?")
_RODS = re.compile(r"(?<![\d.-])(?=\d+(?:\.\d+)? ?(?:cm|in) (?:rod|prong|tine)s?\b)")
_X_FOR_POINT = re.compile(r"(?<=_)(0x\d{1,3}|[1-4]x\d\d)(?=m?(_|$))")
_POSITION = re.compile(r"(?i)_\d+_\d+_(\d+|A)$")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"(?i)(?<![\d.])(?:(?:19|20)\d\d([-/._]?)[01]\d\1[0-3]\d|\d\d?([-/.])\d\d?\2(?:19|20)?\d\d"
    rf"|\d\d?([- ]?){_MONTH}\3(?:19|20)?\d\d)(?: 00:00:00)?(?![\d.]| ?[cm]m)"
)
_SENSOR_NUMBER = re.compile(r"(?<![a-z])(?:port|sensor|probe|s|p|ch|channel) ?(\d\d?)(?![\d.])")


@dataclass(frozen=True)
class Depth:
    metres: float
    doubt: str = ""


@lru_cache(maxsize=8192)
def depth_of(header: str) -> Depth | None:
    """
    >>> [depth_of(each).metres for each in ("VWC_2_at_35cm", "SM_0_10cm", "Moisture..2in..pct", "WP-0.5m")]
    [0.35, 0.05, 0.0508, 0.5]
    """
    if scan := _SCAN_DEPTH.match(header):
        return Depth(midpoint([scan[1]], "in") or 0)
    if dwd := _DWD_DEPTH.fullmatch(header):
        return Depth(midpoint([dwd[1]], "cm") or 0)
    if _RODS.search(words(header)) and (rods := depth_of(_RODS.sub("0-", words(header)))):
        return Depth(rods.metres, f"The rods of {header!r} were taken to go down from the surface.")
    if crossed := _X_FOR_POINT.search(header):
        metres = float(crossed[0].replace("x", "."))
        return Depth(metres, f"In {header!r}, {crossed[0]} was read as {metres:g} m.")
    text = _BY_VOLUME.sub(" ", words(header).replace('"', "in "))
    matches = list(_DEPTH.finditer(_VARIABLE_THEN_NUMBER.sub(r"\1 ", text)))
    if not matches:
        return None
    if len(matches) == 2 and re.fullmatch(
        r" ?(-|to) ?", matches[0].string[matches[0].end() : matches[1].start()]
    ):
        return Depth(midpoint([each[0].replace("p", ".") for each in matches], "m") or 0)
    # Beside a depth, a length in metres is more likely a distance.
    match = min(matches, key=lambda each: each[4] == "m")
    first, joint, last, unit = (part and part.replace("p", ".") for part in match.groups())
    ends, doubt = (
        [last],
        f"{header!r} has several lengths; {match[0]} was read as the depth." * (len(matches) > 1),
    )
    if first and float(first) < float(last) and (joint != " " or float(first) % 5 == 0):
        ends = [first, last]
        # A small number before a depth may count sensors, and `0_5m` may be half a metre.
        if 0 < float(first) < 5 or (joint == " " and (float(first) or unit == "m")):
            doubt = f"{header!r} was read as the range from {first} to {last} {unit}."
    elif first and joint == " " and last == "5" and unit == "cm" and float(first) % 5 == 2:
        if float(first) > 5:
            ends = [f"{first}.5"]
        doubt = f"{header!r} was read as {ends[0]} cm."
    elif (
        unit == "cm" and (dotted := re.fullmatch(r"(\d+)\.(\d+[05])", last)) and dotted[2] not in ("25", "75")
    ):
        # R writes both `0-10cm` and `1_10cm` with a dot.
        ends = list(dotted.groups()) if int(dotted[1]) % 5 == 0 else [dotted[2]]
        doubt = f"{header!r} was read as {' to '.join(ends)} cm."
    return Depth(midpoint(ends, unit) or 0, doubt)


def without_depth(header: str) -> str:
    return _DEPTH.sub(" ", words(header))


def date_of(header: str) -> str:
    """
    >>> date_of("VWC_2018-06-05"), date_of("X6.5.18"), date_of("SWC_1_2_10")
    ('2018-06-05', '6.5.18', '')
    """
    return match[0] if (match := _DATE.search(header)) else ""


def without_date(header: str) -> str:
    return _DATE.sub(" ", header)


def bare_numbers(header: str) -> list[float]:
    """The numbers that may be a depth without its unit. AmeriFlux's `_1_2_1` are positions.

    >>> bare_numbers("SOIL_MOISTURE_20_DAILY"), bare_numbers("vwc15 (m3/m3)"), bare_numbers("SWC_1_2_1")
    ([20.0], [15.0], [])
    """
    if _POSITION.search(header):
        return []
    text = _SENSOR_NUMBER.sub(" ", pattern("sensor_models").sub(" ", words(without_date(header))))
    text = re.sub(
        r"(?<![a-z])c?m ?-? ?3(?!\d)|h2o|g ?-1|s/?n \d+|\b(plot|site|pit|station|rep|r) ?\d+", " ", text
    )
    found = re.findall(r"(?:(\d+)-)?(\d+(?:\.\d+)?)", text)
    return [(int(top) + float(end)) / 2 if top and int(top) % 5 == 0 else float(end) for top, end in found]


def sensor_number(header: str) -> int | None:
    """
    >>> sensor_number("Port 2 5TM m³/m³ VWC"), sensor_number("S4_wc_(m3/m3)"), sensor_number("VWC(3)")
    (2, 4, 3)
    """
    if match := _SENSOR_NUMBER.search(words(header)):
        return int(match[1])
    numbers = bare_numbers(header)
    return int(numbers[0]) if numbers else None
