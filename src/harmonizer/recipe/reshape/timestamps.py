"""The timestamp step: from the texts of a local clock to instants in UTC."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from harmonizer.errors import Rejected
from harmonizer.memo import remembered
from harmonizer.recipe.problems import Unread
from harmonizer.recipe.reshape.coding import combinations, derived, extended
from harmonizer.recipe.reshape.vectorised import passes, read_clock, to_utc
from harmonizer.recipe.steps import Timestamp
from harmonizer.tables import Column, Indices, Note, Table
from harmonizer.values import is_missing
from harmonizer.values.dates import Order, parse_moment
from harmonizer.values.instants import instant_texts
from harmonizer.values.unreadable import Unreadable
from harmonizer.values.zones import NAMED_ZONES
from harmonizer.wording import counted, listed

Times = NDArray[np.datetime64]
_FIX = "Give it with its offset, such as 2021-06-01 00:00-07:00."


@dataclass(frozen=True)
class Clock:
    """The local times parsed from a table's time columns, one per distinct text, before a zone is applied."""

    written: Sequence[str]
    codes: Indices
    times: Times
    is_utc: NDArray[np.bool_]
    irregular: list[int]
    """The indices of the texts that no format reads, but the general parser does."""
    unread: dict[int, str]


def clock_of(step: Timestamp, table: Table) -> Clock:
    first, *others = map(table.column, step.columns)
    return _read(first, tuple(others), step.formats, step.read_others, step.date_order)


@remembered
def _read(
    first: Column, others: tuple[Column, ...], formats: Sequence[str], read_others: bool, order: Order | None
) -> Clock:
    distinct, codes = combinations([first, *others]) if others else ([], first.codes)
    written = [" ".join(parts).strip() for parts in distinct] if others else first.values
    try:
        fast = read_clock(pd.Series(list(written), dtype=str), formats, NAMED_ZONES)
    except (ValueError, re.error) as error:
        raise Rejected(f"{' or '.join(formats)} is no format for times: {error}.") from error
    clock = Clock(written, codes, fast[0].to_numpy(copy=True), fast[1].to_numpy(copy=True), [], {})
    for at in np.flatnonzero(np.isnat(clock.times)).tolist():
        day, *rest = distinct[at] if others else [written[at]]
        try:
            if not read_others or (rest and not rest[0]):
                raise Unreadable("wrong-type", f"{written[at]!r} is not a date with its time.", _FIX)
            # A column of zones may follow a whole timestamp.
            is_zone = "".join(rest).isalpha()
            moment = (
                parse_moment(written[at], "", order) if is_zone else parse_moment(day, " ".join(rest), order)
            )
        except Unreadable as reason:
            clock.unread[at] = (
                "" if is_missing(written[at]) else Unread(written[at], "not read as a time", reason)
            )
        else:
            clock.is_utc[at] = moment.tzinfo is not None
            clock.times[at] = (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None)
            clock.irregular.append(at)
    return clock


def timestamp(step: Timestamp, table: Table) -> Table:
    if not step.zone_by:
        return _in_one_zone(step, table)
    key, zones = table.column(step.zone_by), dict(step.zones)
    texts, codes, notes = list[str](), np.zeros(table.row_count, np.int32), list[Note]()
    zone_codes = np.zeros(table.row_count, np.int32)
    for number, zone in enumerate(dict.fromkeys(zones.get(text, step.zone) for text in key.values)):
        own = [text for text in key.values if zones.get(text, step.zone) == zone]
        rows = np.flatnonzero(key.rows_with(own)).astype(np.int32)
        part = _in_one_zone(step.model_copy(update={"zone": zone}), replace(table.take(rows), notes=()))
        codes[rows] = part.column(step.into).codes + len(texts)
        zone_codes[rows] = number
        texts += part.column(step.into).values
        notes += part.notes
    if _splits_a_cell(table.column(step.columns[0]), zone_codes):
        message = f"{table.name}: columns that share a timestamp are read in different time zones."
        notes.append(Note("split-zones", message, uncertain=True))
    if unlisted := [text for text in key.values if text and text not in zones]:
        message = f"{table.name}: no time zone is listed for {listed(unlisted)}, so it is {step.zone}."
        notes.append(Note("unlisted-zone", message, uncertain=True))
    return extended(table, derived(step.into, texts, codes, table.column(step.columns[0])), notes=notes)


def _splits_a_cell(clock: Column, zones: Indices) -> bool:
    """Whether the rows that come from one line of the source are not all in one zone."""
    by_line = np.zeros(int(clock.lines.max(initial=0)) + 1, np.int32)
    by_line[clock.lines] = zones
    return clock.source_codes is None and bool(((by_line[clock.lines] != zones) & (clock.lines > 0)).any())


def _in_one_zone(step: Timestamp, table: Table) -> Table:
    clock, origin = clock_of(step, table), table.column(step.columns[0])
    first, second = (
        np.where(clock.is_utc, clock.times, to_utc(clock.times, step.zone, each)) for each in (True, False)
    )
    texts, codes = instant_texts(first), clock.codes
    for at, text in clock.unread.items():
        texts[at] = text
    if len(twice := np.flatnonzero(first < second)):
        rows = np.flatnonzero(np.isin(codes, twice))
        repeated = {name: table.column(name).codes[rows] for name in step.series} | {"": codes[rows]}
        known = clock.times[codes]
        known = known[~np.isnat(known)]
        which = passes(pd.DataFrame(repeated), newest_first=bool(known[0] > known[-1]))
        texts += instant_texts(second[twice])
        texts += [_repeated(clock.written[at], step.zone, first[at], second[at]) for at in twice.tolist()]
        place, codes = len(clock.written) + np.searchsorted(twice, codes[rows]), codes.copy()
        codes[rows] = np.select([which == 1, which == -1], [place, place + len(twice)], codes[rows])
    column = derived(step.into, texts, codes, origin)
    if len(twice):  # Drop the values for the repeated hour that no row uses.
        column = column.take(np.arange(len(codes), dtype=np.int32))
    return extended(table, column, notes=_skipped_times(clock, first, step.zone, table))


def _repeated(written: str, zone: str, first: np.datetime64, second: np.datetime64) -> Unread:
    message = f"{written!r} occurs twice in {zone}, as daylight saving ends."
    likely = {f"{first}Z": "Before the clocks went back.", f"{second}Z": "After the clocks went back."}
    return Unread(written, f"occurs twice in {zone}", Unreadable("ambiguous-time", message, _FIX, likely))


def _skipped_times(clock: Clock, utc: Times, zone: str, table: Table) -> list[Note]:
    back = pd.DatetimeIndex(utc, tz="UTC").tz_convert(zone).tz_localize(None).to_numpy()
    skipped = np.flatnonzero(~clock.is_utc & (back > clock.times))
    if not len(skipped):
        return []
    message = (
        f"{table.name} has {counted(len(skipped), 'time')} that daylight saving skips in {zone}, "
        f"such as {clock.written[skipped[0]]}. "
        "They were moved forward, but the clock probably kept standard time."
    )
    return [Note("skipped-times", message, uncertain=True)]
