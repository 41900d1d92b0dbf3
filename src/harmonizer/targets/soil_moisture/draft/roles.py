"""Sorting a package's tables into readings, locations, sensors and documentation."""

import re
from collections.abc import Mapping, Sequence

from harmonizer.recipe.reshape.columns import short_name
from harmonizer.tables import Table
from harmonizer.targets.soil_moisture.choices import one_of
from harmonizer.targets.soil_moisture.draft.channels import Layout
from harmonizer.targets.soil_moisture.draft.clock import is_dated
from harmonizer.targets.soil_moisture.draft.depths import depth_columns
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.places import coordinate_columns
from harmonizer.targets.soil_moisture.vocabulary import headers_of, says, words

PAYLOAD, LOCATIONS, SENSORS, DOCUMENTATION = ROLES = ("payload", "locations", "sensors", "documentation")
_LESSER = r"raw|uncorrected|uncalibrated|l0|level ?0|daily|weekly|monthly|annual|summary|old|copy|backup"
_BETTER = r"clean(ed)?|qa|qc|qaqc|corrected|calibrated|processed|final|l[12]|level ?[12]|hourly|\d+ ?min"
_NEUTRAL = r"data|means?|avg|averages?"


def settle_role(draft: Draft, table: Table, layouts: Mapping[Table, Layout]) -> str:
    with_readings = [each for each, layout in layouts.items() if any(len(c.numbers) for c in layout.channels)]
    guess, why, certain = _guess(table, with_readings)
    answer = draft.choices.ask(
        f"role:{table.name}",
        f"What does {table.name} hold? Only payload gives readings.",
        guess,
        why,
        certain=certain,
        options=ROLES,
        blocking=table in with_readings,
    )
    return one_of(answer, ROLES)


def side_role(table: Table) -> str:
    """The role of a table that holds no readings."""
    if coordinate_columns(table):
        return LOCATIONS
    describes_sensors = depth_columns(table) or headers_of(table.by_name, "sensor_columns")
    return SENSORS if describes_sensors and table.row_count < 5000 else DOCUMENTATION


def _guess(table: Table, with_readings: Sequence[Table]) -> tuple[str, str, bool]:
    if table not in with_readings:
        role = side_role(table)
        is_doubtful = role == DOCUMENTATION and is_dated(table)
        holds = {LOCATIONS: "coordinates", SENSORS: "depths or sensors"}.get(role)
        return (
            role,
            f"No column of it is known to be soil water{f'; it has {holds}' if holds else ''}.",
            not is_doubtful,
        )
    if says(short_name(table), "laboratory"):
        return DOCUMENTATION, "Its name suggests a curve from the laboratory, not field readings.", False
    others = [each for each in with_readings if each is not table]
    if says(short_name(table), "modelled_column") and any(
        not says(short_name(e), "modelled_column") for e in others
    ):
        return DOCUMENTATION, "Its name suggests modelled values, and other tables hold readings.", False
    if better := next((each for each in others if _is_lesser_copy(table, each)), None):
        return DOCUMENTATION, f"It seems to be a raw or summarized copy of {better.name}.", False
    if not is_dated(table) and any(map(is_dated, others)):
        return side_role(table), "It has soil water but no dates, and other tables have both.", False
    return PAYLOAD, "It has readings of soil water.", True


def _is_lesser_copy(table: Table, other: Table) -> bool:
    def core(each: Table) -> list[str]:
        return re.sub(
            rf"\b({_LESSER}|{_BETTER}|{_NEUTRAL})\b",
            " ",
            words(each.name.replace("/", " ").replace("-", " ")),
        ).split()

    def is_lesser(each: Table) -> bool:
        return bool(re.search(rf"\b({_LESSER})\b", words(each.name)))

    return is_lesser(table) and not is_lesser(other) and core(table) == core(other)
