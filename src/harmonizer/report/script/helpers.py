"""The pandas functions that a `transform.py` is assembled from. It gets the source of those that it uses."""

import csv
import re
import zipfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harmonizer.recipe.reshape.vectorised import (
    further_numbers,
    passes,
    read_clock,
    scaled,
    series_intervals,
    to_utc,
)
from harmonizer.tables.netcdf_process import netcdf_rows


def unpacked(given: Path, scratch: Path) -> Path:
    """A folder with the given files, and with those in their zips."""
    files = [each for each in given.rglob("*") if each.is_file()] if given.is_dir() else [given]
    zips = [each for each in files if each.suffix.lower() == ".zip"]
    if not zips:
        return given if given.is_dir() else given.parent
    for each in zips:
        with zipfile.ZipFile(each) as archive:
            archive.extractall(scratch)
    for each in (each for each in files if each not in zips):
        (copy := scratch / each.relative_to(given)).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(each.read_bytes())
    return scratch


def read_text(path: Path, encoding: str, delimiter: str | None) -> pd.DataFrame:
    """Every cell as text, with rows and columns counted from 1. No delimiter means runs of spaces."""
    with path.open(encoding=encoding, errors="replace", newline="") as stream:
        rows = (
            csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
            if delimiter
            else map(str.split, stream)
        )
        cells = pd.DataFrame(dict(enumerate(zip_longest(*rows))), dtype=object)
    return cells.set_axis(cells.index + 1).set_axis(range(1, cells.shape[1] + 1), axis=1)


def read_sheet(path: Path, sheet: str) -> pd.DataFrame:
    """Every cell as text, with rows and columns counted from 1. Needs python-calamine."""
    cells = pd.read_excel(path, sheet, header=None, dtype=str, na_filter=False, engine="calamine")
    return cells.set_axis(cells.index + 1).set_axis(range(1, cells.shape[1] + 1), axis=1)


def read_netcdf(path: Path) -> pd.DataFrame:
    """Every cell of the file as a table, with rows and columns counted from 1. Needs netCDF4."""
    cells = pd.DataFrame(dict(enumerate(zip_longest(*netcdf_rows(path.read_bytes())))), dtype=object)
    return cells.set_axis(cells.index + 1).set_axis(range(1, cells.shape[1] + 1), axis=1)


def select(cells: pd.DataFrame, rows: Sequence[tuple[int, int]], columns: dict[str, int]) -> pd.DataFrame:
    """The data among the cells: runs of rows from first to last, and columns by their position."""
    lines = np.concatenate([np.arange(first, last + 1) for first, last in rows])
    data = cells.reindex(index=lines, columns=list(columns.values())).set_axis(list(columns), axis=1)
    texts = {name: data[name].fillna("").astype(str) for name in columns}
    texts = {
        name: each.str.replace("[\xa0\u202f\u2009]", " ", regex=True).str.strip()
        for name, each in texts.items()
    }
    return pd.DataFrame(texts).reset_index(drop=True)


def combine(table: pd.DataFrame, columns: Sequence[str], separator: str) -> pd.Series:
    """The texts of the columns, joined without the blank ones."""
    joined = table[columns[0]]
    for name in columns[1:]:
        joined = joined + np.where((joined != "") & (table[name] != ""), separator, "") + table[name]
    return joined


def look_up(table: pd.DataFrame, column: str, into: Sequence[str], rows: dict[str, Any]) -> pd.DataFrame:
    """The table with new columns, whose values follow from the text in `column`."""
    known = pd.DataFrame.from_dict(rows, orient="index", columns=list(into))
    return table.assign(**{name: table[column].map(known[name]).fillna("").astype(str) for name in into})


def join(
    table: pd.DataFrame, other: pd.DataFrame, on: str | None, other_on: str | None, names: dict[str, str]
) -> pd.DataFrame:
    """Add columns of `other` under new names: by position, or by a key whose rows in `other` agree."""
    if on is None or other_on is None:
        return table.assign(**{new: other[old].to_numpy() for old, new in names.items()})
    known = (
        other[[other_on, *names]].drop_duplicates().drop_duplicates(other_on, keep=False).set_index(other_on)
    )
    known = known[known.index != ""]
    return table.assign(
        **{new: table[on].map(known[old]).fillna("").astype(str) for old, new in names.items()}
    )


def timestamp(
    table: pd.DataFrame,
    columns: Sequence[str],
    formats: Sequence[str],
    zone: str,
    series: Sequence[str],
    hours: dict[str, int] | None = None,
    irregular: dict[str, str] | None = None,
    zones: tuple[str, dict[str, str]] | None = None,
) -> pd.Series:
    """Convert local times to instants in UTC. `irregular` has the time of each text that no format reads.

    A time that is unreadable or ambiguous keeps its text, followed by the reason.
    """
    if zones:
        parts = table.groupby(table[zones[0]].map(zones[1]).fillna(zone))
        joined: pd.Series = pd.concat(
            [timestamp(rows, columns, formats, str(own), series, hours, irregular) for own, rows in parts]
        )
        return joined
    texts = table[columns[0]]
    for name in columns[1:]:
        texts = (texts + " " + table[name]).str.strip()
    clock, is_utc = read_clock(texts, formats, hours or {"UTC": 0})
    listed = texts.map(irregular or {}).dropna().astype(str)
    clock[listed.index] = pd.to_datetime(listed.str.removesuffix("Z")).astype("datetime64[s]")
    is_utc[listed.index] = listed.str.endswith("Z")
    first, second = (clock.where(is_utc, to_utc(clock, zone, each)) for each in (True, False))
    twice, known = clock.notna() & (first != second), clock.dropna()
    which = pd.Series(0, index=table.index)
    if twice.any():
        repeated = table.loc[twice, list(series)].assign(**{"": texts[twice]})
        which[twice] = passes(repeated, newest_first=known.iloc[0] > known.iloc[-1])
    instants: pd.Series = first.mask(which == 1, second).dt.strftime("%Y-%m-%dT%H:%M:%SZ")
    instants = instants.mask(which == -1, texts + f" (occurs twice in {zone})")
    return instants.mask(clock.isna(), (texts + " (not read as a time)").mask(texts == "", ""))


def middle(table: pd.DataFrame, columns: Sequence[str], metres: dict[tuple[str, ...], str]) -> pd.Series:
    """Metres to the middle of each depth, as listed."""
    rows = table[list(columns)].itertuples(index=False, name=None)
    return pd.Series([metres[parts] for parts in rows], index=table.index, dtype=str)


def unpivot(
    table: pd.DataFrame,
    columns: Sequence[str],
    keep: Sequence[str],
    names: str,
    values: str,
    missing: Sequence[str],
    flags: Sequence[tuple[str, Sequence[str], Sequence[str]]] = (),
) -> pd.DataFrame:
    """A row for each reading, without the cells that stand for none, or have a bad flag."""
    for flag, readings, bad in flags:
        table.loc[table[flag].isin(bad), list(readings)] = ""
    long = table.melt(list(keep), list(columns), var_name=names, value_name=values)
    return long[~long[values].isin(missing)].reset_index(drop=True)


def scale(
    texts: pd.Series,
    units: Any,
    cases: dict[str, tuple[float, ...]],
    irregular: dict[str, dict[str, str]] | None = None,
) -> pd.Series:
    """Each number times its unit's factor, plus its offset. `irregular` lists other texts by unit."""
    units = pd.Series(units, index=texts.index)
    numbers, result = pd.to_numeric(texts, errors="coerce").astype(float), texts.copy()
    for unit in units.unique():
        rows = (units == unit) & (texts != "")
        if unit not in cases:
            result[rows] = texts[rows] + f" (in {unit or 'an unknown unit'})"
        elif cases[unit] != (1, 0):
            result[rows] = scaled(numbers[rows], *cases[unit])
        listed = texts[rows].map((irregular or {}).get(unit, {})).dropna().astype(str)
        result[listed.index] = listed
    return result


def number(
    table: pd.DataFrame, by: Sequence[str], label: str | None, once_per: Sequence[str], apart: Sequence[str]
) -> pd.Series:
    """Number the replicates of each group: by label if all are numbers, else by order of appearance.

    A number that would occur twice at one time gets a higher one.
    """
    group = table.groupby(list(by), sort=False).ngroup()
    labels = table[label] if label else pd.Series("1", index=table.index)
    stated = labels.where(labels.str.fullmatch(r"[1-9][0-9]{0,5}"), "0").astype(int)
    order = labels.groupby(group).transform(lambda each: pd.factorize(each)[0] + 1)
    numbers = stated.where(stated.groupby(group).transform("min") > 0, order).astype(int)
    sensors = table.groupby([group, numbers]).ngroup()
    moments = table.groupby([sensors, *(table[name] for name in once_per)]).ngroup()
    sources, readings = (table[name] for name in apart) if apart else (group, group)
    further = pd.Series(further_numbers(moments, sensors, sources, readings), index=table.index)
    return (numbers + further * numbers.groupby(group).transform("max")).astype(str)


def pivot(table: pd.DataFrame, by: Sequence[str], names: str, values: str) -> pd.DataFrame:
    """A column for each variable, with the rows sorted by their key."""
    wide = table.pivot(index=list(by), columns=names, values=values).fillna("").reset_index()
    keys = [(pd.to_numeric(wide[name], errors="coerce").fillna(-np.inf), wide[name]) for name in by]
    order = pd.concat([each for pair in keys for each in pair], axis=1, ignore_index=True)
    return wide.loc[order.sort_values(list(order.columns)).index].reset_index(drop=True)


def spacing(
    table: pd.DataFrame, time: str, by: Sequence[str], is_series: bool | None
) -> tuple[pd.Series, pd.Series]:
    """For each row, the median minutes between the readings of its series, and whether it is one."""
    instants = pd.to_datetime(table[time], format="%Y-%m-%dT%H:%M:%SZ", errors="coerce")
    group = table.groupby(list(by), sort=False).ngroup()
    gaps = [
        own.dropna().drop_duplicates().sort_values().diff().dt.total_seconds().dropna().to_numpy() / 60
        for _, own in instants.groupby(group)
    ]
    intervals, flags = series_intervals(gaps, is_series)
    return group.map(pd.Series(intervals)), group.map(pd.Series(flags))


def checked(texts: pd.Series, kind: str, low: float = -1e15, high: float = 1e15) -> pd.Series:
    """The values that the schema allows. Any other becomes missing."""
    if kind == "float":
        numbers = texts.where(pd.to_numeric(texts, errors="coerce").notna()).astype(float)
        return numbers.where(numbers.between(low, high))
    if kind == "boolean":
        return texts.where(texts.isin(["true", "false"]))
    return texts.where(
        texts.str.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ") if kind == "datetime" else texts != ""
    )


def as_text(texts: pd.Series, formula: str) -> pd.Series:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return texts.map({text: "'" * bool(re.match(formula, text)) + text for text in texts.dropna().unique()})


def tally(column: pd.Series, is_time: bool) -> tuple[int, float]:
    """How many values a column has, and a sum that changes if any of them does."""
    present = column.dropna()
    if is_time:
        present = (
            pd.to_datetime(present, format="%Y-%m-%dT%H:%M:%SZ").astype("datetime64[s]").astype("int64")
            % 86_399
        )
    elif present.dtype != float:
        present = present.map({text: sum(text.encode()) for text in present.unique()}).astype(float)
    return len(present), float(present.sum())
