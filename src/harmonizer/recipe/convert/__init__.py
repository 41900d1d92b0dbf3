"""Converters: from the distinct texts of a source to values that a slot allows."""

from dataclasses import replace

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.recipe.convert import (
    coordinates,
    dates,
    intervals,
    measurements,
    numbers,
    places,
    terms,
    text,
)
from harmonizer.recipe.convert.archive import as_archive_takes
from harmonizer.recipe.convert.base import Converter
from harmonizer.recipe.convert.model import Batch, Converted
from harmonizer.recipe.convert.roles import VALUE, misfit_of_roles
from harmonizer.recipe.problems import Problem
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.rules import Kind
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.values.times import ZonedClock

__all__ = ["Batch", "Converted", "convert", "convert_answer"]

CONVERTERS: dict[Kind, type[Converter]] = {
    "identifier": text.Identifier,
    "text": text.Text,
    "factors": text.Factors,
    "enum": text.Enum,
    "boolean": text.Boolean,
    "number": numbers.Number,
    "quantity": numbers.WithUnit,
    "interval": intervals.Interval,
    "measurements": measurements.Measurements,
    "duration": measurements.Duration,
    "date": dates.Date,
    "datetime": dates.Timestamp,
    "instant": dates.Instant,
    "time": dates.TimeOfDay,
    "coordinates": coordinates.Coordinates,
    "place": places.PlaceName,
    "term": terms.Term,
}


def convert(batch: Batch, reading: Reading, slot: Slot, interface: Interface, target: Target) -> Converted:
    """Convert a batch into values that are valid and plausible, and a problem for every other text.

    Raises `Rejected` if the reading does not fit the columns.
    """
    rule, width = target.rule(interface, slot), len(batch.parts)
    if any(len(each) not in (0, width) for each in (reading.roles, reading.names, reading.column_units)):
        raise Rejected(
            f"The reading for {slot.name} must give a role, name or unit to each column, or to none."
        )
    if misfit := misfit_of_roles(rule.kind, reading.roles or (VALUE,) * width, slot.multivalued):
        raise Rejected(f"These columns do not make one {slot.name}. {misfit}")
    return as_archive_takes(CONVERTERS[rule.kind](batch, reading, slot, rule, target).run(), slot, rule)


def convert_answer(text: str, slot: Slot, interface: Interface, target: Target) -> Converted:
    """Convert one value that a curator or the agent gave. A bare number is in the slot's own unit."""
    rule = target.rule(interface, slot)
    reading = Reading(unit=rule.unit if rule.unit and len(slot.storage_units) <= 1 else None)
    converted = convert(Batch([[text.strip()]], np.ones(1, np.intp)), reading, slot, interface, target)
    problem, value = converted.problems.get(0), converted.values[0]
    if isinstance(value, ZonedClock) and value.zone != "Z":
        # It could fall on another day in UTC, and an answer has no mapping to say what is then to be done.
        message = f"{text!r} is a local time, and {slot.label} is meant to be in UTC."
        return Converted([None], {0: Problem("local-time", message, "Give the time in UTC.")})
    if problem and problem.setting:
        # An answer has no column whose reading could be changed, so ask for a fuller value instead.
        example = f", such as {slot.examples[0]!r}" if slot.examples else ""
        fix = f"Write the value in full{example}."
        if problem.setting == "decimal_mark":
            fix = "Write it with no mark between thousands, and with a point for decimals."
        return Converted([None], {0: replace(problem, fix=fix, candidates=(), setting="")})
    return converted
