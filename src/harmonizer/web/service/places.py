"""Where the samples are, and which of them lie far from the rest."""

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from harmonizer.ledger.state import State
from harmonizer.recipe.output import as_text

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


def find_places(state: State) -> Places:
    output = state.output
    columns = (
        c for c in output.columns.values() if state.target.rule(state.interface, c.slot).kind == "coordinates"
    )
    if (column := next(columns, None)) is None:
        return Places(unplaced=output.row_count)
    counts: dict[str, int] = {}
    first_rows: dict[str, int] = {}
    codes, firsts = np.unique(column.codes, return_index=True)
    for first, code in sorted(zip(firsts.tolist(), codes.tolist(), strict=True)):
        if text := as_text(column.values[code]):
            counts[text] = counts.get(text, 0) + int(column.counts[code])
            first_rows.setdefault(text, first)
    found = Places(slot=column.slot.name, unplaced=output.row_count - sum(counts.values()))
    if not counts:
        return found
    points = np.array([text.split() for text in counts], float)
    weights = np.array(list(counts.values()))
    distances = _distances_from_centre(points, weights)
    limit = max(STRAY_KM, STRAY_FACTOR * np.quantile(np.repeat(distances, weights), 0.75, method="lower"))
    found.places = [
        Place(
            latitude=latitude,
            longitude=longitude,
            samples=counts[text],
            row=first_rows[text],
            sample=output.sample_name(first_rows[text]),
            km_from_centre=round(distance, 1),
            stray=bool(distance > limit),
        )
        for text, (latitude, longitude), distance in zip(
            counts, points.tolist(), distances.tolist(), strict=True
        )
    ]
    return found


def _distances_from_centre(points: Floats, weights: NDArray[np.intp]) -> Floats:
    """The centre is a median, which no stray can pull, taken in space so that the date line is no edge."""
    latitude, longitude = np.radians(points.T)
    vectors = np.column_stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)]
    )
    centre = np.median(np.repeat(vectors, weights, axis=0), axis=0)
    distances: Floats = np.arctan2(np.linalg.norm(np.cross(vectors, centre), axis=1), vectors @ centre)
    return EARTH_RADIUS_KM * distances
