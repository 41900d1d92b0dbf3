"""What a table of readings takes from the package's other tables: a header, dates, depths or sites."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harmonizer.errors import Rejected
from harmonizer.recipe.reshape.attaching import join, with_header
from harmonizer.recipe.reshape.columns import combine, short_name
from harmonizer.recipe.reshape.plain import midpoint
from harmonizer.recipe.steps import BorrowHeader, Combine, Join
from harmonizer.tables import Column, Table
from harmonizer.targets.soil_moisture.choices import one_of
from harmonizer.targets.soil_moisture.draft.channels import Channel, is_key
from harmonizer.targets.soil_moisture.draft.clock import time_sources
from harmonizer.targets.soil_moisture.draft.depths import depth_columns, depth_unit, height_columns
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.draft.sites import site_columns
from harmonizer.targets.soil_moisture.headers import depth_of
from harmonizer.targets.soil_moisture.vocabulary import folded, mentioned, says, words

NONE, KEY = "none", "[key]"


@dataclass
class Listed:
    """What a table of sensors says about the channels that it lists by name."""

    depths: dict[Channel, float] = field(default_factory=dict)
    sites: dict[Channel, str] = field(default_factory=dict)


def with_borrowed_header(draft: Draft, table: Table) -> Table:
    by_name = {each.name: each for each in draft.tables}
    for step in draft.settled:
        if isinstance(step, BorrowHeader) and step.table == table.name:
            return with_header(table, by_name.get(step.like or ""), step.names)
    models = [each for each in draft.tables if each.header_row and len(each.columns) == len(table.columns)]
    if table.header_row or not models:
        return table
    options = [*(each.name for each in models), NONE]
    question = f"{table.name} has no header. Which table has the same columns?"
    why = f"{options[0]} has as many columns."
    answer = one_of(
        draft.choices.ask(f"header:{table.name}", question, options[0], why, options=options), options
    )
    if answer == NONE:
        return table
    draft.add(BorrowHeader(table=table.name, like=answer), why)
    return with_header(table, by_name[answer], ())


def with_joined_columns(
    draft: Draft, table: Table, channels: Sequence[Channel], sides: Sequence[Table]
) -> Table:
    by_name = {each.name: each for each in draft.tables}
    stated = [step for step in draft.settled if isinstance(step, Join) and step.to == table.name]
    for step in stated:
        if (
            step.table in by_name
            and step.on in (None, *table.by_name)
            and step.other_on in (None, *by_name[step.table].by_name)
        ):
            table = join(table, by_name[step.table], step.on, step.other_on, step.bring)
    for side in sides:
        wanted = _wanted(table, channels, side)
        if not wanted or side.name in (step.table for step in stated):
            continue
        keys = [name for name in table.by_name if name in side.by_name and is_key(name)]
        keying = [
            Combine(table=each.name, into=KEY, columns=tuple(keys)) for each in (table, side) if keys[1:]
        ]
        on: str | None
        other_on: str | None
        if keying and KEY not in table.by_name:
            # A port's number means nothing without its logger.
            ours, theirs, on, other_on = combine(keying[0], table), combine(keying[1], side), KEY, KEY
        else:
            keying, ours, theirs = [], table, side
            on, other_on = _shared_key(table, side, wanted) or (None, None)
        is_aligned = (
            not time_sources(table) and bool(time_sources(side)) and side.row_count == table.row_count
        )
        if not on and not is_aligned:
            continue
        try:
            joined = join(ours, theirs, on, other_on, wanted)
        except Rejected:
            continue
        why = (
            f"Its {other_on} holds the values of {on}." if on else "They share no key, but have as many rows."
        )
        answer = draft.choices.ask(
            f"join:{table.name}:{side.name}",
            f"Does {side.name} give the {', '.join(wanted)} of the rows of {table.name}?",
            "yes",
            why,
            certain=bool(on) and folded(on or "") == folded(other_on or ""),
            options=("yes", "no"),
        )
        if one_of(answer, ("yes", "no")) == "yes":
            step = Join(
                table=side.name,
                columns=tuple(side.by_name),
                to=table.name,
                on=on,
                other_on=other_on,
                bring=wanted,
            )
            for each in keying:
                draft.add(each, why)
            draft.add(step, why)
            table = joined
    return table


def _wanted(table: Table, channels: Sequence[Channel], side: Table) -> tuple[str, ...]:
    has_depth = depth_columns(table) or all(depth_of(each.name) for each in channels)
    wanted = [
        *(() if time_sources(table) else next(iter(time_sources(side)), ())),
        *(() if has_depth else depth_columns(side)),
        *(() if site_columns(table, channels) else site_columns(side)[:1]),
    ]
    return tuple(name for name in wanted if name not in table.by_name)


def _shared_key(table: Table, side: Table, wanted: Sequence[str]) -> tuple[str, str] | None:
    def share(ours: Column, theirs: Column) -> float:
        texts = set(ours.values) - {""}
        # Any two tables can count 1, 2, 3: numbers are a key only under the same header.
        if not texts or (
            folded(ours.name) != folded(theirs.name) and not any(map(str.isalpha, "".join(texts)))
        ):
            return 0
        return len(texts.intersection(theirs.values)) / len(texts)

    keys = [
        each
        for each in table.columns
        if is_key(each.name) or says(each.name, "about_readings") or each.name in side.by_name
    ]
    scored = [
        (share(ours, theirs), len(theirs.values), ours.name, theirs.name)
        for ours in keys
        if len(ours.values) <= 2 * side.row_count
        for theirs in side.columns
        if theirs.name not in wanted
    ]
    best = max((each for each in scored if each[0] >= 0.5), key=lambda each: (each[1], each[0]), default=None)
    return best and best[2:]


def listed_channels(
    draft: Draft, table: Table, channels: Sequence[Channel], sides: Sequence[Table]
) -> Listed:
    """Only what all the rows that list a channel agree on."""
    by_name = {folded(each.name): each for each in channels}
    depths: dict[Channel, set[float | None]] = {}
    sites: dict[Channel, set[str]] = {}
    for side in sides:
        key = next(
            (each for each in side.columns if by_name.keys() & set(map(folded, each.values[:2000]))), None
        )
        if key is None:
            continue
        depth, site = depth_columns(side) or height_columns(side), site_columns(side)[:1]
        needs_depth = depth and not all(depth_of(each.name) for each in channels)
        unit = depth_unit(draft, side, depth) if needs_depth else None
        for row in _rows_about(table, side):
            channel = by_name.get(folded(key.text(row)))
            if channel and unit:
                depths.setdefault(channel, set()).add(
                    midpoint([side.column(name).text(row) for name in depth], unit)
                )
            if channel and site:
                sites.setdefault(channel, set()).add(side.column(site[0]).text(row))
    listed = Listed()
    for channel, found in depths.items():
        if len(found) == 1 and (metres := found.pop()) is not None:
            listed.depths[channel] = metres
    if len(sites) == len(channels) and all(len(found) == 1 and "" not in found for found in sites.values()):
        listed.sites = {channel: found.pop() for channel, found in sites.items()}
    return listed


def _rows_about(table: Table, side: Table) -> Sequence[int]:
    """Where a table of sensors covers several sites or files, the rows for this one."""
    own = [texts[0] for name in site_columns(table) if len(texts := table.column(name).values) == 1]
    files = [
        name for name in side.by_name if re.fullmatch(r"(data )?file( ?name)?|logger( id)?", words(name))
    ]
    for column in map(side.column, [*files, *site_columns(side)]):
        if name := mentioned(column.values[:2000], " ".join([short_name(table), *own])):
            return [row for row, text in enumerate(column.texts()) if text == name]
    return range(side.row_count)
