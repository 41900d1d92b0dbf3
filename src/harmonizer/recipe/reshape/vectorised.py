"""The fast paths for whole columns of regular values. What they fail on goes to the parsers in `values`.

`transform.py` gets a copy of these functions, so they use only numpy and pandas.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd


def read_clock(
    texts: pd.Series, formats: Sequence[str], hours: Mapping[str, int]
) -> tuple[pd.Series, pd.Series]:
    """Parse each text into a time, and say whether it is in UTC.

    `hours` gives named zones' hours behind UTC.
    """
    clock = pd.Series(pd.NaT, index=texts.index, dtype="datetime64[s]")
    is_utc = pd.Series(False, index=texts.index)
    for form in formats:
        rest = texts[clock.isna()]
        if form in ("spreadsheet", "unix"):
            seconds = pd.to_numeric(rest, errors="coerce")
            seconds = (seconds - 25569) * 86400 if form == "spreadsheet" else seconds
            read = pd.to_datetime(seconds.where(seconds.abs() < 5e9).round(), unit="s")
        else:
            if form.endswith(" %H%M"):  # Loggers write half past midnight as 30.
                rest = rest.str.replace(r"\d+$", lambda digits: digits[0].zfill(4), regex=True)
            fraction = pd.Series(0.0, index=rest.index)
            if form.endswith((" %j", " %H")):  # A day of the year or an hour may have decimals.
                fraction = pd.to_numeric(rest.str.extract(r"(\.\d+)$")[0]).fillna(0)
                rest = rest.str.replace(r"\.\d+$", "", regex=True)
            if "%z" in form:
                named = f"({'|'.join(hours)})$"
                rest = rest.str.replace(named, lambda name: f"-{hours[name[0]]:02}00", regex=True)
            read = pd.to_datetime(rest, format=form, errors="coerce", utc=True)
            if read.hasnans:  # 24:00 is the midnight that ends a day.
                late = rest[read.isna()].str.replace(r"(?<=[ T])24(?=[:0 ]*$)", "00", regex=True)
                day = pd.to_datetime(late, format=form, errors="coerce", utc=True)
                read = read.fillna(day + pd.Timedelta(days=1))
            read = read.dt.tz_localize(None).dt.round("s")
            if "%y" in form and (is_late := read.dt.year >= 2050).any():  # Spreadsheets read 50 as 1950.
                read[is_late] -= pd.DateOffset(years=100)
            read += pd.to_timedelta((fraction * (60 if form.endswith("H") else 1440)).round(), unit="min")
        read = read[read.dt.year.between(1900, 2100)]
        clock[read.index] = read.astype("datetime64[s]")
        is_utc[read.index] = form == "unix" or "%z" in form
    return clock, is_utc


def to_utc(clock: Any, zone: str, first_pass: bool) -> Any:
    """Convert an array of local times to UTC. A time that daylight saving skips moves forward.

    `first_pass` picks the earlier or the later instant for a time that daylight saving repeats.
    """
    which = np.full(len(clock), first_pass)
    local = pd.DatetimeIndex(clock).tz_localize(zone, ambiguous=which, nonexistent="shift_forward")
    return local.tz_convert(None).to_numpy("datetime64[s]")


def passes(repeated: pd.DataFrame, newest_first: bool) -> Any:
    """For rows in the hour that daylight saving repeats: 0 in its first pass, 1 in its second, or -1.

    Only a series that has a time exactly twice shows which is which.
    """
    groups = repeated.groupby(list(repeated), sort=False)
    order = groups.cumcount(ascending=not newest_first)
    return np.where(order + groups.cumcount(ascending=newest_first) == 1, order, -1)


def converted(numbers: Any, factor: float, offset: float, square: float = 0, is_power: bool = False) -> Any:
    """Apply a change of unit, or a calibration."""
    numbers = 10 ** np.minimum(numbers, 99) if is_power else numbers
    return numbers * factor + offset + (square * numbers**2 if square else 0.0)


def scaled(numbers: Any, *conversion: Any) -> list[str]:
    """Convert numbers and format them to twelve digits, so 10.1 percent is 0.101, not 0.10099999999999999."""
    return [f"{number:.12g}" for number in converted(numbers, *conversion).tolist()]


def further_numbers(moments: Any, sensors: Any, sources: Any, readings: Any) -> Any:
    """For each row, how many replicates further on it belongs. A moment is one sensor at one time."""
    rows = pd.DataFrame({"moment": moments, "sensor": sensors, "source": sources, "reading": readings})
    earlier = (~rows.duplicated(["moment", "source"])).groupby(rows.moment).cumsum() - 1
    differs = (rows.reading != rows.groupby("moment").reading.transform("first")).where(earlier > 0)
    own = [rows.sensor, rows.source]
    is_other = differs.astype(float).groupby(own).transform("mean") > 0.5
    shift = earlier.groupby(own).transform("max") * is_other
    repeats = rows.groupby([rows.moment, shift]).cumcount()
    return (shift + repeats * (shift.groupby(rows.sensor).transform("max") + 1)).to_numpy()


def series_intervals(gaps: Sequence[Any], is_series: bool | None) -> tuple[list[str], list[str]]:
    """For each sensor, its median gap in minutes (blank unless it was logging) and whether it was logging."""

    def is_logging(minutes: Any) -> bool:
        median = np.median(minutes)
        steady = np.mean(np.abs(minutes - median) <= median / 10)
        if len(minutes) == 1:
            return bool(median <= 180 and median % 15 == 0)
        # Cores that are taken minutes apart keep no pace.
        is_paced = steady >= 0.4 or median >= 360 or np.all(minutes % 15 == 0)
        return bool((len(minutes) >= 10 and steady >= 0.8) or (median <= 1500 and is_paced))

    flags = [is_logging(each) if is_series is None and len(each) else is_series for each in gaps]
    # A sensor with one reading takes the flag that most readings have.
    logged = sum(len(each) + 1 for each, flag in zip(gaps, flags, strict=True) if flag)
    flags = [2 * logged > sum(map(len, gaps)) + len(gaps) if flag is None else flag for flag in flags]
    pairs = zip(gaps, flags, strict=True)
    intervals = [f"{round(np.median(each), 4):.12g}" if flag and len(each) else "" for each, flag in pairs]
    return intervals, [str(flag).lower() for flag in flags]
