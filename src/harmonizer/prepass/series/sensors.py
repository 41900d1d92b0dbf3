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


def listed_channels(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], sides: Sequence[Table]
) -> Listed:
    """Only what all the rows that list a channel agree on."""
    depths: dict[Channel, set[Depth | None]] = {}
    sites: dict[Channel, set[str]] = {}
    lacks_depth = not all(depth_of(each.name) for each in channels)
    for side in sides:
        rows, doubt = _rows_by_channel(table, channels, side), ""
        if not rows and lacks_depth and (by_port := _depths_by_port(draft, table, channels, side)):
            for channel, each in by_port:
                depths.setdefault(channel, set()).add(each)
            continue
        if not rows and (about := _rows_about(table, side, headers_of(side.by_name, "file_columns"))):
            rows = dict.fromkeys(channels, about)
            doubt = f"The depth is the one that {side.name} gives for this file."
        depth, site = depth_columns(side) or height_columns(side), site_columns(side)[:1]
        needs_depth = rows and depth and lacks_depth and not (doubt and depth_columns(table))
        unit = depth_unit(draft, side, depth) if needs_depth else None
        for channel, row in ((each, at) for each in rows for at in rows[each]):
            if unit:
                metres = midpoint([side.column(name).text(row) for name in depth], unit)
                depths.setdefault(channel, set()).add(None if metres is None else Depth(metres, doubt))
            if site:
                sites.setdefault(channel, set()).add(side.column(site[0]).text(row))
    listed = Listed()
    for channel, found in depths.items():
        if len(found) == 1 and (agreed := found.pop()):
            listed.depths[channel] = agreed
    if len(sites) == len(channels) and all(len(found) == 1 and "" not in found for found in sites.values()):
        listed.sites = {channel: found.pop() for channel, found in sites.items()}
    return listed


def _depths_by_port(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], side: Table
) -> list[tuple[Channel, Depth | None]]:
    """From a table with a row, or a column of depths, for each numbered sensor."""
    rows, ports = _own_rows(table, side), headers_of(side.by_name, "port_columns")
    wide = {number: [name] for name in possible_depth_columns(side) if (number := sensor_number(name))}
    if len(wide) > 1:
        cells = [(number, headers, row) for number, headers in wide.items() for row in rows]
    elif ports and (headers := depth_columns(side)):
        cells = [(sensor_number(side.column(ports[0]).text(row)) or 0, headers, row) for row in rows]
    else:
        return []
    found = []
    for channel in channels:
        own = sensor_number(channel.name) or sensor_number(channel.definition)
        for _, headers, row in (each for each in cells if each[0] == own):
            texts = [side.column(name).text(row) for name in headers]
            metres = midpoint(texts, depth_unit(draft, side, headers))
            doubt = f"The numbers in the headers were looked up in {side.name}."
            found.append((channel, None if metres is None else Depth(metres, doubt)))
    return found


def _own_rows(table: Table, side: Table) -> Sequence[int]:
    keys = [*headers_of(side.by_name, "file_columns"), *site_columns(side)]
    return _rows_about(table, side, keys) or range(side.row_count)


def _rows_by_channel(table: Table, channels: Sequence[Channel], side: Table) -> dict[Channel, list[int]]:
    """The rows that name each channel: by its header, or by the method that a comment above gives it."""
    comments = [[part.strip() for part in line.lstrip("# ").split(";")] for line in table.preamble]
    methods = {parts[0]: parts[2] for parts in comments if parts[2:] and not is_missing(parts[2])}
    for alias in ({}, methods):
        wanted = {each: folded(alias.get(each.name, each.name)) for each in channels}
        for key in side.columns:
            if set(wanted.values()) & set(map(folded, key.values[:2000])):
                rows: dict[str, list[int]] = {}
                for row in _own_rows(table, side):
                    rows.setdefault(folded(key.text(row)), []).append(row)
                return {each: rows[name] for each, name in wanted.items() if name in rows}
    return {}


def _rows_about(table: Table, side: Table, keys: Sequence[str]) -> list[int]:
    """Where a table of sensors covers several files, loggers or sites, the rows for this one."""
    own = [texts[0] for name in site_columns(table) if len(texts := table.column(name).values) == 1]
    text = " ".join([short_name(table), *own])
    for column in map(side.column, keys):
        # Any file's name may hold a small number.
        telling = [each for each in column.values[:2000] if each in own or not re.fullmatch(r"\d\d?", each)]
        if name := mentioned(telling, text):
            return [row for row, each in enumerate(column.texts()) if each == name]
    return []
