"""The steps that take one table of readings to a row for each reading."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from harmonizer.prepass.headers.cues import headers_of, rank, words
from harmonizer.prepass.series import names
from harmonizer.prepass.series.channels import Layout
from harmonizer.prepass.series.clock import draft_time
from harmonizer.prepass.series.depths import depth_columns, draft_depth, parse_depths
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.filters import draft_treatment
from harmonizer.prepass.series.flags import settle_flags
from harmonizer.prepass.series.formats import sensor_of
from harmonizer.prepass.series.headers import date_of
from harmonizer.prepass.series.own import own_answers, with_own
from harmonizer.prepass.series.sensors import listed_channels
from harmonizer.prepass.series.sites import draft_site, known_sites
from harmonizer.prepass.series.time_columns import time_sources
from harmonizer.prepass.series.units import Conversions, settle_units
from harmonizer.prepass.series.variables import Channel
from harmonizer.prepass.series.zones import Zoning
from harmonizer.recipe.steps import Combine, Filter, Lookup, Timestamp, Unpivot
from harmonizer.recipe.steps.reshaping import SENTINELS
from harmonizer.tables import Table
from harmonizer.values.bulk import numbers_of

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
    names.SOURCE,
)


def draft_chain(
    draft: SeriesDraft,
    table: Table,
    layout: Layout,
    auxiliaries: Sequence[Table],
    conversions: Conversions,
    source: str,
) -> None:
    """Draft the steps that give one table a row per reading, and add its units to `conversions`.

    `source` tells it from the other tables of readings, if there are any.
    """
    name, channels = table.name, layout.channels
    draft_treatment(draft, table)
    if layout.name_columns:
        step = Combine(table=name, into=names.NAME, columns=tuple(layout.name_columns), separator=" ")
        draft.add(step, "Each row names its variable.")
        wanted = tuple(each.name for each in (*channels, *layout.empty))
        draft.add(
            Filter(table=name, column=names.NAME, values=wanted),
            f"The other variables are not {draft.series.subject}.",
        )
    listed = listed_channels(draft, table, channels, auxiliaries)
    sensors = _sensor_columns(table, layout)
    keys = [*next(iter(time_sources(table)), ()), *depth_columns(table), *sensors, *layout.name_columns]
    own_sites = own_answers(draft.choices, "site", table, channels)
    sites: dict[Channel, str] | None = own_sites
    if len(own_sites) < len(channels):
        drafted = draft_site(
            draft, table, channels, known_sites(auxiliaries), listed.sites, keys, bool(own_sites)
        )
        sites = with_own(drafted, own_sites, "site", table)
    own_depths = {
        each: parse_depths(text.replace(",", "."), 1)[0]
        for each, text in own_answers(draft.choices, "depth", table, channels).items()
    }
    depths: dict[Channel, str] | None = own_depths
    if rest := [each for each in channels if each not in own_depths]:
        depths = with_own(
            draft_depth(draft, table, channels, listed.depths, rest), own_depths, "depth", table
        )
    units = settle_units(draft, table, channels, listed.units, conversions)
    numbers = _sensor_numbers(channels, sites or {}, depths or {})
    if sensor := sensor_of(table):
        numbers = dict.fromkeys(channels, sensor)
    is_twofold = bool(sensors) and set(numbers.values()) != {"1"}
    if sensors:
        step = Combine(table=name, into=ROW_SENSOR if is_twofold else names.SENSOR, columns=tuple(sensors))
        draft.add(step, "These tell the sensors or samples of a site apart.")
    facts = {
        names.VARIABLE: {each: each.variable or "" for each in channels},
        names.UNIT: units,
        names.SITE: sites,
        names.DEPTH: depths,
        names.SOURCE: dict.fromkeys(channels, source) if source else None,
        COLUMN_SENSOR if is_twofold else names.SENSOR: numbers if is_twofold or not sensors else None,
    }
    known = {column: values for column, values in facts.items() if values is not None}
    rows = [(each.name, *(values[each] for values in known.values())) for each in channels]
    # Empty columns get no unit, so any readings they have in a replay are withheld and asked about.
    rows += [(each.name, each.variable or "", *[""] * (len(known) - 1)) for each in layout.empty]
    key = names.NAME if layout.name_columns else names.HEADER
    lookup = Lookup(table=name, column=key, into=tuple(known), rows=tuple(rows))
    draft.add(lookup, "What the headers say, with the answers to the questions on them.")
    if is_twofold:
        step = Combine(table=name, into=names.SENSOR, columns=(ROW_SENSOR, COLUMN_SENSOR))
        draft.add(step, "Both the rows and the columns tell sensors apart.")
    zoning = Zoning(
        key, own_answers(draft.choices, "zone", table, channels), (*channels, *layout.empty), sites
    )
    draft_time(draft, table, [each for each in _carried(draft, name) if each in CARRIED[1:]], zoning)
    columns = tuple(dict.fromkeys(each.column.name for each in (*channels, *layout.empty)))
    unpivot = Unpivot(
        table=name,
        columns=columns,
        flags=settle_flags(draft, table, columns),
        sentinels=(*SENTINELS, *_further_codes(draft, channels)),
        keep=_carried(draft, name),
        names_into=names.HEADER,
        values_into=names.VALUE,
    )
    draft.add(unpivot, f"These hold {draft.series.subject}.")


def _further_codes(draft: SeriesDraft, channels: Sequence[Channel]) -> list[float]:
    """The further numbers among the readings that mean none: as the study says, or -99 where none can be."""
    minima = {
        draft.variables.interface.slot(draft.variables.slots[each.variable or ""]).minimum
        for each in channels
    }
    is_impossible = all(least is not None and least > -99 for least in minima)
    if not (codes := [*draft.prose.codes, *[(-99.0, False), (-99.9, False)] * is_impossible]):
        return []
    columns = dict.fromkeys(each.column for each in channels)
    numbers = np.concatenate([numbers_of(each.values, each.decimal_mark) for each in columns])
    found = (numbers[(numbers <= code) if is_bound else (numbers == code)] for code, is_bound in codes)
    return sorted({number for each in found for number in each.tolist()} - set(SENTINELS))


def _carried(draft: SeriesDraft, table: str) -> tuple[str, ...]:
    """The working columns that the unpivot must keep: those that do not depend on its result."""
    late = {names.HEADER, names.VALUE}
    steps = draft.reworks(table)
    for _ in steps:
        late.update(name for step in steps if late.intersection(step.reads()) for name in step.makes())
    early = {name for step in steps for name in step.makes()} - late
    # A zone that differs between columns is applied afterwards, to the times as written.
    clocks = (each for each in steps if isinstance(each, Timestamp) and each.zone_by in late)
    written = [name for each in clocks for name in each.columns if name not in late]
    return (*(name for name in CARRIED if name in early), *written)


def _sensor_columns(table: Table, layout: Layout) -> list[str]:
    taken = {*layout.name_columns, *(each.column.name for each in layout.channels)}
    found = [name for name in headers_of(table.by_name, "sensor_columns") if name not in taken]
    if found and rank(found[0], "sensor_columns") == 0:
        return found[:1]
    return [name for name in found if len(table.column(name).values) > 1]


def _sensor_numbers(
    channels: Sequence[Channel], sites: Mapping[Channel, str], depths: Mapping[Channel, str]
) -> dict[Channel, str]:
    """Each channel's replicate: from its header, or its place among those of one variable, site and depth."""
    stated = {each: re.search(r"\b(?:rep(?:licate)?|r) ?([1-9]\d?)\b", words(each.name)) for each in channels}
    seen: Counter[object] = Counter()
    numbers = {}
    for each in channels:
        group = (each.variable, sites.get(each), depths.get(each), date_of(each.name))
        seen[group] += 1
        numbers[each] = match[1] if all(stated.values()) and (match := stated[each]) else str(seen[group])
    return numbers
