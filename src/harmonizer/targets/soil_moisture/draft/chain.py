"""The steps that take one table of readings to a row for each reading."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from harmonizer.recipe.steps import Combine, Filter, Lookup, Unpivot
from harmonizer.tables import Table
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.draft.channels import Channel, Layout
from harmonizer.targets.soil_moisture.draft.clock import draft_time, time_sources
from harmonizer.targets.soil_moisture.draft.depths import depth_columns, draft_depth
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.draft.filters import draft_treatment
from harmonizer.targets.soil_moisture.draft.sensors import listed_channels
from harmonizer.targets.soil_moisture.draft.sites import draft_site, known_sites
from harmonizer.targets.soil_moisture.draft.units import conversion, settle_units
from harmonizer.targets.soil_moisture.headers import date_of
from harmonizer.targets.soil_moisture.vocabulary import headers_of, rank, words

ROW_SENSOR, COLUMN_SENSOR = "[sensor of row]", "[sensor of column]"
CARRIED = (
    names.TIME,
    names.SITE,
    names.DEPTH,
    names.SENSOR,
    ROW_SENSOR,
    names.NAME,
    names.UNIT,
    names.VARIABLE,
)
Conversions = dict[str, tuple[float, float]]


def draft_chain(draft: Draft, table: Table, layout: Layout, sides: Sequence[Table]) -> Conversions:
    """Returns the factor and offset of each unit that the table's readings are in."""
    name, channels = table.name, layout.channels
    draft_treatment(draft, table)
    if layout.name_columns:
        step = Combine(table=name, into=names.NAME, columns=tuple(layout.name_columns), separator=" ")
        draft.add(step, "Each row names its variable.")
        wanted = tuple(each.name for each in (*channels, *layout.empty))
        draft.add(
            Filter(table=name, column=names.NAME, values=wanted), "The other variables are not soil water."
        )
    listed = listed_channels(draft, table, channels, sides)
    sensors = _sensor_columns(table, layout)
    keys = [*next(iter(time_sources(table)), ()), *depth_columns(table), *sensors, *layout.name_columns]
    sites = draft_site(draft, table, channels, known_sites(sides), listed.sites, keys)
    depths = draft_depth(draft, table, channels, listed.depths)
    units = settle_units(draft, table, channels)
    numbers = _sensor_numbers(channels, sites or {}, depths or {})
    is_twofold = bool(sensors) and set(numbers.values()) != {"1"}
    if sensors:
        step = Combine(table=name, into=ROW_SENSOR if is_twofold else names.SENSOR, columns=tuple(sensors))
        draft.add(step, "These tell the sensors or samples of a site apart.")
    facts = {
        names.VARIABLE: {each: each.variable or "" for each in channels},
        names.UNIT: units,
        names.SITE: sites,
        names.DEPTH: depths,
        COLUMN_SENSOR if is_twofold else names.SENSOR: numbers if is_twofold or not sensors else None,
    }
    known = {column: values for column, values in facts.items() if values is not None}
    rows = [(each.name, *(values[each] for values in known.values())) for each in channels]
    # With no unit, a column that has readings when the recipe is replayed is withheld and asked about.
    rows += [(each.name, each.variable or "", *[""] * (len(known) - 1)) for each in layout.empty]
    key = names.NAME if layout.name_columns else names.HEADER
    lookup = Lookup(table=name, column=key, into=tuple(known), rows=tuple(rows))
    draft.add(lookup, "What the headers say, with the answers to the questions on them.")
    if is_twofold:
        step = Combine(table=name, into=names.SENSOR, columns=(ROW_SENSOR, COLUMN_SENSOR))
        draft.add(step, "Both the rows and the columns tell sensors apart.")
    draft_time(draft, table, [each for each in _carried(draft, name) if each != names.TIME])
    unpivot = Unpivot(
        table=name,
        columns=tuple(dict.fromkeys(each.column.name for each in (*channels, *layout.empty))),
        keep=_carried(draft, name),
        names_into=names.HEADER,
        values_into=names.VALUE,
    )
    draft.add(unpivot, "These hold soil water.")
    return {unit: conversion(unit, each.variable or "") for each, unit in units.items() if unit}


def _carried(draft: Draft, table: str) -> tuple[str, ...]:
    """The working columns that exist before the unpivot, and do not follow from it."""
    late = {names.HEADER, names.VALUE}
    steps = draft.reworks(table)
    for _ in steps:
        late.update(name for step in steps if late.intersection(step.reads()) for name in step.makes())
    return tuple(name for name in CARRIED if name in draft.made(table) - late)


def _sensor_columns(table: Table, layout: Layout) -> list[str]:
    taken = {*layout.name_columns, *(each.column.name for each in layout.channels)}
    found = [name for name in headers_of(table.by_name, "sensor_columns") if name not in taken]
    if found and rank(found[0], "sensor_columns") == 0:
        return found[:1]
    return [name for name in found if len(table.column(name).values) > 1]


def _sensor_numbers(
    channels: Sequence[Channel], sites: Mapping[Channel, str], depths: Mapping[Channel, str]
) -> dict[Channel, str]:
    """A header's own replicate number, or else its place among those of the same variable, site and depth."""
    stated = {each: re.search(r"\b(?:rep(?:licate)?|r) ?([1-9]\d?)\b", words(each.name)) for each in channels}
    seen: Counter[object] = Counter()
    numbers = {}
    for each in channels:
        group = (each.variable, sites.get(each), depths.get(each), date_of(each.name))
        seen[group] += 1
        numbers[each] = match[1] if all(stated.values()) and (match := stated[each]) else str(seen[group])
    return numbers
