"""Local times of day into UTC. This follows conversion, as it needs each row's date, and may move it."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo

import numpy as np

from harmonizer.recipe.output import OutputColumn
from harmonizer.recipe.problems import Problem, as_problem
from harmonizer.recipe.reading import NAME_A_ZONE, Reading
from harmonizer.recipe.steps import Edit, Set
from harmonizer.schema import Value
from harmonizer.tables import Indices, Table
from harmonizer.values import is_missing
from harmonizer.values.times import ZonedClock
from harmonizer.values.unreadable import Unreadable
from harmonizer.values.zones import LOCAL, parse_zone

_ANY_DAY = date(2000, 1, 2)


@dataclass(frozen=True)
class _Cell:
    """What a cell becomes. With no problem of its own, it keeps the one that it had."""

    value: Value | None
    problem: Problem | None = None


def in_utc(
    table: Table, times: OutputColumn, dates: OutputColumn | None
) -> tuple[OutputColumn, OutputColumn | None]:
    """The times in UTC, and the dates that go with them."""
    reading = times.mapping.reading if times.mapping else Reading()
    if not (reading.time_zone or reading.zone_column or ZonedClock in set(map(type, times.values))):
        return times, dates
    zones = table.by_name.get(reading.zone_column or "")
    keys = [each.codes for each in (times, dates, zones) if each is not None]
    _, firsts, inverse = np.unique(np.stack(keys, axis=1), axis=0, return_index=True, return_inverse=True)
    rows, codes = firsts.astype(np.int32), inverse.ravel().astype(np.int32)
    cells = []
    for row in rows.tolist():
        clock, day = times.value(row), dates.value(row) if dates else None
        # A time that was typed into the output is in UTC. A replacement mends the sheet's local time.
        is_typed = isinstance(times.overrides.get(int(times.codes[row])), Set | Edit)
        if clock is None or is_typed:
            cells.append((_Cell(clock and str(clock)), _Cell(day)))
        else:
            zone = _zone_name(clock, zones.text(row) if zones else "", reading)
            cells.append(_converted(str(clock), zone, day, reading))
    new_times, new_dates = ([pair[side] for pair in cells] for side in (0, 1))
    if dates and any(cell.problem for cell in new_dates):
        dates = _with_cells(dates, rows, codes, new_dates)
    return _with_cells(times, rows, codes, new_times), dates


def _zone_name(clock: Value | None, beside: str, reading: Reading) -> str:
    """The name of a time's zone: its cell's own, else that of the zone column, else the reading's."""
    if isinstance(clock, ZonedClock):
        return clock.zone
    if not is_missing(beside) and beside.casefold() != LOCAL:
        return beside
    return reading.time_zone or (LOCAL if reading.zone_column else "UTC")


def _converted(clock: str, name: str, day: Value | None, reading: Reading) -> tuple[_Cell, _Cell]:
    try:
        zone = _zone(clock, name, reading)
        known = date.fromisoformat(day) if isinstance(day, str) and len(day) == 10 else None
        moment = _moment(clock, zone, known)
        shift = moment.date() - (known or _ANY_DAY)
        # 24:00 in UTC is left as it is written.
        if zone.utcoffset(None) == timedelta(0):
            return _Cell(clock), _Cell(day)
        if known and shift and reading.other_day == "date is in UTC":
            moment, known = _moment(clock, zone, known - shift), None
    except _Unsettled as reason:
        return _Cell(None, as_problem(reason, "info")), _Cell(day)
    except Unreadable as reason:
        return _Cell(None, replace(as_problem(reason), name=name)), _Cell(day)
    converted = moment.time().isoformat()[: len(clock)]
    if not (known and shift):
        return _Cell(converted), _Cell(day)
    message = f"{clock} on {known} in {name} is {converted} on {moment.date()} in UTC."
    if reading.other_day == "move the date":
        moved = Problem("date-moved", message, severity="warning")
        return _Cell(converted), _Cell(moment.date().isoformat(), moved)
    if reading.other_day:
        return _Cell(None, Problem("other-day", message, severity="info")), _Cell(day)
    fix = "Say whether the date is to move with the time."
    return _Cell(None, Problem("other-day", message, fix, setting="other_day")), _Cell(day)


class _Unsettled(Unreadable):
    """No setting would give this row a time in UTC, so it is withheld without a question."""


def _zone(clock: str, name: str, reading: Reading) -> tzinfo:
    if zone := parse_zone(dict(reading.zone_names).get(name, name)):
        return zone
    if name == LOCAL:
        message = f"{clock} is a local time, and nothing names its zone."
        raise Unreadable("local-time", message, NAME_A_ZONE, setting="time_zone")
    message = f"{name!r} is no time zone, or names several."
    raise Unreadable("unknown-time-zone", message, NAME_A_ZONE, setting="zone_names")


def _moment(clock: str, zone: tzinfo, day: date | None) -> datetime:
    """A local time in UTC. Only a zone with one offset all year can do without the day."""
    if day is None and zone.utcoffset(None) is None:
        message = f"{clock} in {zone} cannot be converted without its day, because of daylight saving."
        raise _Unsettled("local-time", message, "Give the whole date, or an offset as the zone.")
    hours, minutes, seconds = map(int, f"{clock}:0".split(":")[:3])
    local = datetime.combine(day or _ANY_DAY, datetime.min.time(), zone)
    local += timedelta(hours=hours, minutes=minutes, seconds=seconds)
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        message = f"The clocks of {zone} skipped or repeated {clock} on {day}."
        raise _Unsettled("ambiguous-time", message, "Edit the cell, with the time in UTC.")
    return local.astimezone(UTC)


def _with_cells(column: OutputColumn, rows: Indices, codes: Indices, cells: list[_Cell]) -> OutputColumn:
    """The column with new cells, each of which takes the place of the one in its row of `rows`."""
    before = list(enumerate(column.codes[rows].tolist()))
    problems = {at: each for at, old in before if (each := cells[at].problem or column.problems.get(old))}
    return replace(
        column,
        values=[cell.value for cell in cells],
        codes=codes,
        problems=problems,
        overrides={at: column.overrides[old] for at, old in before if old in column.overrides},
    )
