"""Where the samples are, and which of them lie far from the rest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.doubts import points_of
from harmonizer.recipe.convert.neighbours import km_from_middle
from harmonizer.recipe.output import OutputColumn, as_text
from harmonizer.values.bulk import Floats


class Place(BaseModel):
    latitude: float
    longitude: float
    samples: int
    row: int
    """The first row of the main output at this place."""
    position: tuple[str, str, int]
    """The output, slot and first row that hold these coordinates."""
    sample: str
    site: str = ""
    """The site of that sample, if a column names the sites."""
    km_from_centre: float
    stray: bool
    doubt: str = ""
    """Why a stray is one."""


class Places(BaseModel):
    slot: str | None = None
    """The main output's slot that places its rows. None if no slot holds coordinates."""
    places: list[Place] = []
    unplaced: int = 0


@dataclass(frozen=True)
class _Located:
    """The distinct places of a column, as parallel arrays."""

    points: Floats
    rows: NDArray[np.intp]
    first_rows: list[int]


def find_places(state: State, by: str | None = None, most: int | None = None) -> Places:
    """`by` is the column that names the sites, if it is not the likeliest. `most` thins them out."""
    found, by = Places(), by or (likeliest_site_column(state) if state.target.prepass.has_samples else None)
    places: dict[object, Place] = {}
    for key, column in _positions(state):
        located, output, companion = _locate(column), state.outputs[key], state.assessment.companions.get(key)
        link = state.output.column(companion.link) if companion else None
        members = _by_value(link) if link else {}
        distances = km_from_middle(located.points, located.rows).tolist()
        doubts = _doubts(state, key, column)
        step = len(located.first_rows) // most + 1 if most else 1
        for at, row in enumerate(located.first_rows):
            if at % step and column.value(row) not in doubts:
                continue
            name, value = output.sample_name(row), column.value(row)
            first, count = members.get(name, (row, int(located.rows[at])))
            place = Place(
                latitude=located.points[at, 0],
                longitude=located.points[at, 1],
                samples=count + (places[value].samples if value in places else 0),
                row=first,
                position=(key, column.slot.name, row),
                sample=name,
                site=output.table.column(by).text(row) if by else "",
                km_from_centre=round(distances[at], 1),
                stray=value in doubts,
                doubt=doubts.get(value, ""),
            )
            # Kinds of sample from one place are one point.
            is_known = value in places and not place.stray
            places[value] = places[value].model_copy(update={"samples": place.samples}) if is_known else place
        found.slot = (link or column).slot.name
    found.places = list(places.values())
    found.unplaced = int(state.allotment.kept.sum()) - sum(each.samples for each in found.places)
    return found


def count_strays(state: State) -> int:
    return sum(len(_doubts(state, key, column)) for key, column in _positions(state))


def _doubts(state: State, key: str, column: OutputColumn) -> dict[object, str]:
    """Return the reason for each of the column's values that is in doubt."""
    return {
        column.values[code]: doubt.message
        for doubt in state.doubts[key]
        if doubt.slot == column.slot.name
        for code in np.unique(column.codes[doubt.rows]).tolist()
    }


def _positions(state: State) -> list[tuple[str, OutputColumn]]:
    """The first column with coordinates in each output, with the output's key."""
    found: dict[str, OutputColumn] = {}
    for key, output in state.outputs.items():
        for column in output.columns.values():
            if (
                state.target.rule(output.interface, column.slot).kind == "coordinates"
                and column.written.any()
            ):
                found.setdefault(key, column)
    return list(found.items())


@remembered
def _by_value(column: OutputColumn) -> dict[str, tuple[int, int]]:
    """The first row with each value, and how many have it."""
    found: dict[str, tuple[int, int]] = {}
    codes, firsts = np.unique(column.codes, return_index=True)
    for first, code in sorted(zip(firsts.tolist(), codes.tolist(), strict=True)):
        if text := as_text(column.values[code]):
            first, count = found.get(text, (first, 0))
            found[text] = first, count + int(column.counts[code])
    return found


@remembered
def _locate(column: OutputColumn) -> _Located:
    """Find a column's places and strays.

    The result is cached per column, which edits to others leave intact.
    """
    found = _by_value(column).values()
    first_rows = [each[0] for each in found]
    return _Located(points_of(column)[first_rows], np.array([each[1] for each in found]), first_rows)
