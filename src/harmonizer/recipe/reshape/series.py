"""Replicates and intervals: columns that depend on the other rows of a series."""

import re

import numpy as np
import pandas as pd

from harmonizer.coded import groups, sorted_runs
from harmonizer.recipe.reshape.coding import (
    coded,
    derived,
    extended,
    keys_of,
)
from harmonizer.recipe.reshape.vectorised import further_numbers, series_intervals
from harmonizer.recipe.steps import Number, Spacing
from harmonizer.tables import Column, Indices, Note, Table
from harmonizer.values.instants import instants_of
from harmonizer.wording import counted

WHOLE = re.compile(r"[1-9][0-9]{0,5}")
REPEATED_READINGS = "repeated-readings"
"""The code of the note that a replicate has several rows at one time."""


def number(step: Number, table: Table) -> Table:
    group, first_rows = groups(keys_of(coded(list(map(table.column, step.by)))))
    numbers: np.ndarray = np.ones(table.row_count, np.int32)
    if step.label:
        numbers = _from_labels(table.column(step.label), group, len(first_rows))
    once_per = coded(list(map(table.column, step.once_per)))
    keys = keys_of([(group, len(first_rows)), (numbers, int(numbers.max(initial=0)) + 1), *once_per])
    notes = []
    in_order = np.sort(keys, kind="stable")
    if repeats := int(np.count_nonzero(in_order[1:] == in_order[:-1])):
        highest = pd.Series(numbers).groupby(group).transform("max").to_numpy()
        sensors = keys_of([(group, len(first_rows)), (numbers, int(numbers.max()) + 1)])
        sources, readings = (
            (table.column(name).codes for name in step.apart) if step.apart else (group, group)
        )
        numbers = numbers + highest * further_numbers(keys, sensors, sources, readings)
        message = f"{counted(repeats, 'reading')} had the same series and time as an earlier one"
        notes.append(Note(REPEATED_READINGS, f"{message}, and became further replicates."))
    codes, rows = groups(numbers)
    return extended(table, derived(step.into, list(map(str, numbers[rows].tolist())), codes), notes=notes)


def _from_labels(label: Column, group: Indices, group_count: int) -> np.ndarray:
    """Number the replicates of each group: by label if all are whole numbers from 1, else by appearance."""
    member, rows = groups(keys_of([(group, group_count), *coded([label])]))
    stated = np.array([int(text) if WHOLE.fullmatch(text) else 0 for text in label.values], np.int64)
    members = pd.Series(stated[label.codes[rows]]).groupby(group[rows])
    numbers = np.where(members.transform("min") > 0, stated[label.codes[rows]], members.cumcount() + 1)
    return numbers.astype(np.int32)[member]


def spacing(step: Spacing, table: Table) -> Table:
    time = table.column(step.time)
    series, _ = groups(keys_of(coded(list(map(table.column, step.by)))))
    seconds = instants_of(time.values)[time.codes]
    order, is_new = sorted_runs(series)
    gaps = []
    for instants in np.split(seconds[order], np.flatnonzero(is_new))[1:]:
        between = np.diff(np.sort(instants[~np.isnat(instants)].astype(np.int64)))
        gaps.append(between[between > 0] / 60)
    intervals, flags = series_intervals(gaps, step.is_series)
    return extended(table, derived(step.into, intervals, series), derived(step.flag_into, flags, series))
