"""Where the samples are, and which of them lie far from the rest."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from harmonizer.ledger.state import State
from harmonizer.recipe.output import OutputColumn, as_text

EARTH_RADIUS_KM = 6371
STRAY_KM = 50
STRAY_FACTOR = 8
"""A stray is this many times as far from the centre as three quarters of the samples, and `STRAY_KM` away."""

Floats = NDArray[np.float64]


class Place(BaseModel):
    latitude: float
    longitude: float
    samples: int
    row: int
    """The first sample at this place."""
    sample: str
    km_from_centre: float
    stray: bool


class Places(BaseModel):
    slot: str | None = None
    """None if no slot holds coordinates."""
    places: list[Place] = []
    unplaced: int = 0


@dataclass(frozen=True)
class _Located:
    """One item for each distinct place."""

    points: Floats
    samples: NDArray[np.intp]
    first_rows: list[int]
    distances: Floats
    strays: NDArray[np.bool_]


def find_places(state: State) -> Places:
    output, (column, found) = state.output, _located(state)
    if column is None or found is None:
        return Places(unplaced=output.row_count)
    places = [
        Place(
            latitude=found.points[at, 0],
            longitude=found.points[at, 1],
            samples=int(found.samples[at]),
            row=row,
            sample=as_text(column.value(row)) if state.target.series else output.sample_name(row),
            km_from_centre=round(found.distances[at], 1),
            stray=bool(found.strays[at]),
        )
        for at, row in enumerate(found.first_rows)
    ]
    return Places(slot=column.slot.name, places=places, unplaced=output.row_count - int(found.samples.sum()))


def count_strays(state: State) -> int:
    _, found = _located(state)
    return int(found.strays.sum()) if found else 0


def _located(state: State) -> tuple[OutputColumn | None, _Located | None]:
    """The column that places the rows: their coordinates or, for readings, their site."""
    if state.target.series and state.assessment:
        column, (_, *sites) = (
            state.output.column(state.target.series.site),
            state.assessment.location_rows(""),
        )
        points = tuple((site, f"{north} {east}") for site, north, east, *_ in sites if north and east)
        return column, _locate(column, points)
    for column in state.output.columns.values():
        if state.target.rule(state.interface, column.slot).kind == "coordinates":
            return column, _locate(column)
    return None, None


@lru_cache(maxsize=2)
def _locate(column: OutputColumn, sites: tuple[tuple[str, str], ...] | None = None) -> _Located | None:
    """Cached, because an edit elsewhere leaves this column the same object."""
    counts: Counter[str] = Counter()
    first_rows: dict[str, int] = {}
    point_of = dict(sites or ())
    codes, firsts = np.unique(column.codes, return_index=True)
    for first, code in sorted(zip(firsts.tolist(), codes.tolist(), strict=True)):
        value = as_text(column.values[code])
        if text := value if sites is None else point_of.get(value):
            counts[text] += int(column.counts[code])
            first_rows.setdefault(text, first)
    if not counts:
        return None
    points, weights = np.array([text.split() for text in counts], float), np.array(list(counts.values()))
    distances = _distances_from_centre(points, weights)
    usual = np.quantile(np.repeat(distances, weights), 0.75, method="lower")
    strays = distances > max(STRAY_KM, STRAY_FACTOR * usual)
    return _Located(points, weights, list(first_rows.values()), distances, strays)


def _distances_from_centre(points: Floats, weights: NDArray[np.intp]) -> Floats:
    """The centre is a median, which no stray can pull, taken in space so that the date line is no edge."""
    latitude, longitude = np.radians(points.T)
    vectors = np.column_stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)]
    )
    centre = np.median(np.repeat(vectors, weights, axis=0), axis=0)
    distances: Floats = np.arctan2(np.linalg.norm(np.cross(vectors, centre), axis=1), vectors @ centre)
    return EARTH_RADIUS_KM * distances
