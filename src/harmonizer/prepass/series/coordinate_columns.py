"""The coordinates that a table holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from harmonizer.coded import groups
from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, words
from harmonizer.prepass.planning.locations import side_in_header
from harmonizer.prepass.series.prose import utm_zone_in
from harmonizer.recipe.reshape.coding import coded, combinations, keys_of
from harmonizer.tables import Cell, Column, Table
from harmonizer.values import format_number, is_missing, parse_number
from harmonizer.values.coordinates import from_utm, parse_angle, parse_point
from harmonizer.values.unreadable import Unreadable


@dataclass(frozen=True)
class Point:
    """Coordinates as a source writes them. The sites' output converts and checks them, as it does a sheet's.

    A point in UTM has no latitude and longitude until its zone is known.
    """

    latitude: str = ""
    longitude: str = ""
    easting: float | None = None
    northing: float | None = None
    zone: str | None = None
    elevation: float | None = None
    country: str = ""
    cells: tuple[Cell | None, ...] = field(default=(None, None), compare=False)

    @classmethod
    def at(cls, latitude: float, longitude: float) -> "Point":
        return cls(format_number(latitude), format_number(longitude))

    @classmethod
    def from_text(cls, text: str) -> "Point":
        """Parse a pair of coordinates. Raises `Unreadable` for any other text."""
        north, east = (
            f"{format_number(abs(each.degrees))} {each.hemisphere}"
            if each.hemisphere
            else format_number(each.degrees)
            for each in parse_point(text)
        )
        return cls(north, east)

    @property
    def degrees(self) -> tuple[float, float] | None:
        """Latitude and longitude as numbers, before the output's checks.

        None if unreadable or off the globe.
        """
        try:
            north, east = parse_angle(self.latitude).degrees, parse_angle(self.longitude).degrees
        except Unreadable:
            return None
        return (north, east) if abs(north) <= 90 and abs(east) <= 180 else None

    def in_zone(self, zone: str) -> "Point":
        """Convert a UTM point to degrees. Raises `Unreadable` if the zone is unknown or does not hold it."""
        north, east = (
            format_number(each.degrees) for each in from_utm(self.easting or 0, self.northing or 0, zone)
        )
        return replace(self, latitude=north, longitude=east, zone=zone)

    @property
    def epsg(self) -> int:
        match = re.match(r"\d+", self.zone or "")
        return (
            (32700 if self.latitude.startswith("-") else 32600) + int(match[0])
            if match and self.easting
            else 4326
        )


@remembered
def coordinate_columns(table: Table) -> list[str]:
    """The table's latitude and longitude, then easting and northing columns, or else one column of both."""
    found = []
    for pair in (("latitude_columns", "longitude_columns"), ("easting_columns", "northing_columns")):
        firsts = [
            next((name for name in headers_of(table.by_name, entry) if _has_digits(table, name)), "")
            for entry in pair
        ]
        found += firsts if all(firsts) and firsts[0] != firsts[1] else []
    whole = headers_of(table.by_name, "position_columns")
    return found or [name for name in whole if any(map(_is_point, table.column(name).values[:20]))][:1]


def position_columns(table: Table) -> list[str]:
    """The table's first pair of coordinate columns, or its one column of both."""
    return coordinate_columns(table)[:2]


def _is_point(text: str) -> bool:
    with suppress(Unreadable):
        return bool(parse_point(text))
    return False


def _has_digits(table: Table, name: str) -> bool:
    return any(re.search(r"\d", text) and not is_missing(text) for text in table.column(name).values[:200])


@remembered
def site_column(table: Table) -> str | None:
    """The column that names the sites of a table of locations or sensors."""
    place = position_columns(table)
    found = headers_of(table.by_name, "site_columns")
    found += headers_of(table.by_name, "side_site_columns") if place else []
    if not place:
        return next(iter(found), None)
    places = len(combinations(list(map(table.column, place)))[0])
    fixing = [name for name in found if len(table.column(name).values) >= 0.8 * places]
    return next(iter(fixing or found), None)


def is_registry(table: Table) -> bool:
    """Whether the table lists all of a project's sites, and not just one package's."""
    return "registry" in words(table.name).split() and bool(coordinate_columns(table))


@remembered
def points_of(table: Table, keys: tuple[str, ...]) -> list[tuple[tuple[str, ...], Point]]:
    """Each distinct point of a table, with the texts of `keys` in its rows."""
    place = list(map(table.column, coordinate_columns(table)))
    if not place:
        return []
    zones, heights, countries = (
        list(map(table.column, headers_of(table.by_name, entry)[:1]))
        for entry in ("zone_columns", "elevation_columns", "country_columns")
    )
    described = [f"{each.name} {each.unit} {each.definition}" for each in place]
    general_zone = utm_zone_in(" ".join([*described, *table.preamble]))
    named, found = list(map(table.column, keys)), []
    for row in groups(keys_of(coded([*named, *place, *zones, *heights, *countries])))[1].tolist():
        if point := next(
            filter(None, (_point(place[at : at + 2], row) for at in range(0, len(place), 2))), None
        ):
            point = replace(
                point,
                zone=next((_zone(each.name, each.text(row)) for each in zones), None) or general_zone,
                elevation=next((_number(each, row) for each in heights), None),
                country="".join(each.text(row) for each in countries),
            )
            found.append((tuple(each.text(row) for each in named), point))
    return found


def _zone(header: str, text: str) -> str | None:
    return utm_zone_in(f"{header} {text}") or utm_zone_in(f"UTM {text}" if len(text) <= 4 else text)


def _number(column: Column, row: int) -> float | None:
    text = column.text(row)
    return None if is_missing(text) else parse_number(text, column.decimal_mark or ".") or parse_number(text)


def _point(columns: Sequence[Column], row: int) -> Point | None:
    texts, cells = [each.text(row) for each in columns], tuple(each.cell(row) for each in columns)
    if all(map(is_missing, texts)):
        return None
    if len(columns) == 1:
        return replace(Point.from_text(texts[0]) if _is_point(texts[0]) else Point(texts[0]), cells=cells * 2)
    one, other = (_number(each, row) or 0 for each in columns)
    if min(one, other) > 1000:
        # Files often swap the two. In the middle latitudes, only a northing exceeds a million.
        easting, northing = (other, one) if one > 1e6 > other else (one, other)
        return Point("", "", easting, northing, cells=cells) if 1e5 <= easting <= 9e5 else None
    if not headers_of([columns[0].name], "latitude_columns"):
        # Small eastings and northings are degrees, or else metres within a plot.
        if min(len(text.partition(".")[2]) for text in texts) < 4:
            return None
        return Point(texts[1], texts[0], cells=cells[::-1])
    north, east = (
        text if is_missing(text) or text[-1].isalpha() else f"{text} {_side(column, axis)}".strip()
        for text, column, axis in zip(texts, columns, ("latitude", "longitude"), strict=True)
    )
    return Point(north, east, cells=cells)


_side = remembered(side_in_header)
