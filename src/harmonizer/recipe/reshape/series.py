"""Instants, replicates and intervals: columns that depend on the other rows of a series."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from harmonizer.errors import Rejected
from harmonizer.recipe.reshape.coding import (
    coded,
    combinations,
    derived,
    extended,
    groups,
    instants_of,
    keys_of,
)
from harmonizer.recipe.reshape.plain import passes, read_clock, series_intervals, to_utc
from harmonizer.recipe.steps import Number, Spacing, Timestamp
from harmonizer.tables import Column, Indices, Note, Table
from harmonizer.values import is_missing
from harmonizer.wording import counted

WHOLE = re.compile(r"[1-9][0-9]{0,5}")
REPEATS = "repeated-readings"
"""The code of the note that a replicate has several rows at one time."""


def timestamp(step: Timestamp, table: Table) -> Table:
    columns = list(map(table.column, step.columns))
    if len(columns) == 1:
        written, codes = columns[0].values, columns[0].codes
    else:
        distinct, codes = combinations(columns)
        written = [" ".join(parts).strip() for parts in distinct]
    try:
        clock, is_utc = read_clock(pd.Series(written, dtype=str), step.formats)
    except (ValueError, re.error) as error:
        raise Rejected(f"{' or '.join(step.formats)} is no format for times: {error}.") from error
    first, second = (to_utc(clock, step.zone, each).mask(is_utc, clock) for each in (True, False))
    texts = _as_texts(first)
    for at in np.flatnonzero(clock.isna()).tolist():
        texts[at] = "" if is_missing(written[at]) else f"{written[at]} (not read as a time)"
    notes = _skipped_times(clock, first, is_utc, written, step, table)
    column = derived(step.into, texts, codes, columns[0])
    if len(twice := np.flatnonzero(clock.notna() & (first != second))):
        rows = np.flatnonzero(np.isin(codes, twice))
        repeated = {name: table.column(name).codes[rows] for name in step.series} | {"": codes[rows]}
        known = clock.to_numpy()[codes]
        known = known[~np.isnat(known)]
        which = passes(pd.DataFrame(repeated), newest_first=bool(known[0] > known[-1]))
        texts += _as_texts(second.iloc[twice])
        texts += [f"{written[at]} (occurs twice in {step.zone})" for at in twice.tolist()]
        place, codes = len(written) + np.searchsorted(twice, codes[rows]), codes.copy()
        codes[rows] = np.select([which == 1, which == -1], [place, place + len(twice)], codes[rows])
        column = derived(step.into, texts, codes, columns[0]).take(np.arange(len(codes), dtype=np.int32))
    return extended(table, column, notes=notes)


def _as_texts(instants: pd.Series) -> list[str]:
    texts: list[str] = np.datetime_as_string(instants.to_numpy(), unit="s", timezone="UTC").tolist()
    return texts


def _skipped_times(
    clock: pd.Series, utc: pd.Series, is_utc: pd.Series, written: Sequence[str], step: Timestamp, table: Table
) -> list[Note]:
    back = utc.dt.tz_localize("UTC").dt.tz_convert(step.zone).dt.tz_localize(None)
    skipped = np.flatnonzero(clock.notna() & ~is_utc & (back != clock))
    if not len(skipped):
        return []
    message = (
        f"{table.name} has {counted(len(skipped), 'time')} that daylight saving skips in {step.zone}, "
        f"such as {written[skipped[0]]}. They were moved forward, but the clock probably kept standard time."
    )
    return [Note("skipped-times", message, uncertain=True)]


def number(step: Number, table: Table) -> Table:
    group, first_rows = groups(keys_of(coded(list(map(table.column, step.by)))))
    numbers: np.ndarray = np.ones(table.row_count, np.int64)
    if step.label:
        numbers = _from_labels(table.column(step.label), group, len(first_rows))
    once_per = coded(list(map(table.column, step.once_per)))
    keys = keys_of([(group, len(first_rows)), (numbers, int(numbers.max(initial=0)) + 1), *once_per])
    notes = []
    in_order = np.sort(keys, kind="stable")
    if repeats := int(np.count_nonzero(in_order[1:] == in_order[:-1])):
        highest = pd.Series(numbers).groupby(group).transform("max").to_numpy()
        numbers = numbers + highest * pd.Series(keys).groupby(keys).cumcount().to_numpy()
        message = f"{counted(repeats, 'reading')} had the same series and time as an earlier one"
        notes.append(Note(REPEATS, f"{message}, and became further replicates."))
    codes, rows = groups(numbers)
    return extended(table, derived(step.into, list(map(str, numbers[rows].tolist())), codes), notes=notes)


def _from_labels(label: Column, group: Indices, group_count: int) -> np.ndarray:
    """A group keeps its labels if all are numbers from 1. Otherwise they count up in order of appearance."""
    member, rows = groups(keys_of([(group, group_count), *coded([label])]))
    stated = np.array([int(text) if WHOLE.fullmatch(text) else 0 for text in label.values], np.int64)
    members = pd.Series(stated[label.codes[rows]]).groupby(group[rows])
    numbers = np.where(members.transform("min") > 0, stated[label.codes[rows]], members.cumcount() + 1)
    return numbers[member]


def spacing(step: Spacing, table: Table) -> Table:
    time = table.column(step.time)
    series, first_rows = groups(keys_of(coded(list(map(table.column, step.by)))))
    seconds = instants_of(time.values)[time.codes]
    order = np.argsort(series, kind="stable")
    ends = np.cumsum(np.bincount(series, minlength=len(first_rows)))
    gaps = []
    for instants in np.split(seconds[order], ends[:-1]) if len(ends) else ():
        between = np.diff(np.sort(instants[~np.isnat(instants)].astype(np.int64)))
        gaps.append(between[between > 0] / 60)
    intervals, flags = series_intervals(gaps, step.is_series)
    return extended(table, derived(step.into, intervals, series), derived(step.flag_into, flags, series))
