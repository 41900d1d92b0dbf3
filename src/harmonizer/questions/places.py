"""What the coordinates of some samples say about their place, climate and time zone."""

from collections.abc import Sequence

import numpy as np

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.doubts import points_of
from harmonizer.recipe.model import Candidate
from harmonizer.recipe.output import Mask, OutputColumn
from harmonizer.values.whereabouts import Whereabouts, climate_at, whereabouts

Point = tuple[float, float]

MOST_POINTS = 500
"""With more distinct coordinates than this, the map is not asked."""
SURE = 0.8


def coordinates_in(state: State, key: str) -> OutputColumn | None:
    output = state.outputs[key]
    kinds = ((each, state.target.rule(output.interface, each.slot).kind) for each in output.columns.values())
    return next((each for each, kind in kinds if kind == "coordinates" and each.written.any()), None)


@remembered
def placed_rows(state: State, key: str) -> Mask:
    """The rows whose coordinates are written and not in doubt."""
    if not (column := coordinates_in(state, key)):
        return np.zeros(state.outputs[key].row_count, bool)
    rows = column.written.copy()
    for doubt in state.doubts[key]:
        rows[doubt.rows] &= doubt.slot != column.slot.name
    return rows


def points_at(state: State, key: str, rows: Mask) -> list[Point]:
    """The distinct coordinates of these rows. Empty unless all are placed."""
    if not (column := coordinates_in(state, key)) or not placed_rows(state, key)[rows].all():
        return []
    codes = np.unique(column.codes[rows])
    if len(codes) > MOST_POINTS:
        return []
    own = points_of(
        OutputColumn(
            column.slot, [column.values[code] for code in codes], np.arange(len(codes), dtype=np.int32)
        )
    )
    return list(dict.fromkeys(map(tuple, own.tolist())))


def climate_of(points: Sequence[Point]) -> str:
    """The climate that the points share, in words, or blank."""
    climates = {climate_at(*each) for each in points}
    return climates.pop() if len(climates) == 1 else ""


def place_names(points: Sequence[Point], locality: str = "") -> list[tuple[Candidate, ...]]:
    """For each region in which all the points may lie, its spellings, the most telling first.

    >>> [each.value for each in place_names([(39.1, -96.6)], "Konza")[0]]
    ['USA: Kansas, Konza', 'USA: Kansas', 'USA: Kansas, Kansas']
    """
    places = [whereabouts(*each) for each in points]
    if len({each.country for each in places}) != 1 or not (country := places[0].country):
        return []
    regions = _shared_regions(places)
    reason = "The map puts the coordinates here" + ", near a border" * (len(regions) > 1) + "."
    sure = SURE if len(regions) == 1 or not country.code else None
    found = []
    for region in regions or [""]:
        stem = f"{country.name}: {region or country.name}"
        names = [f"{stem}, {locality}"] * bool(locality and region) + [stem if region else country.name]
        doubled = Candidate(
            value=f"{stem}, {region or locality or country.name}",
            confidence=sure and sure / 2,
            reason=f"{reason} The archive wants a locality too. Name it if you can.",
        )
        plain = (Candidate(value=name, confidence=sure, reason=reason) for name in names)
        found.append((*plain, *[doubled] * bool(region or not country.code)))
    return found


def settings_at(points: Sequence[Point], setting: str) -> list[Candidate]:
    """The time zone, country or region that all the points share, for that setting of a mapping."""
    if setting not in ("time_zone", "country", "region") or not points:
        return []
    places = [whereabouts(*each) for each in points]
    own = {each.zone if setting == "time_zone" else each.country and each.country.name for each in places}
    values = [] if len(own) > 1 else _shared_regions(places) if setting == "region" else filter(None, own)
    return [Candidate(value=each, reason="The map puts the coordinates here.") for each in values]


def _shared_regions(places: Sequence[Whereabouts]) -> list[str]:
    return [name for name in places[0].regions if all(name in each.regions for each in places)]
