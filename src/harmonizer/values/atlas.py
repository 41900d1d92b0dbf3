"""Where countries, regions and seas lie, to a quarter of a degree.

The shapes are Natural Earth's (1:10m, public domain), as `scripts/build_atlas.py` stores them.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.bulk import Floats
from harmonizer.values.coordinates import metres_between
from harmonizer.values.gazetteer import Country, fold_name

CELL = 0.25
ROWS, COLUMNS = 720, 1440
Integers = NDArray[np.int64]
GROUPED = ("ES:", "FR:", "GB:", "IT:")
"""The countries whose provinces are also stored as the regions that they make up."""


@dataclass(frozen=True, eq=False)
class Area:
    runs: Integers
    """The grid's row, first column and last column of each run of cells that the area touches."""

    def contains(self, points: Floats) -> NDArray[np.bool_]:
        return self._has(_cells(points))

    def covers(self, other: "Area") -> bool:
        return bool(self._has(np.concatenate(other._spans)).all())

    def _has(self, cells: Integers) -> NDArray[np.bool_]:
        firsts, lasts = self._spans
        return np.asarray(
            (cells >= firsts[0]) & (cells <= lasts[np.searchsorted(firsts, cells, "right") - 1])
        )

    def km_from(self, points: Floats) -> Floats:
        """Return the distance to each latitude and longitude: 0 for one inside.

        >>> madrid_and_paris = np.array([[40.4, -3.7], [48.9, 2.3]])
        >>> country_area(Country("Spain", "ES")).km_from(madrid_and_paris).round(-2).tolist()
        [0.0, 700.0]
        """
        distances, outside = np.zeros(len(points)), np.flatnonzero(~self.contains(points))
        if len(outside):
            _, firsts, which = np.unique(_cells(points[outside]), return_index=True, return_inverse=True)
            nearest = np.array([self._nearest(*point) for point in points[outside[firsts]]])[which]
            distances[outside] = metres_between(points[outside].T.copy(), nearest.T.copy()) / 1000
        return distances

    @cached_property
    def _spans(self) -> tuple[Integers, Integers]:
        firsts, lasts = self.runs[0] * COLUMNS + self.runs[1:]
        order = np.argsort(firsts)
        return firsts[order], np.maximum.accumulate(lasts[order])

    def _nearest(self, latitude: float, longitude: float) -> tuple[float, float]:
        rows, starts, ends = self.runs
        latitudes = np.clip(latitude, 90 - (rows + 1) * CELL, 90 - rows * CELL)
        half = (ends + 1 - starts) * CELL / 2
        across = (starts * CELL + half - longitude) % 360 - 180
        across -= np.clip(across, -half, half)
        shrink = np.cos(np.radians((latitudes + latitude) / 2))
        best = np.hypot(latitudes - latitude, across * shrink).argmin()
        return latitudes[best], longitude + across[best]


def country_area(country: Country) -> Area | None:
    """Return a sea's area, or a country's with that of its territories."""
    return _area(fold_name(country.code) if country.code else f"sea:{fold_name(country.name)}")


def region_area(name: str, country: Country) -> Area | None:
    return _area(f"{fold_name(country.code)}:{fold_name(name)}") if country.code else None


def km_from_land(points: Floats) -> Floats:
    return _whole("land").km_from(points)


def is_inland(points: Floats) -> NDArray[np.bool_]:
    """Return which points are on land, away from coasts and from the largest lakes."""
    return _whole("regions").contains(points) & ~_whole("seas").contains(points)


def _whole(name: str) -> Area:
    area = _area(name)
    assert area is not None
    return area


def _cells(points: Floats) -> Integers:
    rows = np.minimum((90 - points[:, 0]) // CELL, ROWS - 1)
    return np.asarray(rows * COLUMNS + (points[:, 1] + 180) // CELL % COLUMNS, np.int64)


@lru_cache(maxsize=512)
def _area(name: str) -> Area | None:
    """Join the shapes that share a name, such as a city and the province around it."""
    start, colon, rest = name.partition(":")
    spans = _names(start + colon).get(rest)
    return Area(np.hstack([_stored()[2][:, span] for span in spans]).astype(np.int64)) if spans else None


@cache
def _names(start: str) -> dict[str, list[slice]]:
    """Fold the names of one country's regions, or of the seas, only once they are asked for."""
    names, ends, _ = _stored()
    found, is_group = defaultdict(list), start.endswith(":")
    for spellings, span in zip(names, map(slice, [0, *ends], ends), strict=False):
        for name in spellings:
            if name[: len(start) if is_group else None].lower() == start:
                found[fold_name(name[len(start) :])].append(span)
    return found


@cache
def _stored() -> tuple[list[list[str]], list[int], NDArray[np.int16]]:
    """Load each shape's names, where its runs end, and all the runs."""
    with np.load(Path(__file__).with_suffix(".npz")) as data:
        return json.loads(data["names"].tobytes()), data["ends"].tolist(), data["runs"]


def shapes_at(latitude: float, longitude: float) -> list[list[str]]:
    """The names of each shape that touches a point's cell, the smallest shape first.

    >>> shapes_at(39.1, -96.6)[0]
    ['US:Kans.', 'US:Kansas']
    """
    return _shapes_in(int(_cells(np.array([[latitude, longitude]]))[0]))


@lru_cache(maxsize=1024)
def _shapes_in(cell: int) -> list[list[str]]:
    (names, ends, runs), (row, column) = _stored(), divmod(cell, COLUMNS)
    touching = np.flatnonzero((runs[0] == row) & (runs[1] <= column) & (runs[2] >= column))
    shapes, starts = np.searchsorted(ends, touching, "right").tolist(), [0, *ends]
    areas = {at: Area(runs[:, starts[at] : ends[at]].astype(np.int64)) for at in shapes}

    def is_province(at: int) -> bool:
        others = (other for other in shapes if other != at and names[other][0][:3] == names[at][0][:3])
        return names[at][0][:3] in GROUPED and any(areas[other].covers(areas[at]) for other in others)

    shapes.sort(key=lambda at: int(np.diff(areas[at].runs[1:], axis=0).sum()))
    return [names[at] for at in shapes if not is_province(at)]
