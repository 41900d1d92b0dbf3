"""What a table of sensors says about the channels of another table: their depths and sites."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harmonizer.prepass.headers.cues import headers_of
from harmonizer.prepass.series.depths import (
    depth_columns,
    depth_unit,
    height_columns,
    possible_depth_columns,
)
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.headers import Depth, depth_of, sensor_number
from harmonizer.prepass.series.site_names import folded, mentioned
from harmonizer.prepass.series.sites import site_columns
from harmonizer.prepass.series.variables import Channel
from harmonizer.recipe.reshape.columns import short_name
from harmonizer.tables import Table
from harmonizer.values import is_missing
from harmonizer.values.lengths import midpoint


@dataclass
class Listed:
    """What a table of sensors says about the channels that it lists by name."""

    depths: dict[Channel, Depth] = field(default_factory=dict)
    sites: dict[Channel, str] = field(default_factory=dict)
    units: dict[Channel, str] = field(default_factory=dict)


def listed_channels(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], auxiliaries: Sequence[Table]
) -> Listed:
    """Look up the channels' depths and sites in the other tables, keeping only what all rows agree on."""
    depths: dict[Channel, set[Depth | None]] = {}
    sites: dict[Channel, set[str]] = {}
    lacks_depth = not all(depth_of(each.name) for each in channels)
    listed = Listed()
    for auxiliary in auxiliaries:
        rows, doubt = _rows_by_channel(table, channels, auxiliary), ""
        for name in headers_of(auxiliary.by_name, "unit_columns"):
            texts = {each: set(map(auxiliary.column(name).text, own)) for each, own in rows.items()}
            listed.units |= {
                each: min(own)
                for each, own in texts.items()
                if len(own) == 1 and draft.variables.unit_of(min(own))
            }
        if not rows and lacks_depth and (by_port := _depths_by_port(draft, table, channels, auxiliary)):
            for channel, each in by_port:
                depths.setdefault(channel, set()).add(each)
            continue
        if not rows and (
            about := _rows_about(table, auxiliary, headers_of(auxiliary.by_name, "file_columns"))
        ):
            rows = dict.fromkeys(channels, about)
            doubt = f"The depth is the one that {auxiliary.name} gives for this file."
        depth, site = depth_columns(auxiliary) or height_columns(auxiliary), site_columns(auxiliary)[:1]
        needs_depth = rows and depth and lacks_depth and not (doubt and depth_columns(table))
        unit = depth_unit(draft, auxiliary, depth) if needs_depth else None
        for channel, row in ((each, at) for each in rows for at in rows[each]):
            if unit:
                metres = midpoint([auxiliary.column(name).text(row) for name in depth], unit)
                depths.setdefault(channel, set()).add(None if metres is None else Depth(metres, doubt))
            if site:
                sites.setdefault(channel, set()).add(auxiliary.column(site[0]).text(row))
    for channel, found in depths.items():
        if len(found) == 1 and (agreed := found.pop()):
            listed.depths[channel] = agreed
    if len(sites) == len(channels) and all(len(found) == 1 and "" not in found for found in sites.values()):
        listed.sites = {channel: found.pop() for channel, found in sites.items()}
    return listed


def _depths_by_port(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], auxiliary: Table
) -> list[tuple[Channel, Depth | None]]:
    """Look up depths in a table that has a row, or a column of depths, for each numbered sensor."""
    rows, ports = _own_rows(table, auxiliary), headers_of(auxiliary.by_name, "port_columns")
    wide = {number: [name] for name in possible_depth_columns(auxiliary) if (number := sensor_number(name))}
    if len(wide) > 1:
        cells = [(number, headers, row) for number, headers in wide.items() for row in rows]
    elif ports and (headers := depth_columns(auxiliary)):
        cells = [(sensor_number(auxiliary.column(ports[0]).text(row)) or 0, headers, row) for row in rows]
    else:
        return []
    found = []
    for channel in channels:
        own = sensor_number(channel.name) or sensor_number(channel.definition)
        for _, headers, row in (each for each in cells if each[0] == own):
            texts = [auxiliary.column(name).text(row) for name in headers]
            metres = midpoint(texts, depth_unit(draft, auxiliary, headers))
            doubt = f"The numbers in the headers were looked up in {auxiliary.name}."
            found.append((channel, None if metres is None else Depth(metres, doubt)))
    return found


def _own_rows(table: Table, auxiliary: Table) -> Sequence[int]:
    keys = [*headers_of(auxiliary.by_name, "file_columns"), *site_columns(auxiliary)]
    return _rows_about(table, auxiliary, keys) or range(auxiliary.row_count)


def _rows_by_channel(table: Table, channels: Sequence[Channel], auxiliary: Table) -> dict[Channel, list[int]]:
    """The rows that name each channel: by its header, or by the method that a comment above gives it."""
    comments = [[part.strip() for part in line.lstrip("# ").split(";")] for line in table.preamble]
    methods = {parts[0]: parts[2] for parts in comments if parts[2:] and not is_missing(parts[2])}
    for alias in ({}, methods):
        wanted = {each: folded(alias.get(each.name, each.name)) for each in channels}
        for key in auxiliary.columns:
            if set(wanted.values()) & set(map(folded, key.values[:2000])):
                rows: dict[str, list[int]] = {}
                for row in _own_rows(table, auxiliary):
                    rows.setdefault(folded(key.text(row)), []).append(row)
                return {each: rows[name] for each, name in wanted.items() if name in rows}
    return {}


def _rows_about(table: Table, auxiliary: Table, keys: Sequence[str]) -> list[int]:
    """The rows of a table of sensors that are about this table's file, logger or site."""
    own = [texts[0] for name in site_columns(table) if len(texts := table.column(name).values) == 1]
    text = " ".join([short_name(table), *own])
    for column in map(auxiliary.column, keys):
        # Ignore small numbers, which any file's name may hold by chance.
        telling = [each for each in column.values[:2000] if each in own or not re.fullmatch(r"\d\d?", each)]
        if name := mentioned(telling, text):
            return [row for row, each in enumerate(column.texts()) if each == name]
    return []
