"""Facts in running text. Prose can be misread, so most are only the first candidate of a question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from harmonizer.errors import UnreadableInput
from harmonizer.essdive import PACKAGE_FILE, Package, parse_package
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import says
from harmonizer.recipe.prepass import JobInputs
from harmonizer.tables.flmd import listing_of
from harmonizer.values.coordinates import utm_zones_in
from harmonizer.values.lengths import midpoint
from harmonizer.values.zones import zone_in

_LENGTH = r"(\d+(?:\.\d+)?(?: ?(?:-|–|to) ?\d+(?:\.\d+)?)?) ?(cm|mm|m|inches|inch|in)\b(?![/³3])"
_SENSORS = r"(?:sensor|port|probe|channel|layer|level)s? (\d+(?:(?: ?[-–] ?| to |, | and |, and )\d+)*)"
_IN_TURN = r"(?:(?:sensor|port|probe|channel)s? |\()(\d\d?\)?(?:(?:, and |, | and )\(?\d\d?\)?)+)"
_LIST = re.compile(
    r"(?<![\w.])(?:\d[\d.–-]{0,8}(?:, and |, ?| and )){1,20}\d[\d.–-]{0,8} ?(cm|mm|m|inches)\b"
)
_CODE = re.compile(
    r"(?i)(?P<below>(?:below|less than|<) ?)?(?<![\w.-])(?P<code>[-−][6-9]\d+(?:\.\d+)?)"
    r"(?![\d.]*\d|[ -]?(?:°|[hkm]?pa|[cm]?bar|[cm]m\b))"
    r"|\b(?:value|reading|code)s? of (?P<named>-?\d\d+(?:\.\d+)?) (?:indicate|mean|denote|mark|signif)"
)
_DEGREES = re.compile(
    r"(\d{1,3}) ?[°º] ?(\d\d?(?:\.\d+)?) ?['′’] ?(?:(\d\d?(?:\.\d+)?) ?(?:[\"″”]|''))? ?(?=[NSEW]\b)"
)
_SIZES = "diam|wide|radius|apart|away|above|tall|high|mesh|sieve|plot|quadrat|grid"
_NUMBER = r"\d*\.?\d+(?:[eE][-+]?\d+)?"
_FORMULA = re.compile(rf"(-?{_NUMBER}) ?[*×] ?[A-Za-z_]+(?: ?([-+−]) ?({_NUMBER}))?")
_POINT = re.compile(
    r"(?i)(?<![\d.])(-?\d\d?\.\d+) ?°? ?([NS])?(?:[,;/]| and)?\s*"
    r"(?:long?(?:itude)?[ :=]*)?(?<![\d.])(-?\d{1,3}\.\d+) ?°? ?([EW]\b)?"
)


@dataclass(frozen=True, eq=False)
class Prose:
    given: JobInputs

    @cached_property
    def package(self) -> Package | None:
        paths = [path for name, path in self.given.files.items() if PurePosixPath(name).name == PACKAGE_FILE]
        try:
            return parse_package(paths[0].read_bytes()) if paths else None
        except UnreadableInput:
            return None  # The reader has already reported it as a file with no table.

    @cached_property
    def study(self) -> str:
        """What the curator and the package's own metadata say."""
        package, context = self.package, self.given.context
        parts = (package.title, package.abstract, *package.methods) if package else ()
        return "\n".join([context, *(part for part in parts if part not in context)]).strip()

    @cached_property
    def readme(self) -> str:
        documents = self.given.inputs.documents
        return "\n\n".join(text for name, text in documents.items() if not name.endswith(PACKAGE_FILE))

    @cached_property
    def sentences(self) -> list[str]:
        return sentences(f"{self.study}\n{self.readme}")

    def about(self, *entries: str) -> list[str]:
        return [sentence for sentence in self.sentences if says(sentence, *entries)]

    @cached_property
    def codes(self) -> list[tuple[float, bool]]:
        """The numbers that stand for no reading, each with whether all below it do too."""
        return [
            (float((found["code"] or found["named"]).replace("−", "-")), bool(found["below"]))
            for sentence in self.about("no_reading")
            for found in _CODE.finditer(sentence)
        ]

    @remembered
    def stated_offset(self, file: str) -> str | None:
        """The zone in the `UTC_Offset` column of file-level metadata."""
        listing = listing_of(file, [each for each in self.given.inputs.listings if each.utc_offset])
        offset = listing.utc_offset if listing else ""
        return zone_in(offset) or zone_in(f"UTC{offset}" if offset[-1:].isdigit() else "")


@remembered
def prose_of(given: JobInputs) -> Prose:
    return Prose(given)


def utm_zone_in(text: str) -> str | None:
    """The first UTM zone that a text names. With no hemisphere, it is taken to be the northern.

    >>> utm_zone_in("EPSG:32719"), utm_zone_in("Easting_UTM13"), utm_zone_in("root zone 2")
    ('19 south', '13N', None)
    """
    for number, side in utm_zones_in(text):
        if side in ("N", "S") or re.search("(?i)utm|epsg", text):
            return f"{number} south" if side == "SOUTH" else f"{number}{side[:1] or 'N'}"
    return None


def sentences(text: str) -> list[str]:
    return [each.strip()[:600] for each in re.split(r"(?<=[.!?])\s+(?=[A-Z])|\n", text) if each.strip()]


def sensor_depths(text: str) -> dict[int, float]:
    """
    >>> sensor_depths("Port 1 is air temperature, ports 2 and 3 are at 5 cm, ports 4-5 at 0.25 m.")
    {2: 0.05, 3: 0.05, 4: 0.25, 5: 0.25}
    >>> sensor_depths("Probes 1 and 2 are at 10 and 30 cm"), sensor_depths("T(1) and (2) lie at 5 and 20 cm")
    ({1: 0.1, 2: 0.3}, {1: 0.05, 2: 0.2})
    """
    depths: dict[int, float] = {}
    for counted, listing in re.findall(rf"(?i){_IN_TURN}[^.;\d]{{1,40}}?(\d[^;]*)", text):
        numbers, found = list(map(int, re.findall(r"\d+", counted))), _LIST.match(listing)
        if found and len(metres := depths_in(found[0])) == len(numbers):
            depths |= zip(numbers, metres, strict=True)
    between = r"(?:(?!(?:sensor|port|probe|channel|layer|level)s? \d)[^.;\d]){1,60}?"
    for listed, length, unit in re.findall(rf"(?i){_SENSORS}{between}{_LENGTH}", text):
        for first, last in re.findall(r"(\d+)(?:(?: ?[-–] ?| to )(\d+))?", listed):
            for number in range(int(first), min(int(last or first), 99) + 1):
                depths.setdefault(number, midpoint([length], unit.lower()) or 0)
    return depths


def lengths(text: str) -> list[float]:
    """The lengths that a text mentions, in metres. A range gives its middle.

    >>> lengths("SWC_1_1_1 is at 5 cm, and the rest at 0.1-0.3 metres")
    [0.05, 0.2]
    """
    text = re.sub(r"\b(?:(c)enti|(m)illi)?met(?:er|re)s?\b", r"\1\2m", text)
    return [midpoint([length], unit) or 0 for length, unit in re.findall(rf"(?<![\w.]){_LENGTH}", text)]


def depths_in(text: str) -> list[float]:
    """The lengths that may be a depth, leaving out the sizes of tools and plots if there are others.

    >>> depths_in("Cores of 5 cm diameter from the top 10 cm"), depths_in("a probe with 12 cm rods")
    ([0.05], [0.12])
    >>> depths_in("at 10, 30 and 60 cm")
    [0.1, 0.3, 0.6]
    """
    text = _LIST.sub(lambda found: re.sub(r"(?<=\d)(?=,| and)", f" {found[1]}", found[0]), text)
    text = re.sub(r"(?i)\b(?:top|upper|uppermost|surface) (?=[\d.]+ ?[cm]?m\b)", "0-", text)
    text = re.sub(rf"(?i)(?:[\d.]+ ?c?m? ?[x×] ?){_LENGTH}|{_LENGTH}[ -](?:in )?(?:{_SIZES})", " ", text)
    without_rods = re.sub(rf"(?i){_LENGTH}[ -](?:long )?(?:rod|prong|tine|probe|waveguide)", " ", text)
    return [metres for metres in dict.fromkeys(lengths(without_rods) or lengths(text)) if metres <= 3]


def formula_in(text: str) -> tuple[float, float] | None:
    """
    >>> formula_in("VWC = 0.0004 * count - 0.7"), formula_in("no such thing")
    ((0.0004, -0.7), None)
    """
    match = _FORMULA.search(text)
    return match and (float(match[1]), float(match[3] or 0) * (1 if match[2] in ("+", None) else -1))


def points_in(text: str) -> Iterator[tuple[str, float, float]]:
    """Each pair of coordinates, with the text that leads up to it.

    >>> list(points_in("Plots: a 38.92, -106.95; b 38.9226 N, 106.9473 W"))
    [('Plots: a ', 38.92, -106.95), ('; b ', 38.9226, -106.9473)]
    """
    text = _DEGREES.sub(lambda at: f"{int(at[1]) + float(at[2]) / 60 + float(at[3] or 0) / 3600:.6f}", text)
    start = 0
    for match in _POINT.finditer(text):
        north, east = float(match[1]), float(match[3])
        north = -abs(north) if (match[2] or "").upper() == "S" else north
        east = -abs(east) if (match[4] or "").upper() == "W" else east
        is_precise = min(len(number.partition(".")[2]) for number in match.group(1, 3)) >= 3
        if (
            abs(north) <= 90
            and abs(east) <= 180
            and (is_precise or match[4] or east < 0)
            and max(abs(north), abs(east)) > 2
        ):
            yield text[start : match.start()], north, east
            start = match.end()
