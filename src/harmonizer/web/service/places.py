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
    output, column = state.output, _coordinates(state)
    if column is None:
        return Places(unplaced=output.row_count)
    found = _locate(column)
    places = [
        Place(
            latitude=found.points[at, 0],
            longitude=found.points[at, 1],
            samples=int(found.samples[at]),
            row=row,
            sample=output.sample_name(row),
            km_from_centre=round(found.distances[at], 1),
            stray=bool(found.strays[at]),
        )
        for at, row in enumerate(found.first_rows)
    ]
    return Places(slot=column.slot.name, places=places, unplaced=output.row_count - int(found.samples.sum()))


def count_strays(state: State) -> int:
    column = _coordinates(state)
    return int(_locate(column).strays.sum()) if column else 0


def _coordinates(state: State) -> OutputColumn | None:
    for column in state.output.columns.values():
        if state.target.rule(state.interface, column.slot).kind == "coordinates" and column.written.any():
            return column
    return None


@lru_cache(maxsize=2)
def _locate(column: OutputColumn) -> _Located:
    """Cached, because an edit elsewhere leaves this column the same object."""
    counts: Counter[str] = Counter()
    first_rows: dict[str, int] = {}
    codes, firsts = np.unique(column.codes, return_index=True)
    for first, code in sorted(zip(firsts.tolist(), codes.tolist(), strict=True)):
        if text := as_text(column.values[code]):
            counts[text] += int(column.counts[code])
            first_rows.setdefault(text, first)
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
