"""Latitude and longitude, each checked against the globe, the stated country and its neighbours."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from harmonizer.recipe.convert.base import Converter
from harmonizer.recipe.convert.neighbours import find_mirrored
from harmonizer.recipe.convert.roles import VALUE
from harmonizer.recipe.problems import as_problem
from harmonizer.schema import Scalar
from harmonizer.values import parse_number
from harmonizer.values.bulk import Floats, format_numbers, only_where, plain_numbers
from harmonizer.values.coordinates import (
    LETTER_O,
    Angle,
    format_point,
    from_utm,
    parse_angle,
    parse_point,
    unpack,
)
from harmonizer.values.gazetteer import find_country
from harmonizer.values.unreadable import Unreadable

_FIX = "Give latitude and longitude in decimal degrees."
_LETTERED = re.compile(r"([0-9.]+) ([NS]),? ([0-9.]+) ([EW])")
_SIGNS = {"N": "", "S": "-", "E": "", "W": "-"}
_AXES = ("latitude", "longitude")


class Coordinates(Converter):
    @cached_property
    def points(self) -> Floats:
        """Latitude and longitude of each combination that could be read, even if it is off the globe."""
        return np.full((len(self.values), 2), math.nan)

    def bulk(self) -> Sequence[Any] | None:
        reading = self.reading
        if reading.hemispheres or reading.country or reading.packed or reading.axis_order == "swapped":
            return None
        if self.roles == (VALUE,):
            columns = _plain_halves(self.batch.parts[0])
        elif sorted(self.roles) == list(_AXES):
            columns = [list(self.batch.parts[self.roles.index(axis)]) for axis in _AXES]
        else:
            return None
        latitudes, longitudes = (_plain_degrees(texts) for texts in columns)
        latitudes[np.isin(latitudes, list(self.missing_numbers))] = math.nan
        longitudes[np.isin(longitudes, list(self.missing_numbers))] = math.nan
        good = (np.abs(latitudes) <= 90) & (np.abs(longitudes) <= 180) & (latitudes != 0)
        self.points[good] = np.column_stack((latitudes, longitudes))[good]
        written = map(str.__add__, format_numbers(latitudes, " "), format_numbers(longitudes))
        return only_where(good, list(written))

    def read(self, cells: list[str]) -> Scalar:
        angles = self._angles(self.by_role(cells))
        if self.reading.axis_order == "swapped" and not (angles[0].hemisphere or angles[1].hemisphere):
            angles = angles[::-1]
        latitude, longitude = self.points[self.index] = [
            -angle.degrees if side in "SW" and not angle.signed else angle.degrees
            for angle, side in zip(angles, self.reading.hemispheres or "NE", strict=True)
        ]
        text = self.source(self.index)
        if not _on_globe(latitude, longitude):
            limit = "latitude beyond 90" if abs(latitude) > 90 else "longitude beyond 180"
            message = f"{text!r} has a {limit} degrees."
            raise Unreadable("impossible-coordinates", message, _FIX, _repairs(latitude, longitude))
        if latitude == longitude == 0:
            self.points[self.index] = math.nan
            raise Unreadable("implausible", f"{text!r} usually stands for an unknown position.", _FIX)
        if self.reading.country and not (self.reading.hemispheres or self.reading.axis_order):
            self._check_country(latitude, longitude, angles)
        return format_point(latitude, longitude)

    def review(self) -> None:
        self._ask_if_swapped()
        written = np.array([value is not None for value in self.values])
        points = np.where(written[:, None], self.points, math.nan)
        for index, (meant, change) in find_mirrored(points, self.batch.counts).items():
            message = (
                f"{self.source(index)!r} lies far from the other samples, but {change} it lies among them."
            )
            likely = {format_point(*meant): f"{change.capitalize()}."}
            self.withhold(
                index, Unreadable("misplaced-coordinates", message, "Confirm the position.", likely)
            )

    def _angles(self, parts: dict[str, str]) -> tuple[Angle, Angle]:
        parts = {role: self._plain(text) for role, text in parts.items()} if "easting" not in parts else parts
        if VALUE in parts:
            return _on_their_axes(*parse_point(parts[VALUE]))
        pair = ("easting", "northing") if "easting" in parts else _AXES
        if lacking := [role for role in pair if not parts[role]]:
            raise Unreadable(
                "incomplete-coordinates", f"{self.source(self.index)!r} has no {lacking[0]}.", _FIX
            )
        if pair == _AXES:
            return _on_their_axes(*(_angle(parts, axis) for axis in _AXES))
        easting, northing = (parse_number(parts[role], self.reading.decimal_mark) for role in pair)
        if easting is None or northing is None:
            raise Unreadable("wrong-type", f"{self.source(self.index)!r} is no easting and northing.", _FIX)
        zone, stated = parts.get("zone", ""), self.reading.utm_zone or ""
        if zone.isdigit():
            zone += stated.lstrip("0123456789")
        elif zone and stated and zone[-1] in "Ss" and stated.startswith(zone[:-1].strip()):
            zone = stated
        return from_utm(easting, northing, zone or stated)

    def _plain(self, text: str) -> str:
        """Resolve what only the reading can: packed digits, and the letter O."""
        if LETTER_O.search(text):
            if not self.reading.hemispheres:
                likely = {"NW": "O is west, as in Spanish or French.", "NE": "O is east, as in German."}
                message = f"The O of {text!r} is west in some languages, and east in others."
                raise Unreadable("unsigned-coordinates", message, "Say which.", likely, "hemispheres")
            text = LETTER_O.sub(self.reading.hemispheres[1], text)
        return unpack(text, "seconds" in self.reading.packed) if self.reading.packed else text

    def _check_country(self, latitude: float, longitude: float, angles: tuple[Angle, Angle]) -> None:
        country = find_country(self.reading.country or "")
        if country is None or country.has_sides(latitude, longitude):
            return
        message = f"{self.source(self.index)!r} is not in {country.name}."
        sides = "".join(side or default for side, default in zip(country.sides, "NE", strict=True))
        signed = [
            -each.degrees if side in "SW" and not each.signed else each.degrees
            for each, side in zip(angles, sides, strict=True)
        ]
        if country.has_sides(*signed):
            likely = {sides: f"{format_point(*signed)}, as in {country.name}.", "NE": "As written."}
            fix = "Say which hemispheres the samples are in."
            raise Unreadable(
                "unsigned-coordinates", f"{message} A minus sign may be missing.", fix, likely, "hemispheres"
            )
        if _on_globe(longitude, latitude) and country.has_sides(longitude, latitude):
            raise _swapped(message)
        self.warn(Unreadable("outlying-coordinates", message, "Check the position."))

    def _ask_if_swapped(self) -> None:
        """Ask whether the axes are swapped, for all rows, if most rows are valid only when swapped."""
        latitudes, longitudes = np.abs(self.points).T
        counts, known = self.batch.counts, ~np.isnan(latitudes)
        backwards = (latitudes > 90) & (latitudes <= 180) & (longitudes <= 90)
        if not self.reading.axis_order and counts[backwards].sum() > max(counts[known].sum() / 2, 1):
            example = self.source(int(backwards.argmax()))
            problem = as_problem(_swapped(f"Most latitudes, as in {example!r}, are beyond 90."))
            for index in np.flatnonzero(known).tolist():
                self.values[index], self.problems[index] = None, problem


def _plain_halves(texts: Sequence[str]) -> list[list[str]]:
    """Split each text into latitude and longitude: `37.2 -80.4`, `37.2, -80.4` or `37.2 N 80.4 W`."""
    if not any(map(_LETTERED.fullmatch, texts[:3])):
        halves = [text.partition(" ") for text in texts]
        return [[half[0].removesuffix(",") for half in halves], [half[2] for half in halves]]
    matches = list(map(_LETTERED.fullmatch, texts))
    return [[_SIGNS[match[at + 1]] + match[at] if match else "" for match in matches] for at in (1, 3)]


def _plain_degrees(texts: list[str]) -> Floats:
    if "e" in "".join(texts).lower():  # `12E3` is no angle.
        texts = ["" if "e" in text.lower() else text for text in texts]
    degrees = plain_numbers(texts)
    # Python rounds the exact decimal value, and numpy does not.
    for index in np.flatnonzero(np.abs(np.round(degrees, 8) - degrees) > 0).tolist():
        degrees[index] = round(float(degrees[index]), 8)
    return degrees


def _angle(parts: dict[str, str], axis: str) -> Angle:
    pieces = (parts.get(f"{axis}{part}", "") for part in ("", "_minutes", "_seconds", "_hemisphere"))
    return parse_angle(" ".join(filter(None, pieces)))


def _on_their_axes(first: Angle, second: Angle) -> tuple[Angle, Angle]:
    """Order two angles as latitude and longitude. Hemisphere letters outrank a column's header."""
    for latitude, longitude in ((first, second), (second, first)):
        if latitude.hemisphere in ("", "N", "S") and longitude.hemisphere in ("", "E", "W"):
            return latitude, longitude
    message = f"The hemispheres {first.hemisphere} and {second.hemisphere} are on the same axis."
    raise Unreadable("impossible-coordinates", message, _FIX)


def _on_globe(latitude: float, longitude: float) -> bool:
    return abs(latitude) <= 90 and abs(longitude) <= 180


def _swapped(message: str) -> Unreadable:
    likely = {"swapped": "Latitude and longitude are in each other's place.", "as labelled": ""}
    return Unreadable(
        "swapped-coordinates", message, "Say whether the two are swapped.", likely, "axis_order"
    )


def _repairs(latitude: float, longitude: float) -> dict[str, str]:
    def shifted(degrees: float, limit: int) -> float:
        while abs(degrees) > limit:
            degrees /= 10
        return round(degrees, 8)

    repairs = {}
    if _on_globe(longitude, latitude):
        repairs[format_point(longitude, latitude)] = "With latitude and longitude swapped."
    elif abs(latitude) <= 90 and 180 < longitude <= 360:
        repairs[format_point(latitude, round(longitude - 360, 8))] = "If longitude runs from 0 to 360."
    else:
        repairs[format_point(shifted(latitude, 90), shifted(longitude, 180))] = (
            "With the decimal point moved."
        )
    return repairs
