"""Find coordinates that lie far from the others, or that have a wrong sign or swapped axes."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from harmonizer.values.bulk import Floats
from harmonizer.values.coordinates import metres_between

Meant = tuple[tuple[float, float], str]
"""The point that was probably meant, and a description of the correction."""

_NEAR = 5
"""A point within this many degrees of a study's middle belongs to the main cluster."""
_FAR_KM, _FAR_FACTOR = 50, 8
"""A point is far off beyond both `_FAR_KM` and `_FAR_FACTOR` times most rows' distance from the middle."""
_SPARSE = 500
"""Among more sites than this, some will mirror each other by chance."""


def find_mirrored(points: Floats, counts: NDArray[np.intp]) -> dict[int, Meant]:
    """Find the outliers that a lost sign or swapped axes would explain, with the correction for each.

    A study on several continents is left alone: an outlier's mirror image must have at least as many rows
    near it as the outlier has. Where two groups mirror each other evenly, both are outliers.

    >>> find_mirrored(np.array([[44.21, -93.58], [44.22, 93.58], [44.23, -93.59]]), np.array([1, 1, 1]))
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

    strays: dict[int, Meant] = {}
    for index in suspects.tolist():
        latitude, longitude = points[index].tolist()
        company = rows_around(latitude, longitude)
        for mirror, change in mirrors(latitude, longitude):
            moved = max(abs(mirror[0] - latitude), _across(abs(mirror[1] - longitude)))
            if moved > _NEAR and rows_around(*mirror) >= company:
                strays[int(known[index])] = mirror, change
                break
    return strays


def find_far_off(points: Floats, counts: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Which points lie far from the rest. Several that hold over a tenth of the rows are a second study area.

    >>> find_far_off(np.array([[44.2, -93.5], [44.3, -93.6], [34.2, -93.5]]), np.array([3, 3, 1])).tolist()
    [False, False, True]
    """
    far, known = np.zeros(len(points), bool), np.flatnonzero(~np.isnan(points[:, 0]) & (counts > 0))
    if len(known) < 2:
        return far
    points, counts = points[known], counts[known]
    # A cheap test in degrees rules out most studies, and avoids importing pyproj.
    degrees = _distance(points, middle_of(points, counts))
    if degrees.max() > max(0.3, 2 * _upper_quartile(degrees, counts)):
        distances = km_from_middle(points, counts)
        beyond = distances > max(_FAR_KM, _FAR_FACTOR * _upper_quartile(distances, counts))
        far[known] = beyond & (beyond.sum() == 1 or counts[beyond].sum() <= counts.sum() / 10)
    return far


def km_from_middle(points: Floats, counts: NDArray[np.intp]) -> Floats:
    middle = np.broadcast_to(middle_of(points, counts), points.shape)
    return np.asarray(metres_between(middle.T.copy(), points.T.copy()) / 1000)


def _upper_quartile(distances: Floats, counts: NDArray[np.intp]) -> float:
    return float(np.quantile(np.repeat(distances, counts), 0.75, method="lower"))


def middle_of(points: Floats, counts: NDArray[np.intp]) -> Floats:
    """The median point, which outliers cannot shift.

    Longitudes are measured from the commonest one, so that a study can span the date line.
    """
    start = np.array([0, points[counts.argmax(), 1]])
    middle = np.median(np.repeat((points - start + 180) % 360 - 180, counts, axis=0), axis=0)
    return np.asarray((middle + start + 180) % 360 - 180)


def mirrors(latitude: float, longitude: float) -> list[Meant]:
    return [
        ((latitude, -longitude), "with the other sign of longitude"),
        ((-latitude, longitude), "with the other sign of latitude"),
        ((-latitude, -longitude), "with both signs changed"),
        ((longitude, latitude), "with latitude and longitude swapped"),
    ]


def _across(degrees: float) -> float:
    return min(degrees, 360 - degrees)


def _distance(points: Floats, centre: Floats) -> Floats:
    """Each point's distance from the centre, in degrees, along the axis where it is greater."""
    latitudes, longitudes = np.abs(points - centre).T
    distances: Floats = np.maximum(latitudes, np.minimum(longitudes, 360 - longitudes))
    return distances
