"""Find the unit within a column header."""

import re
from functools import lru_cache

from harmonizer.values.unit_names import SPELLINGS
from harmonizer.values.units import dimension, parse_unit

_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*(?:\[[^\]]*\][^()]*)?)[)\]}]")
_STARTS = re.compile(
    r"(?<=[\s_.,;:/(\[-])(?=[^\s_.,;:-])|(?<=[a-z0-9])(?=[A-Z])|(?<=\w)(?=[%°º‰µμ])"
    r"|(?<=[A-Z0-9])(?=[mun][gM]|[mun]mol|[mu]S|m[Vm]$|cm$)|(?<=[A-Za-z0-9])(?=pp[mbt]$|pct$|psu$|deg[CF]$)"
    r"|(?i:(?<=depth)(?=c?m$)|(?<=elev)(?=m$)|(?<=temp)(?=[cf]$))"
)
_PERCENT = re.compile(
    r"^(?:%|(?i:percent|perc|pct|per)(?![a-z]))[\s_.]*|[\s_.](?:%|pct|perc|percent)(?=[\s_.])"
)
_STARTS_UNIT = re.compile(r"°|deg|cubic|per$|frac|proportion|vol|wfv|c?m3|gh2o")
_LOOSE_PREFIX = re.compile(r"\b([kKh](?= [Pp]a\b)|(?<!\d )[mM](?= [Pp]a\b)|(?<=\()[mµμu](?= (?:S|g|mol)/)) ")
"""A unit's prefix with a space after it, as in `k Pa`. Dropping it would change the size of each value."""
_DATUM = r"\b(?:NAVD|NGVD|EGM|DHHN|NHN|NGF|NAP|AHD|MLLW|MHHW|MSL)(?: ?\d+)?\b"
_LONGEST = 200
_EDGES = " _.,;:-/(["
_ENDS_IN_NUMBER = re.compile(r"(?i)[\s_.](to|at|top)?\d+$|\d-\d+$")
_HINTS = {
    "temperature": r"temp|\bt\b|sst|\bmat\b|dew|^t(air|soil|water|min|max|mean|avg)",
    "length": r"dep|elev|alt|height|\b(ht|z)\b|length|width|dist|diam|thick|precip|rain|level|top|bottom"
    r"|prof|cota|haut|h(ö|oe?)he|tiefe|l(ä|ae)nge",
    "length/time": r"speed|vel|wind|\bws\b|current|rain|precip|infil",
    "mass": r"weight|mass|masa|peso|poids|gewicht|\bwt\b|size|amount",
    "volume": r"vol|size|amount|filtered",
    "time": r"\b([aâ]ge|edad|idade|alter)\b|duration|retention|\b[sh]rt\b|elapsed|since",
    "voltage": r"volt|fluor|redox|\beh\b|orp",
    "pressure": r"press|presi[oó]n|druck|tensio|suction|potential|matric|watermark|\bwm\d*\b",
    "fraction": r"sal",
}
_READ_AS = {"M": "m", "ms": "m/s"}
"""Units that are read differently after the name of a fitting quantity: `DEPTH_M` is not molar."""
_DOUBTFUL_WORDS = """
    c f k m g l s d h a y v w j in min mo day month year yr week hour hr minute second sec pa db mb cb mi kt
    kn ha gr cc dd dl dm lm lb pg ng bar cell cells copies foot mole ml gl mbs cel atmosphere degree ppt
    of oc hg
"""
_DOUBTFUL = frozenset(_DOUBTFUL_WORDS.split())
"""Words that are a unit only after the name of a quantity that they fit: `Temp_C`, but not `Total_C`."""


@lru_cache(maxsize=4096)
def split_header(header: str) -> tuple[str, str | None]:
    """A header's name without its unit, and the unit's UCUM code.

    >>> [split_header(text) for text in ("Temp (°C)", "depth, meters", "DOmgL", "TC_pct")]
    [('Temp', 'Cel'), ('depth', 'm'), ('DO', 'mg/L'), ('TC', '%')]
    >>> split_header("Total_C"), split_header("Höhe (m)")
    (('Total_C', None), ('Höhe', 'm'))
    """
    header = _LOOSE_PREFIX.sub(r"\1", header.strip())
    if len(header) > _LONGEST:
        return header, None
    for match in reversed(list(_BRACKETS.finditer(header))):
        name = " ".join(f"{header[: match.start()]} {header[match.end() :]}".split()).strip(_EDGES)
        for text in (match[1], *re.split(rf"[,;]|\bin\b|\bas\b|{_DATUM}", match[1])):
            if name and (unit := _unit_after(name, text)):
                return name, unit
    for start in _STARTS.finditer(header, 1):
        name = header[: start.start()].rstrip(_EDGES)
        unit = _unit_after(name, header[start.start() :]) if name else None
        if unit and not _belongs_to_name(name, unit, header[start.start() - 1]):
            return re.sub(r"[\s_.]in$", "", name).rstrip(_EDGES), unit
    if _PERCENT.search(header) and (name := _PERCENT.sub("", header, 1).strip(_EDGES)):
        return name, "%"
    return _before_last_word(header)


def _before_last_word(header: str) -> tuple[str, str | None]:
    """Split off a unit that comes before the header's last word, as in `depth_cm_top` and `Zinc ppm Zn`.

    In `CH4_ppm_s`, the last word is part of an unknown unit, so nothing is split off.
    """
    match = re.fullmatch(r"(.+?)([\s_.]+([A-Za-z]{3,}|\d))", header)
    match = match if match and match[3].lower() != "per" and not parse_unit(match[3]) else None
    if match := match or re.fullmatch(r"(.+ pp[mb])( [A-Z][a-z]?)", header):
        name, unit = split_header(match[1])
        if unit and dimension(unit) != "time" and not re.search(r"(?i)[\s_.]in\b|_in_", match[1]):
            return name + match[2], unit
    return header, None


def _belongs_to_name(name: str, unit: str, before: str) -> bool:
    """Whether a unit is really part of the name, as in `counts_per_g`, `temp_10cm` and `Temp5cm`."""
    is_place = dimension(unit) in ("length", "time") and (before.isdigit() or _ENDS_IN_NUMBER.search(name))
    return bool(is_place or re.search(r"(?i)[\s_.]per$", name))


def _unit_after(name: str, text: str) -> str | None:
    text = text.strip().rstrip("_.")
    if text.lower() == "per":
        return "%"
    # Magnesium: `Total_Mg`, and `Mg_ppm` or `Mg_mg_L` after another word.
    if re.match(r"Mg(?![\s_./]*(per[\s_.]*)?([lL]|[kK]g)\b)", text):
        return None
    if text in _READ_AS and _suits(name, _READ_AS[text]):
        return _READ_AS[text]
    unit = parse_unit(text)
    if unit is None or unit.startswith("1"):
        return None
    words = re.findall(r"[^\W_]+|[°º˚%/]", text.lower())
    # `in` is an inch, or a preposition: `soil_in_water_pH`.
    is_doubtful = words and words[0] in _DOUBTFUL and ("/" not in unit or words[0] == "in")
    return None if is_doubtful and not _suits(name, unit) else unit


def _suits(name: str, unit: str) -> bool:
    spaced = re.sub(r"[_.]|(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return bool(re.search(_HINTS.get(dimension(unit), r"(?!)"), spaced))


@lru_cache(maxsize=8192)
def units_in(words: str) -> tuple[str, ...]:
    """The UCUM codes of the units anywhere among lower-case words, in order. A plain fraction is `1`.

    >>> units_in("m3 m3 vwc at 40cm"), units_in("g h2o per gram soil"), units_in("tdr sm vwc% 1")
    (('m3/m3',), ('g/g',), ('%',))
    """
    tokens, found, at = re.sub("%", " % ", _LOOSE_PREFIX.sub(r"\1", words)).split(), [], 0
    while at < len(tokens):
        ends = range(min(at + 6, len(tokens)), at, -1) if _may_start_unit(tokens[at]) else ()
        runs = ((end, _unit_of_run(" ".join(tokens[at:end]))) for end in ends)
        at, unit = next((run for run in runs if run[1]), (at + 1, None))
        found.append(unit)
    return tuple(dict.fromkeys(filter(None, found)))


def _may_start_unit(token: str) -> bool:
    return re.split("[^a-z%]", token)[0] in SPELLINGS or bool(_STARTS_UNIT.match(token))


@lru_cache(maxsize=8192)
def _unit_of_run(text: str) -> str | None:
    if re.fullmatch(r"frac(tions?)?|proportion", text):
        return "1"
    # A lone letter is more often a label than a unit, but `pa` and `bar` do stand alone as units.
    is_label = text.split()[0] in _DOUBTFUL - {"pa", "bar"}
    unit = parse_unit(re.sub(r"(?<=m) (?=-? ?3)|(?<=-) ", "", text))
    return unit if unit and not unit.startswith("1") and ("/" in unit or not is_label) else None
