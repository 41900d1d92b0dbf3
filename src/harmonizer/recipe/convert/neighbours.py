"""Points that do not belong among the others."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.bulk import Floats

Meant = tuple[tuple[float, float], str]
"""A point, and the change that leads to it."""

_NEAR, _FAR = 5, 15
"""Degrees from a study's middle within which a point is in the crowd, and beyond which it is alone."""
_SPARSE = 500
"""Among more sites than this, some will mirror each other by chance."""


def find_strays(points: Floats, counts: NDArray[np.intp]) -> dict[int, Meant | None]:
    """The points that a lost sign or a swap would explain, and (with None) those that are merely far off.

    A study on several continents is left alone: a stray's mirror image must land beside at least as
    many rows as the stray has beside it. Where two groups mirror each other evenly, both are strays.

    >>> find_strays(np.array([[44.21, -93.58], [44.22, 93.58], [44.23, -93.59]]), np.array([1, 1, 1]))
    {1: ((44.22, -93.58), 'with the other sign of longitude')}
    """
    known = np.flatnonzero(~np.isnan(points[:, 0]) & (counts > 0))
    if len(known) < 2:
        return {}
    points, counts = points[known], counts[known]
    distances = _distance(points, np.median(np.repeat(points, counts, axis=0), axis=0))
    crowd = counts[distances <= _NEAR].sum() / counts.sum()
    is_local = crowd > 0.5
    suspects = np.flatnonzero(distances > _NEAR) if is_local else np.arange(len(points))
    if not len(suspects) or (len(suspects) > _SPARSE and crowd < 0.9):
        return {}
    size = 0.5 if is_local else 0.02
    grid: Counter[tuple[int, int]] = Counter()
    for (row, column), count in zip((points // size).astype(int).tolist(), counts.tolist(), strict=True):
        grid[row, column] += count

    def rows_around(latitude: float, longitude: float) -> int:
        row, column = int(latitude // size), int(longitude // size)
        return sum(grid.get((row + down, column + across), 0) for down in (-1, 0, 1) for across in (-1, 0, 1))

    strays: dict[int, Meant | None] = {}
    for index in suspects.tolist():
        latitude, longitude = points[index].tolist()
        company = rows_around(latitude, longitude)
        for mirror, change in _mirrors(latitude, longitude):
            moved = max(abs(mirror[0] - latitude), _across(abs(mirror[1] - longitude)))
            if moved > _NEAR and rows_around(*mirror) >= company:
                strays[int(known[index])] = mirror, change
                break
        else:
            if crowd >= 0.9 and distances[index] > _FAR:
                strays[int(known[index])] = None
    return strays


def _mirrors(latitude: float, longitude: float) -> list[Meant]:
    return [
        ((latitude, -longitude), "with the other sign of longitude"),
        ((-latitude, longitude), "with the other sign of latitude"),
        ((-latitude, -longitude), "with both signs changed"),
        ((longitude, latitude), "with latitude and longitude swapped"),
    ]


def _across(degrees: float) -> float:
    return min(degrees, 360 - degrees)


def _distance(points: Floats, centre: Floats) -> Floats:
    """In degrees, along whichever axis it is greater."""
    latitudes, longitudes = np.abs(points - centre).T
    distances: Floats = np.maximum(latitudes, np.minimum(longitudes, 360 - longitudes))
    return distances
