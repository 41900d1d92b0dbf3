"""The coordinates that a table holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harmonizer.recipe.reshape.coding import combinations
from harmonizer.tables import Table
from harmonizer.targets.soil_moisture.prose import utm_zone_in
from harmonizer.targets.soil_moisture.vocabulary import headers_of, words
from harmonizer.values import is_missing, parse_number
from harmonizer.values.coordinates import from_utm, parse_angle
from harmonizer.values.unreadable import Unreadable


@dataclass(frozen=True)
class Point:
    """In WGS 84. A point in UTM has no latitude and longitude until its zone is known."""

    latitude: float | None = None
    longitude: float | None = None
    easting: float | None = None
    northing: float | None = None
    zone: str | None = None
    elevation: float | None = None

    def in_zone(self, zone: str) -> "Point":
        """Raises `Unreadable` for a zone that does not exist or does not hold the point."""
        north, east = from_utm(self.easting or 0, self.northing or 0, zone)
        return Point(north.degrees, east.degrees, self.easting, self.northing, zone, self.elevation)

    @property
    def epsg(self) -> int:
        match = re.match(r"(\d+) ?(.*)", self.zone or "")
        return (32600 if (self.latitude or 0) >= 0 else 32700) + int(match[1]) if match else 4326


def coordinate_columns(table: Table) -> list[str]:
    """Latitude and longitude, then easting and northing: whichever pairs the table has."""
    found = []
    for pair in (("latitude_columns", "longitude_columns"), ("easting_columns", "northing_columns")):
        firsts = [
            next((name for name in headers_of(table.by_name, entry) if _has_digits(table, name)), "")
            for entry in pair
        ]
        found += firsts if all(firsts) and firsts[0] != firsts[1] else []
    return found


def _has_digits(table: Table, name: str) -> bool:
    return any(re.search(r"\d", text) and not is_missing(text) for text in table.column(name).values[:200])


def site_column(table: Table) -> str | None:
    """The column that names the sites of a table of locations or sensors."""
    place = coordinate_columns(table)[:2]
    found = headers_of(table.by_name, "site_columns")
    found += headers_of(table.by_name, "side_site_columns") if place else []
    if not place:
        return next(iter(found), None)
    places = len(combinations(list(map(table.column, place)))[0])
    fixing = [name for name in found if len(table.column(name).values) >= 0.8 * places]
    return next(iter(fixing or found), None)


def is_registry(table: Table) -> bool:
    """A project's list of all its sites, as opposed to a package's list of its own."""
    return "registry" in words(table.name).split() and bool(coordinate_columns(table))


def points_of(table: Table, keys: Sequence[str]) -> Iterator[tuple[tuple[str, ...], Point]]:
    """Each distinct point of a table, with the texts of `keys` in its rows."""
    place = coordinate_columns(table)
    extras = [headers_of(table.by_name, entry)[:1] for entry in ("zone_columns", "elevation_columns")]
    headers = [*keys, *place, *extras[0], *extras[1]]
    described = [f"{each.name} {each.unit} {each.definition}" for each in map(table.column, place)]
    general_zone = utm_zone_in(" ".join([*described, *table.preamble]))
    for texts in combinations(list(map(table.column, headers)))[0] if place else ():
        cells = dict(zip(headers, texts, strict=True))
        zone = next((_zone(name, cells[name]) for name in extras[0]), None) or general_zone
        elevation = next((_number(cells[name]) for name in extras[1]), None)
        pairs = zip(place[::2], place[1::2], strict=True)
        points = (_point(a, cells[a], b, cells[b], zone, elevation) for a, b in pairs)
        if point := next(filter(None, points), None):
            yield texts[: len(keys)], point


def _zone(header: str, text: str) -> str | None:
    return utm_zone_in(f"{header} {text}") or utm_zone_in(f"UTM {text}" if len(text) <= 4 else text)


def _number(text: str) -> float | None:
    return None if is_missing(text) else parse_number(text, ".") or parse_number(text)


def _point(
    first_name: str, first: str, second_name: str, second: str, zone: str | None, elevation: float | None
) -> Point | None:
    if is_missing(first) or is_missing(second):
        return None
    one, other = _number(first) or 0, _number(second) or 0
    if min(one, other) > 1000:
        # Files exchange the two, and in the middle latitudes only a northing passes a million.
        easting, northing = (other, one) if one > 1e6 > other else (one, other)
        return Point(None, None, easting, northing, zone, elevation) if 1e5 <= easting <= 9e5 else None
    try:
        north, east = parse_angle(first).degrees, parse_angle(second).degrees
    except Unreadable:
        return None
    if not headers_of([first_name], "latitude_columns"):
        # Small eastings and northings are degrees, or else metres within a plot.
        if min(len(text.partition(".")[2]) for text in (first, second)) < 4:
            return None
        north, east = east, north
    if abs(north) > 90 >= abs(east):
        north, east = east, north
    east = -abs(east) if re.search(r"\b°?(w|west)$", words(second_name)) else east
    north = -abs(north) if re.search(r"\b°?(s|south)$", words(first_name)) else north
    is_on_earth = abs(north) <= 90 and abs(east) <= 180 and (north, east) != (0, 0)
    return Point(north, east, elevation=elevation) if is_on_earth else None
