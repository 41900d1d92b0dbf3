"""Sorting a package's tables into readings, locations, sensors and documentation."""

import re
from collections.abc import Collection, Mapping

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import headers_of, says, words
from harmonizer.prepass.series.channels import Layout
from harmonizer.prepass.series.coordinate_columns import coordinate_columns
from harmonizer.prepass.series.depths import depth_columns
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.time_columns import is_dated
from harmonizer.prepass.series.variables import Variables
from harmonizer.recipe.reshape.columns import short_name
from harmonizer.tables import Table

PAYLOAD, LOCATIONS, SENSORS, DOCUMENTATION = "payload", "locations", "sensors", "documentation"
ROLES = {
    PAYLOAD: "Readings",
    LOCATIONS: "Coordinates of sites",
    SENSORS: "Facts about sensors",
    DOCUMENTATION: "Nothing to use",
}
_LESSER = r"raw|uncorrected|uncalibrated|l0|level ?0|daily|weekly|monthly|annual|summary|old|copy|backup"
_BETTER = r"clean(ed)?|qa|qc|qaqc|corrected|calibrated|processed|final|l[12]|level ?[12]|hourly|\d+ ?min"
_NEUTRAL = r"data|means?|avg|averages?"


def settle_roles(draft: SeriesDraft, layouts: Mapping[Table, Layout]) -> dict[Table, str]:
    with_readings = dict.fromkeys(
        each for each, layout in layouts.items() if any(len(c.numbers) for c in layout.channels)
    )
    roles = {}
    for table in layouts:
        guess, why, certain = _guess(draft.variables, table, with_readings)
        question, blocking = f"What does {table.name} hold?", table in with_readings
        roles[table] = draft.choices.pick(
            f"role:{table.name}", question, guess, why, ROLES, certain=certain, blocking=blocking
        )
    return roles


def side_role(table: Table) -> str:
    """The role of a table that holds no readings."""
    if coordinate_columns(table):
        return LOCATIONS
    describes_sensors = depth_columns(table) or headers_of(table.by_name, "sensor_columns")
    return SENSORS if describes_sensors and table.row_count < 5000 else DOCUMENTATION


def _guess(variables: Variables, table: Table, with_readings: Collection[Table]) -> tuple[str, str, bool]:
    if table not in with_readings:
        role = side_role(table)
        is_doubtful = role == DOCUMENTATION and is_dated(table)
        holds = {LOCATIONS: "coordinates", SENSORS: "depths or sensors"}.get(role)
        return (
            role,
            f"No column of it is known to be {variables.subject}{f'; it has {holds}' if holds else ''}.",
            not is_doubtful,
        )
    if variables.cues.says(short_name(table), "laboratory"):
        return DOCUMENTATION, "Its name suggests a curve from the laboratory, not field readings.", False
    if says(short_name(table), "modelled_column") and any(
        not says(short_name(e), "modelled_column") for e in with_readings
    ):
        return DOCUMENTATION, "Its name suggests modelled values, and other tables hold readings.", False
    if (
        better := next((each for each in with_readings if _is_lesser_copy(table, each)), None)
        if _is_lesser(table)
        else None
    ):
        return DOCUMENTATION, f"It seems to be a raw or summarized copy of {better.name}.", False
    if not is_dated(table) and any(map(is_dated, with_readings)):
        return (
            side_role(table),
            f"It has {variables.subject} but no dates, and other tables have both.",
            False,
        )
    return PAYLOAD, f"It has readings of {variables.subject}.", True


@remembered
def _is_lesser(table: Table) -> bool:
    return bool(re.search(rf"\b({_LESSER})\b", words(table.name)))


@remembered
def _base_name(table: Table) -> list[str]:
    """The words of a table's name, without those that say how far it is processed."""
    text = words(table.name.replace("/", " ").replace("-", " "))
    return re.sub(rf"\b({_LESSER}|{_BETTER}|{_NEUTRAL})\b", " ", text).split()


def _is_lesser_copy(table: Table, other: Table) -> bool:
    return not _is_lesser(other) and _base_name(table) == _base_name(other)
